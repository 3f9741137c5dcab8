"""Readings that the ears are unsure of."""

from dataclasses import replace

from assistant.language.intents import Intent
from assistant.referee import wording
from assistant.referee.draft import DoesNotFit, Draft
from assistant.referee.position import Position, Question


def is_being_checked(position: Position, meant: Intent) -> bool:
    question = position.talk.question
    about = question.about if question and question.kind == "guess" else None
    return about is not None and replace(about, speaker=None) == replace(meant, speaker=None)


def checked_first(trial: Draft) -> Draft:
    """Turns a doubtful move into a question, now that trying it has shown that it fits and what it would mean.

    It stands as it is if it has been heard twice, or has raised a more pressing question of its own.
    """
    draft, (meant, *rest) = Draft(trial.start), trial.understood
    raised = trial.question.kind if trial.question and trial.has_new_question else None
    if is_being_checked(trial.start, meant) or raised in ("turn", "slip") or (raised == "guess" and not draft.question):
        return trial
    earlier = draft.question
    held: tuple[Intent, ...] = tuple(rest)
    if meant.name == "report" and trial.log is trial.start.log:
        # It only leads to a question.
        return trial
    if meant.name in ("yes", "no") and earlier:
        draft.put(earlier)
        return draft
    if wording.guess_line(meant) is None:
        raise DoesNotFit
    if earlier and earlier.kind == "guess":
        if earlier.checks_an_ask and meant.name in ("go_fish", "give"):
            # One question at a time: the answer is held, and read back when the ask is settled.
            return trial
        held += earlier.held
        earlier = earlier.earlier
    is_for_the_question = meant.name in ("rank", "suit", "player", "count", "let_it_go") or (
        earlier and earlier.checks_an_ask
    )
    draft.put(Question("guess", meant, held=held, earlier=earlier if is_for_the_question else None))
    return draft


def is_only_a_guess(draft: Draft) -> bool:
    """Whether all that came of an utterance is a new question about what it was."""
    before, now = draft.start.talk.question, draft.question
    is_new = now is not None and now.kind == "guess" and not (before and before.about == now.about)
    return is_new and draft.log is draft.start.log
