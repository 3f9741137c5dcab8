"""Hands each sentence of a reading to whatever deals with it: the open question first, and then the moves."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from assistant.language.intents import Intent
from assistant.referee import (
    answers,
    asks,
    books,
    corrections,
    questions,
    reports,
    rulings,
    suspicions,
    tables_word,
    verdicts,
)
from assistant.referee.draft import DoesNotFit, Draft
from assistant.referee.position import Question


def act_on(draft: Draft, sentences: Sequence[Intent]) -> None:
    for said in sentences:
        if draft.has_new_question and draft.question:
            draft.remember(question=replace(draft.question, held=(*draft.question.held, said)))
            draft.understood.append(said)
        else:
            draft.understood.append(_handle(draft, said))
            _work_through_queue(draft)


def _work_through_queue(draft: Draft) -> None:
    while draft.queued:
        if draft.has_new_question and draft.question:
            draft.remember(question=replace(draft.question, held=(*draft.question.held, *draft.queued)))
            draft.queued.clear()
        else:
            # What was held may have stopped making sense, which mustn't undo the answer that released it.
            with suppress(DoesNotFit):
                _handle(draft, draft.queued.pop(0))


def _handle(draft: Draft, said: Intent) -> Intent:
    question = draft.question
    if question and question.kind in verdicts.KINDS and (meant := verdicts.respond(draft, question, said)):
        return meant
    if question and (meant := questions.respond(draft, question, said)):
        return meant
    if said.name not in _MOVES or (draft.state.over and not _can_follow_the_end(draft, said)):
        raise DoesNotFit
    if question:
        _play_past(draft, question, said)
    turn = draft.state.turn
    corrected = corrections.as_correction(draft, said)
    draft.is_correction |= bool(corrected) or said.name in _CORRECTIONS or (said.name == "book" and said.late)
    draft.is_from_the_camera |= said.seen
    meant = corrected or _after_its_lead(draft, said)
    if question and question.checks_an_ask and said.name in _ASIDES and not draft.question and draft.state.turn == turn:
        draft.put(question)
    return meant


def _can_follow_the_end(draft: Draft, said: Intent) -> bool:
    """An early ending leaves cards in the hands, and the last draw to be told of."""
    if said.name in ("lucky", "drew", "miss"):
        return draft.question is not None and draft.question.kind != "play_again"
    return said.name in _AFTER_THE_END or (said.name == "book" and draft.state.cards_in_play > 0)


def _after_its_lead(draft: Draft, said: Intent) -> Intent:
    """In "No. Maya, any fives?" and "Yes. That's a book!" the first word answers the waiting ask."""
    if draft.state.ask and said.lead in ("yes", "no") and said.name in ("ask", "book"):
        draft.understood.append(answers.short_answer(draft, Intent(said.lead, speaker=None)))
    return _MOVES[said.name](draft, said)


def _play_past(draft: Draft, question: Question, said: Intent) -> None:
    """The next move always gets out of a question, but what the question was holding isn't lost."""
    draft.close_question()
    if question.kind == "slip" and question.checks_an_ask:
        draft.remember(case=None)
    elif question.kind in verdicts.KINDS:
        if said.name != "report":
            suspicions.play_past(draft, said)
        return
    about = question.earlier.about if question.earlier and question.checks_an_ask else question.about
    if about and about.name == "book" and question.kind in ("player", "rank"):
        called = (replace(held, late=True) for held in (about, *question.held) if held.name == "book")
        draft.remember(loose_books=(*draft.talk.loose_books, *called))
    elif about and question.checks_an_ask and question.held and said.name not in _ASIDES:
        if draft.state.ask:
            answers.record_go_fish(draft)
        asks.record_unsettled(draft, about)
        draft.queued.extend(question.held)
        said_so_far = list(draft.lines)
        _work_through_queue(draft)
        draft.lines = said_so_far + [each for each in draft.lines[len(said_so_far) :] if each.key == "book"]


def _bare_ranks(draft: Draft, said: Intent) -> Intent:
    """ "Tens?" is an ask. If one is waiting it may be that ask put right, but one word is too little to be sure."""
    if draft.state.ask and not (draft.circumstances.fragment and draft.circumstances.fragment.player):
        if said.rank == draft.state.ask.rank or said.speaker == draft.state.ask.asker:
            return corrections.correct(draft, said)
        draft.put(Question("guess", replace(said, name="correct")))
        return said
    return asks.ask(draft, said)


def _bare_rank(draft: Draft, said: Intent) -> Intent:
    """ "Ten" alone ends an ask that was begun, or names the card just drawn. Otherwise it is too little to act on."""
    if draft.circumstances.fragment:
        return asks.ask(draft, said)
    if draft.talk.waiting_for_draw:
        return answers.drew(draft, said)
    if said.suit and draft.state.rules.exact_cards and not draft.state.ask:
        return asks.ask(draft, said)
    raise DoesNotFit


_MOVES: dict[str, Callable[[Draft, Intent], Intent]] = {
    "ask": asks.ask,
    "ranks": _bare_ranks,
    "rank": _bare_rank,
    "go_fish": answers.go_fish,
    "give": answers.give,
    "yes": answers.short_answer,
    "no": answers.short_answer,
    "count": answers.short_answer,
    "lucky": answers.lucky,
    "drew": answers.drew,
    "miss": answers.miss,
    "again": answers.again,
    "book": books.book,
    "book_is": books.book_is,
    "no_book": books.no_book,
    "turn_is": tables_word.turn_is,
    "turn_is_not": tables_word.turn_is_not,
    "starts": tables_word.starts,
    "hand_is": tables_word.hand_is,
    "stock_is": tables_word.stock_is,
    "no_cards": tables_word.no_cards,
    "correct": corrections.correct,
    "not_that": corrections.correct,
    "one_more": corrections.one_more,
    "leave": tables_word.leave,
    "report": reports.report,
    "had": reports.had,
    "lacked": reports.lacked,
    "short_hand": reports.short_hand,
    "unshown_book": reports.confirmed_book,
    "restore": rulings.count_restored,
    "let_it_go": verdicts.let_it_go,
}
_CORRECTIONS = {"correct", "not_that", "one_more", "book_is", "no_book"}
# These can be said in the middle of an ask without ending it.
_ASIDES = {"book", "book_is", "no_book", "hand_is", "stock_is"}
_AFTER_THE_END = {"book_is", "no_book", "correct", "not_that", "report", "had", "unshown_book", "let_it_go"}
