"""Asks: who is asking, whom, for what, and what became of the ask before."""

from dataclasses import replace

from assistant.game.events import Ask, GoFish
from assistant.game.fold import apply, counts_that_fit
from assistant.game.state import State
from assistant.language.intents import Intent
from assistant.referee.answers import record_go_fish, record_handover
from assistant.referee.draft import Draft
from assistant.referee.position import Question


def ask(draft: Draft, said: Intent) -> Intent:
    said = replace(said, name="ask", asker=said.asker or said.speaker, lead=None)
    if (waiting := draft.state.ask) and _repeats(waiting, said):
        draft.say("ask", asker=waiting.asker, player=waiting.target, rank=waiting.rank)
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
    elif _close_last_ask(draft, said) and (asker := _asker(draft, said)):
        return _complete(draft, said, asker)
    return said


def record_unsettled(draft: Draft, said: Intent) -> None:
    """Logs an ask that was answered and played past before all of it was known."""
    asker = said.asker or draft.state.possible_turns[0]
    draft.record(Ask(asker, said.player if said.player != asker else None, said.rank))


def _repeats(waiting: Ask, said: Intent) -> bool:
    is_the_same = said.rank == waiting.rank and said.player in (None, waiting.target)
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
    return bool(waiting.target and waiting.rank and state.is_heard_to_hold(waiting.target, waiting.rank))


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
    else:
        fisher = state.fisher if state.fisher and not state.is_out(state.fisher) else None
        draft.put(Question("turn", said, player=fisher or said.player))
    return None


def _complete(draft: Draft, said: Intent, asker: str) -> Intent:
    state = draft.state
    askable = state.who_can_be_asked_by(asker) or [player for player in state.players if player != asker]
    if said.player in (None, asker):
        said = replace(said, player=askable[0] if len(askable) == 1 else None)
    if not said.rank:
        draft.put(Question("rank", said))
    elif not said.player:
        draft.put(Question("player", said))
    elif not _is_doubted(draft, said, said.player, said.rank):
        draft.record(Ask(asker, said.player, said.rank))
        draft.remember(waiting_for_draw=False)
        draft.say("ask", asker=asker, player=said.player, rank=said.rank)
    return said


def _is_doubted(draft: Draft, said: Intent, target: str, rank: str) -> bool:
    state = draft.state
    if not state.in_play(rank):
        return draft.doubt(said, "already_down" if rank in state.rules.ranks else "not_in_deck", rank=rank)
    return state.is_out(target) and draft.doubt(said, "thought_out", player=target)
