"""Readings that the ears are unsure of."""

from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareSuit,
    Giving,
    GotIt,
    Laying,
    LetItGo,
    No,
    Refusing,
    Report,
    Yes,
)
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.position import Position
from assistant.referee.questions.cases import DidItHappen
from assistant.referee.questions.hearing import DidYouSay, words_to_check
from assistant.referee.questions.turns import IsItTheirTurn


def is_being_checked(position: Position, meant: Meaning) -> bool:
    question = position.talk.question
    return isinstance(question, DidYouSay) and question.about.with_parts(speaker=None) == meant.with_parts(speaker=None)


def checked_first(trial: Draft) -> Draft | None:
    """Turns a doubtful move into a question, now that trying it has shown that it fits and what it would mean.

    It stands as it is if it has been heard twice, or has raised a more pressing question of its own. None if it is
    left to the beliefs, since it changes neither the turn nor the score, or the table isn't answering.
    """
    draft, (meant, *rest) = Draft(trial.start, trial.circumstances), trial.understood
    raised, earlier, held = trial.question if trial.has_new_question else None, draft.question, tuple(rest)
    is_pressing = isinstance(raised, IsItTheirTurn | DidItHappen) or (isinstance(raised, DidYouSay) and not earlier)
    only_leads_to_a_question = isinstance(meant, Report) and trial.account is trial.start.account
    if is_being_checked(trial.start, meant) or is_pressing or only_leads_to_a_question:
        return trial
    if meant.is_a(Yes, No) and earlier:
        draft.put(earlier)
        return draft
    if words_to_check(meant) is None:
        raise DoesNotFit
    if isinstance(earlier, DidYouSay):
        if earlier.pending_ask and meant.is_a(Refusing, Giving):
            # One question at a time: the answer is held, and read back when the ask is settled.
            return trial
        held, earlier = held + earlier.held, earlier.earlier
    is_for_the_question = meant.is_a(BareRank, BareSuit, BareName, BareCount, LetItGo) or (
        earlier and earlier.pending_ask
    )
    question = DidYouSay(meant, earlier if is_for_the_question else None, held=held)
    if draft.manner.checks_its_hearing or not meant.is_a(Asking, Giving, Refusing, GotIt, Laying) or earlier:
        draft.put(question)
    elif meant.is_a(Asking, Giving) or not draft.wonder(question):
        return None
    return draft


def is_only_a_guess(draft: Draft) -> bool:
    """Whether all that came of an utterance is a new question about what it was."""
    before, now = draft.start.talk.question, draft.question
    return (
        isinstance(now, DidYouSay)
        and not (before and before.about == now.about)
        and draft.account is draft.start.account
    )
