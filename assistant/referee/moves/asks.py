"""Asks: who is asking, whom, for what, and what became of the ask before."""

from dataclasses import replace

from assistant.game.deduction.findings import Charge
from assistant.game.events import Ask, GoFish
from assistant.game.fold import apply, counts_that_fit
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Asking
from assistant.messages.steps import Flag
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves.recording import record_go_fish, record_handover
from assistant.referee.outcomes import AskTaken
from assistant.referee.questions.cases import charge_with_asking
from assistant.referee.questions.hearing import doubt
from assistant.referee.questions.missing_parts import WhichPlayer, WhichRank, WhichSuit
from assistant.referee.questions.turns import DidTheyHaveAny, IsItTheirTurn, WhoIsAsking


def ask(draft: Draft, heard: Meaning) -> Meaning:
    said = heard.as_a(Asking)
    suit = said.suit if draft.state.rules.is_asked_for_by_suit(said.rank) else None
    said = replace(said, asker=said.asker or said.speaker, suit=suit, lead=None)
    if said.asker not in (None, *draft.state.seated):
        raise DoesNotFit
    if (waiting := draft.state.ask) and _repeats(waiting, said):
        draft.note(AskTaken(waiting))
        return replace(said, player=waiting.target)
    if (
        not said.player
        and draft.circumstances.fragment
        and draft.circumstances.fragment.player not in (said.asker, draft.state.turn)
    ):
        said = replace(said, player=draft.circumstances.fragment.player)
    if draft.state.ask and not said.rank:
        # Too little has been said to conclude that the last ask is over.
        draft.put(WhichRank(said))
    elif said.asker and said.rank and not _may_ask(draft.state, said.asker):
        draft.say("thought_turn", player=draft.state.possible_turns[0])
        charge_with_asking(draft, said, said.asker)
    elif _close_last_ask(draft, said) and (asker := _asker(draft, said)):
        return _complete(draft, said, asker)
    return said


def _may_ask(state: State, player: str) -> bool:
    """Counting a "go fish" that nobody said aloud, and a lucky draw that nobody mentioned."""
    if state.ask:
        return player in (state.ask.asker, *apply(state, GoFish()).possible_turns)
    may_go_again = state.rules.lucky_draw_asks_again or state.rules.drawn_book_asks_again
    return player in state.possible_turns or (may_go_again and player == state.drawer)


def _repeats(waiting: Ask, said: Asking) -> bool:
    is_the_same = (said.rank, said.suit) == (waiting.rank, waiting.suit) and said.player in (None, waiting.target)
    return is_the_same and said.asker in (None, waiting.asker) and bool(waiting.rank and waiting.target)


def _close_last_ask(draft: Draft, said: Asking) -> bool:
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
        draft.put(DidTheyHaveAny(said))
        return False
    else:
        record_go_fish(draft)
    return True


def _is_heard_to_hold(state: State, waiting: Ask) -> bool:
    return bool(
        waiting.target and waiting.rank and not waiting.suit and state.is_heard_to_hold(waiting.target, waiting.rank)
    )


def _asker(draft: Draft, said: Asking) -> str | None:
    """Who is asking, or None after putting a question about it."""
    state = draft.state
    if said.asker and said.asker not in state.possible_turns:
        draft.put(IsItTheirTurn(said, player=said.asker))
        return None
    askers = [said.asker] if said.asker else [player for player in state.possible_turns if player != said.player]
    if len(askers) == 1:
        return askers[0]
    if askers:
        draft.put(WhoIsAsking(said))
    elif state.fisher and not state.is_out(state.fisher):
        draft.put(IsItTheirTurn(said, player=state.fisher))
    else:
        others = [player for player in state.seated if player != said.player]
        charge = Charge("out_of_turn", others[0] if len(others) == 1 else None, said.rank)
        draft.flags.append(Flag(charge.slip, charge.player, charge.rank))
        draft.put(IsItTheirTurn(said, player=state.possible_turns[0], charge=charge))
    return None


def _complete(draft: Draft, said: Asking, asker: str) -> Meaning:
    state = draft.state
    askable = state.who_can_be_asked_by(asker) or [player for player in state.seated if player != asker]
    if said.player in (None, asker):
        said = replace(said, player=askable[0] if len(askable) == 1 else None)
    if not said.rank:
        draft.put(WhichRank(said))
    elif not said.player:
        draft.put(WhichPlayer(said))
    elif not said.suit and state.rules.is_asked_for_by_suit(said.rank):
        draft.put(WhichSuit(said))
    elif not _is_doubted(draft, said, said.player, said.rank):
        draft.record(event := Ask(asker, said.player, said.rank, said.suit))
        draft.end_the_draw()
        draft.note(AskTaken(event))
    return said


def _is_doubted(draft: Draft, said: Meaning, target: str, rank: str) -> bool:
    state = draft.state
    if rank not in state.rules.deck:
        return doubt(draft, said, "not_in_deck", rank=rank)
    return state.is_out(target) and doubt(draft, said, "thought_out", player=target)
