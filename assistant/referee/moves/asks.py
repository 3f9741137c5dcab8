"""Asks. Who is asking, and what became of the ask before, are left to the beliefs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from assistant.game.events import Ask, End
from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Asking, Scrap
from assistant.referee.beliefs.beam import Belief
from assistant.referee.beliefs.clues import Asked, Clue
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.outcomes import AskTaken
from assistant.referee.questions.cases import charge_with_asking
from assistant.referee.questions.hearing import doubt
from assistant.referee.questions.missing_parts import WhichPlayer, WhichRank, WhichSuit
from assistant.referee.questions.turns import DidTheyHaveAny, suspect_someone_of_asking

# Where every move must be known, it asks about an answer that it missed unless it is this sure of the turn.
SURE_OF_THE_TURN = 0.97


def ask(draft: Draft, heard: Meaning) -> Meaning:
    said, before, belief = _in_full(draft, heard.as_a(Asking)), draft.account, draft.belief
    state, last = draft.state, latest_ask(draft.log)
    if {said.asker, said.speaker} - {None, *state.seated} and not said.pronoun:
        raise DoesNotFit
    if _is_doubted(draft, said):
        return said
    if last and state.ask and _finishes(draft.clue_of(last), said, state.rules):
        draft.amend(last, target=said.player or state.ask.target, rank=said.rank or state.ask.rank, suit=said.suit)
        return taken(draft)
    if state.ask and not said.rank:
        # Too little has been said to conclude that the last ask is over.
        raise DoesNotFit
    if last and state.ask and _is_a_child_trying_again(draft, state.ask, said):
        draft.take_back(last)
    voice = () if said.pronoun else draft.voice_of(said)
    if not draft.tell(Asked(said.player, said.rank, said.suit, draft.insisting, player=said.asker, voice=voice)):
        return Scrap.CHATTER
    if not belief.has_skipped and (question := _about_the_turn(draft, said, belief)):
        draft.account = before
        question()
        return said
    if draft.state.over:
        draft.record(End("later"))
    meant = taken(draft)
    if state.ask and draft.manner.followed and draft.belief.turn_odds < SURE_OF_THE_TURN and not draft.question:
        missed = Asking(state.ask.target, state.ask.rank, state.ask.suit)
        if missed.player and missed.rank and draft.latest_entry():
            draft.outcomes.pop()
            draft.put(DidTheyHaveAny(missed, clue=draft.account.length))
    return meant


def taken(draft: Draft) -> Asking:
    """Notes the waiting ask, and asks for any part of it that is wanted."""
    entry, manner, rules = latest_ask(draft.log), draft.manner, draft.state.rules
    assert entry and isinstance(entry.event, Ask)
    event = entry.event
    meant = Asking(event.target, event.rank, event.suit)
    draft.end_the_draw()
    draft.remember(counts=())
    if not event.rank and manner.checks_its_hearing:
        draft.put(WhichRank(meant, clue=entry.clue))
    elif not event.target and manner.followed:
        draft.put(WhichPlayer(meant, clue=entry.clue))
    elif not event.suit and rules.is_asked_for_by_suit(event.rank) and manner.followed:
        draft.put(WhichSuit(meant, clue=entry.clue))
    else:
        draft.note(AskTaken(event))
    return meant


def latest_ask(log: Log) -> Log | None:
    return log.latest(lambda event: isinstance(event, Ask))


def _in_full(draft: Draft, said: Asking) -> Asking:
    fragment, player = draft.circumstances.fragment, said.player or (said.speaker if said.pronoun == "me" else None)
    if not player and fragment and fragment.player not in (said.asker or said.speaker, draft.state.turn):
        player = fragment.player
    suit = said.suit if draft.state.rules.is_asked_for_by_suit(said.rank) else None
    return replace(said, player=player if player != said.asker else None, suit=suit, lead=None)


def _finishes(begun: Clue | None, said: Asking, rules: Rules) -> bool:
    """Whether this is the rest of an ask that broke off, or the whole of it."""
    if not isinstance(begun, Asked) or (begun.rank and (begun.suit or not rules.is_asked_for_by_suit(begun.rank))):
        return False
    speaker = begun.voice[0][0] if begun.voice else None
    parts = ((begun.target, said.player), (begun.rank, said.rank), (speaker, said.speaker))
    return all(None in pair or pair[0] == pair[1] for pair in parts)


def _is_a_child_trying_again(draft: Draft, waiting: Ask, said: Asking) -> bool:
    """A learner is told to wait for the answer, and to say what they get. One who asks on has had neither."""
    is_theirs = (said.asker or said.speaker) in (None, waiting.asker) and said.player != waiting.asker
    return waiting.asker in draft.manner.learners and is_theirs


def _about_the_turn(draft: Draft, said: Asking, before: Belief) -> Callable[[], None] | None:
    """How to raise an ask that only a whole lost turn could explain, at a table that has yet to lose any move."""
    state, asker, ask = before.log.state, said.asker or said.speaker, draft.state.ask
    unclear = draft.circumstances.unclear
    may_have_missed_a_turn = state.turn in unclear or unclear == (None, None)
    if draft.insisting or said.pronoun or not said.rank or may_have_missed_a_turn or draft.manner.detail == "score":
        return None
    if asker and draft.belief.lost > 1:
        return partial(charge_with_asking, draft, said, asker, thought=state.possible_turns[0])
    is_unexplained = draft.belief.lost > 1 or (ask is not None and ask.target is None)
    if before.is_narrated and said.player == state.turn and is_unexplained and not (asker or state.fisher or state.ask):
        return partial(suspect_someone_of_asking, draft, said)
    return None


def _is_doubted(draft: Draft, said: Asking) -> bool:
    state = draft.state
    if said.rank and said.rank not in state.rules.deck:
        return doubt(draft, said, "not_in_deck", rank=said.rank)
    return bool(said.player and state.is_out(said.player)) and doubt(draft, said, "thought_out", player=said.player)
