"""Asks: who is asking, whom, for what, and what became of the ask before."""

from dataclasses import replace

from assistant.game.deduction.findings import Charge
from assistant.game.events import Ask, GoFish
from assistant.game.fold import apply, counts_that_fit
from assistant.game.state import State
from assistant.language.intents import Intent
from assistant.referee import reports, wording
from assistant.referee.answers import record_go_fish, record_handover
from assistant.referee.draft import DoesNotFit, Draft
from assistant.referee.position import Question
from assistant.referee.step import Flag


def ask(draft: Draft, said: Intent) -> Intent:
    suit = said.suit if draft.state.rules.is_asked_for_by_suit(said.rank) else None
    said = replace(said, name="ask", asker=said.asker or said.speaker, suit=suit, lead=None)
    if said.asker not in (None, *draft.state.seated):
        raise DoesNotFit
    if (waiting := draft.state.ask) and _repeats(waiting, said):
        draft.lines.append(wording.ask_line(waiting))
        return replace(said, player=waiting.target)
    if (
        not said.player
        and draft.circumstances.fragment
        and draft.circumstances.fragment.player not in (said.asker, draft.state.turn)
    ):
        said = replace(said, player=draft.circumstances.fragment.player)
    if draft.state.ask and not said.rank:
        # Too little has been said to conclude that the last ask is over.
        draft.put(Question("rank", said))
    elif said.asker and said.rank and not _may_ask(draft.state, said.asker):
        draft.say("thought_turn", player=draft.state.possible_turns[0])
        reports.out_of_turn_ask(draft, said, said.asker)
    elif _close_last_ask(draft, said) and (asker := _asker(draft, said)):
        return _complete(draft, said, asker)
    return said


def record_unsettled(draft: Draft, said: Intent) -> None:
    """Logs an ask that was answered and played past before all of it was known."""
    asker = said.asker or draft.state.possible_turns[0]
    draft.record(Ask(asker, said.player if said.player != asker else None, said.rank, said.suit))


def _may_ask(state: State, player: str) -> bool:
    """Counting a "go fish" that nobody said aloud, and a lucky draw that nobody mentioned."""
    if state.ask:
        return player in (state.ask.asker, *apply(state, GoFish()).possible_turns)
    may_go_again = state.rules.lucky_draw_asks_again or state.rules.drawn_book_asks_again
    return player in state.possible_turns or (may_go_again and player == state.drawer)


def _repeats(waiting: Ask, said: Intent) -> bool:
    is_the_same = (said.rank, said.suit) == (waiting.rank, waiting.suit) and said.player in (None, waiting.target)
    return is_the_same and said.asker in (None, waiting.asker) and bool(waiting.rank and waiting.target)


def _close_last_ask(draft: Draft, said: Intent) -> bool:
    """Fills in an answer that nobody said aloud, if only one fits."""
    state, waiting = draft.state, draft.state.ask
    if waiting is None:
        return True
    if said.asker:
        asks_again = said.asker == waiting.asker
        may_have_caught, may_have_fished = asks_again, not asks_again
    else:
        next_askers = set(apply(state, GoFish()).possible_turns)
        may_have_caught = said.player != waiting.asker
        may_have_fished = next_askers != {said.player} and not _is_heard_to_hold(state, waiting)
    if may_have_caught and counts_that_fit(state) and not may_have_fished:
        record_handover(draft, None)
    elif may_have_caught and counts_that_fit(state) and waiting.target and waiting.rank:
        draft.put(Question("had_any", said))
        return False
    else:
        record_go_fish(draft)
    return True


def _is_heard_to_hold(state: State, waiting: Ask) -> bool:
    return bool(
        waiting.target and waiting.rank and not waiting.suit and state.is_heard_to_hold(waiting.target, waiting.rank)
    )


def _asker(draft: Draft, said: Intent) -> str | None:
    """Who is asking, or None after putting a question about it."""
    state = draft.state
    if said.asker and said.asker not in state.possible_turns:
        draft.put(Question("turn", said, player=said.asker))
        return None
    askers = [said.asker] if said.asker else [player for player in state.possible_turns if player != said.player]
    if len(askers) == 1:
        return askers[0]
    if askers:
        draft.put(Question("asker", said))
    elif state.fisher and not state.is_out(state.fisher):
        draft.put(Question("turn", said, player=state.fisher))
    else:
        others = [player for player in state.seated if player != said.player]
        charge = Charge("out_of_turn", others[0] if len(others) == 1 else None, said.rank)
        draft.flags.append(Flag(charge.slip, charge.player, charge.rank))
        draft.put(Question("turn", said, player=said.player, charge=charge))
    return None


def _complete(draft: Draft, said: Intent, asker: str) -> Intent:
    state = draft.state
    askable = state.who_can_be_asked_by(asker) or [player for player in state.seated if player != asker]
    if said.player in (None, asker):
        said = replace(said, player=askable[0] if len(askable) == 1 else None)
    if not said.rank:
        draft.put(Question("rank", said))
    elif not said.player:
        draft.put(Question("player", said))
    elif not said.suit and state.rules.is_asked_for_by_suit(said.rank):
        draft.put(Question("suit", said))
    elif not _is_doubted(draft, said, said.player, said.rank):
        draft.record(event := Ask(asker, said.player, said.rank, said.suit))
        draft.remember(waiting_for_draw=False)
        draft.lines.append(wording.ask_line(event))
    return said


def _is_doubted(draft: Draft, said: Intent, target: str, rank: str) -> bool:
    state = draft.state
    if rank not in state.rules.deck:
        return draft.doubt(said, "not_in_deck", rank=rank)
    return state.is_out(target) and draft.doubt(said, "thought_out", player=target)
