"""What the table says about turns, hands and the stock, which overrules the bookkeeping."""

from dataclasses import replace

from assistant.game.events import GoFish, HandIs, Leave, StockIs
from assistant.game.fold import apply
from assistant.game.state import State
from assistant.language.intents import Intent
from assistant.referee import reports
from assistant.referee.answers import go_fish, keep_turn, miss, record_go_fish
from assistant.referee.draft import DoesNotFit, Draft
from assistant.referee.position import Question


def turn_is(draft: Draft, said: Intent) -> Intent:
    state, player = draft.state, said.player or said.speaker
    if not player and said.lead in ("no", "correction"):
        return turn_is_not(draft, replace(said, player=state.turn))
    if not player:
        # "My turn!" from nobody knows whom: most likely from the player whose turn it is.
        if state.ask or not state.turn:
            raise DoesNotFit
        player = state.turn
    if state.ask and not said.lead and player != state.ask.asker and player == apply(state, GoFish()).turn:
        record_go_fish(draft)
    keep_turn(draft, player)
    return Intent("turn_is", player=player)


def starts(draft: Draft, said: Intent) -> Intent:
    if draft.state.exchange or not said.player:
        raise DoesNotFit
    return turn_is(draft, said)


def turn_is_not(draft: Draft, said: Intent) -> Intent:
    state = draft.state
    if state.ask and said.player not in (None, state.ask.asker, state.ask.target):
        return reports.report(draft, replace(said, name="report", slip="out_of_turn"))
    if said.player not in (None, *state.possible_turns):
        draft.names_the_turn = True
        return said
    others = [player for player in state.seated if player != said.player]
    if len(others) == 1:
        return turn_is(draft, Intent("turn_is", player=others[0], lead="no"))
    draft.put(Question("player", Intent("turn_is", lead="no")))
    return Intent("turn_is")


def hand_is(draft: Draft, said: Intent) -> Intent:
    state = draft.state
    meant = Intent("hand_is", player=said.player or said.speaker or _whose_hand(state, said.count), count=said.count)
    if not meant.player:
        draft.put(Question("player", meant))
        return meant
    if meant.player not in state.seated or (said.count and said.count > state.cards_in_play):
        raise DoesNotFit
    if reports.is_one_short(draft.log, meant.player, said.count):
        reports.short_hand(draft, meant)
        return meant
    draft.record(HandIs(meant.player, said.count))
    if said.count is None:
        draft.say("has_cards", player=meant.player)
    elif said.count or not (draft.state.is_out(meant.player) and not state.is_out(meant.player)):
        draft.say("hand_is", player=meant.player, count=said.count)
    if state.ask and state.ask.target == meant.player and said.count == 0:
        go_fish(draft, meant)
    elif not state.ask and meant.player in (*state.possible_turns, *draft.state.possible_turns):
        draft.remember(waiting_for_draw=False)
        draft.names_the_turn = True
    return meant


def stock_is(draft: Draft, said: Intent) -> Intent:
    if said.count and said.count > draft.state.cards_in_play:
        raise DoesNotFit
    draft.record(StockIs(said.count))
    if said.count is None:
        draft.say("stock_has_cards")
    else:
        draft.say("stock_is", count=said.count)
    if said.count == 0 and draft.talk.waiting_for_draw:
        miss(draft, Intent("miss"))
    return Intent("stock_is", count=said.count)


def no_cards(draft: Draft, said: Intent) -> Intent:
    """ "No more cards" is about the stock when someone is reaching for it, and otherwise about a hand."""
    is_drawing = draft.talk.waiting_for_draw or draft.state.draws_into_empty_hand
    return (stock_is if is_drawing else hand_is)(draft, replace(said, count=0))


def leave(draft: Draft, said: Intent) -> Intent:
    meant = Intent("leave", player=said.player or said.speaker)
    if meant.player not in (None, *draft.state.seated) or (said.text == "me" and not meant.player):
        raise DoesNotFit
    if not meant.player:
        draft.put(Question("player", meant))
    else:
        draft.record(Leave(meant.player))
        draft.remember(waiting_for_draw=False, case=None)
        draft.say("left", player=meant.player)
        draft.names_the_turn = True
    return meant


def _whose_hand(state: State, count: int | None) -> str | None:
    exchange = state.exchange
    if state.ask:
        return state.ask.target
    pointed_to = set(state.possible_turns)
    if exchange and not state.fisher and exchange.ask.target:
        pointed_to |= {exchange.ask.asker, exchange.ask.target}
    elif state.fisher and (count != 0 or not state.drawer or (exchange and exchange.books)):
        pointed_to.add(state.fisher)

    def fits(player: str) -> bool:
        hand = state.hand_before_drawing(player)
        return hand.low == 0 if count is None else hand.low <= count <= hand.high

    fitting = [player for player in pointed_to if fits(player)]
    if not fitting and count is None:
        fitting = [player for player in state.players if fits(player)]
    if not fitting and exchange and exchange.books:
        fitting = [exchange.books[-1].player]
    candidates = fitting or list(pointed_to)
    return candidates[0] if len(candidates) == 1 else None
