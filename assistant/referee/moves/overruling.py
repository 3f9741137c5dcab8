"""What the table says about turns, hands and the stock, which overrules the bookkeeping."""

from dataclasses import replace

from assistant.game.events import GoFish, HandIs, Leave, StockIs
from assistant.game.fold import apply
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import HandHas, Leaving, Missed, NotTurnOf, Report, StockHas, TurnOf
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves.answers import go_fish, miss
from assistant.referee.moves.recording import keep_turn, record_go_fish
from assistant.referee.outcomes import HandCounted, PlayerLeft
from assistant.referee.position import Phase
from assistant.referee.questions.missing_parts import WhichPlayer
from assistant.referee.slips import reports


def turn_is(draft: Draft, said: Meaning) -> Meaning:
    state, player = draft.state, said.player or said.speaker
    if not player and said.lead in ("no", "correction"):
        return turn_is_not(draft, NotTurnOf(state.turn))
    if not player:
        # "My turn!" from nobody knows whom: most likely from the player whose turn it is.
        if state.ask or not state.turn:
            raise DoesNotFit
        player = state.turn
    if state.ask and not said.lead and player != state.ask.asker and player == apply(state, GoFish()).turn:
        record_go_fish(draft)
    keep_turn(draft, player)
    return TurnOf(player=player)


def starts(draft: Draft, said: Meaning) -> Meaning:
    if draft.state.exchange or not said.player:
        raise DoesNotFit
    return turn_is(draft, said)


def turn_is_not(draft: Draft, said: Meaning) -> Meaning:
    state = draft.state
    if state.ask and said.player not in (None, state.ask.asker, state.ask.target):
        return reports.report(draft, replace(said.as_a(Report), slip="out_of_turn"))
    if said.player not in (None, *state.possible_turns):
        draft.names_the_turn = True
        return said
    others = [player for player in state.seated if player != said.player]
    if len(others) == 1:
        return turn_is(draft, TurnOf(player=others[0], lead="no"))
    draft.put(WhichPlayer(TurnOf(lead="no")))
    return TurnOf()


def hand_is(draft: Draft, said: Meaning) -> Meaning:
    state = draft.state
    meant = HandHas(player=said.player or said.speaker or _whose_hand(state, said.count), count=said.count)
    if not meant.player:
        draft.put(WhichPlayer(meant))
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
        draft.note(HandCounted(meant.player, said.count))
    if state.ask and state.ask.target == meant.player and said.count == 0:
        go_fish(draft, meant)
    elif not state.ask and meant.player in (*state.possible_turns, *draft.state.possible_turns):
        draft.end_the_draw()
        draft.names_the_turn = True
    return meant


def stock_is(draft: Draft, said: Meaning) -> Meaning:
    if said.count and said.count > draft.state.cards_in_play:
        raise DoesNotFit
    draft.record(StockIs(said.count))
    if said.count is None:
        draft.say("stock_has_cards")
    else:
        draft.say("stock_is", count=said.count)
    if said.count == 0 and draft.talk.is_drawing:
        miss(draft, Missed())
    return StockHas(count=said.count)


def no_cards(draft: Draft, said: Meaning) -> Meaning:
    """ "No more cards" is about the stock when someone is reaching for it, and otherwise about a hand."""
    is_drawing = draft.talk.is_drawing or draft.state.draws_into_empty_hand
    return (stock_is if is_drawing else hand_is)(draft, HandHas(count=0, speaker=said.speaker))


def leave(draft: Draft, said: Leaving) -> Meaning:
    meant = Leaving(player=said.player or said.speaker)
    if meant.player not in (None, *draft.state.seated) or (said.pronoun == "me" and not meant.player):
        raise DoesNotFit
    if not meant.player:
        draft.put(WhichPlayer(meant))
    else:
        draft.record(Leave(meant.player))
        draft.remember(phase=Phase.ASKING_AND_ANSWERING, case=None)
        draft.note(PlayerLeft(meant.player))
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
