"""What the table says about turns, hands and the stock, which overrules the bookkeeping."""

from dataclasses import replace

from assistant.game.events import HandIs, StockIs
from assistant.messages.kinds import Meaning
from assistant.messages.lines import line
from assistant.messages.meanings import HandHas, NotTurnOf, Report, StockHas, TurnOf
from assistant.referee.beliefs.clues import HandTold
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves.answers import go_fish, keep_turn
from assistant.referee.outcomes import HandCounted, Noted
from assistant.referee.questions.missing_parts import WhichPlayer
from assistant.referee.slips import reports


def turn_is(draft: Draft, said: Meaning) -> Meaning:
    state, player = draft.state, said.player or said.speaker
    if not player and said.lead in ("no", "correction"):
        return turn_is_not(draft, NotTurnOf(state.turn))
    if player not in (None, *state.seated):
        raise DoesNotFit
    if player:
        return keep_turn(draft, player, overrules=bool(said.lead))
    # "My turn!" from nobody knows whom says nothing new.
    if state.ask:
        raise DoesNotFit
    draft.end_the_draw()
    draft.names_the_turn = True
    return TurnOf(player=state.turn)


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
    state, named = draft.state, said.player or said.speaker
    if named not in (None, *state.seated) or (said.count and said.count > state.cards_in_play):
        raise DoesNotFit
    if reports.is_one_short(draft.log, short := named or state.possible_turns[0], said.count):
        reports.short_hand(draft, meant := HandHas(player=short, count=said.count))
        return meant
    draft.tell(HandTold(said.count, player=said.player, voice=draft.voice_of(said)))
    if not ((entry := draft.latest_entry()) and isinstance(entry.event, HandIs)):
        raise DoesNotFit
    player = entry.event.player
    draft.sound = "heard"
    if said.count is None:
        draft.note(Noted(line("has_cards", player=player)))
    elif said.count or not (draft.state.is_out(player) and not state.is_out(player)):
        draft.note(HandCounted(player, said.count))
    if (ask := draft.state.ask) and player == (ask.target or player) != ask.asker and said.count == 0:
        go_fish(draft, HandHas(speaker=player))
    elif not state.ask and player in (*state.possible_turns, *draft.state.possible_turns):
        draft.end_the_draw()
        draft.names_the_turn = True
    return HandHas(player=player, count=said.count)


def stock_is(draft: Draft, said: Meaning) -> Meaning:
    if said.count and said.count > draft.state.cards_in_play:
        raise DoesNotFit
    draft.record(StockIs(said.count))
    draft.sound = "heard"
    draft.note(Noted(line("stock_has_cards") if said.count is None else line("stock_is", count=said.count)))
    if said.count == 0 and draft.talk.is_drawing:
        draft.end_the_draw()
        draft.names_the_turn = True
    return StockHas(count=said.count)


def no_cards(draft: Draft, said: Meaning) -> Meaning:
    """ "No more cards" is about the stock when someone is reaching for it, and otherwise about a hand."""
    is_drawing = draft.talk.is_drawing or draft.state.draws_into_empty_hand
    return (stock_is if is_drawing else hand_is)(draft, HandHas(count=0, speaker=said.speaker))
