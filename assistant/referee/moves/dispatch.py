"""Hands each sentence of a reading to whatever deals with it: the open question first, and then the moves."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from assistant.game.events import Book
from assistant.messages.kinds import Kind, Meaning, Trait
from assistant.messages.meanings import (
    Amendment,
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareRanks,
    BareSuit,
    BookLimit,
    BookOf,
    BooksHeld,
    Completion,
    Correction,
    Drew,
    Ending,
    Giving,
    GoingAgain,
    GotIt,
    Had,
    HandHas,
    Helping,
    Joining,
    Lacked,
    Laying,
    Leaving,
    LetItGo,
    Missed,
    MustGive,
    No,
    NoBook,
    NoCards,
    NotThat,
    NotTurnOf,
    OneMore,
    OwnedUpTo,
    Refusing,
    Report,
    Restored,
    ShortHand,
    Starts,
    StockHas,
    TimeLimit,
    TurnOf,
    Whose,
    Yes,
)
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves import amending, answers, asks, books, company, corrections, limits, overruling
from assistant.referee.questions import count_up
from assistant.referee.questions.cases import let_it_go
from assistant.referee.questions.count_up import HowManyBooks
from assistant.referee.questions.hearing import DidYouSay
from assistant.referee.questions.prompts import new_game
from assistant.referee.questions.question import Question
from assistant.referee.questions.turns import out_of_turn
from assistant.referee.slips import reports, rulings


def act_on(draft: Draft, sentences: Sequence[Meaning]) -> None:
    for said in sentences:
        if draft.has_new_question and draft.question and not isinstance(said, BooksHeld):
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


def _handle(draft: Draft, said: Meaning) -> Meaning:
    question = draft.question
    if question and (meant := question.answer(draft, said)):
        if not draft.has_new_question:
            draft.remember(unanswered=0, quiet_until=0)
        return meant
    ask = question.pending_ask if question else None
    if question and ask and isinstance(said, Report) and said.slip == "out_of_turn":
        out_of_turn(draft, question, ask, said.player or ask.asker)
        return said
    if said.kind not in _MOVES or (draft.state.over and not _can_follow_the_end(draft, said)):
        raise DoesNotFit
    if question:
        _play_past(draft, question, said)
    turn = draft.state.turn
    corrected = corrections.as_correction(draft, said)
    draft.is_correction |= bool(corrected) or said.has(Trait.CORRECTS) or (isinstance(said, Laying) and said.late)
    draft.is_from_the_camera |= "seen" in said.parts
    meant = corrected or _after_its_lead(draft, said)
    if question and ask and said.has(Trait.ASIDE) and not draft.question and draft.state.turn == turn:
        draft.put(question)
    return meant


def _can_follow_the_end(draft: Draft, said: Meaning) -> bool:
    """An early ending leaves cards in the hands, and the last draw to be told of."""
    if said.has(Trait.TELLS_THE_DRAW) or (isinstance(said, Asking) and isinstance(draft.question, HowManyBooks)):
        return not draft.position.has_a_result
    has_books_to_call = draft.state.books_to_come > 0 or bool(draft.belief.uncalled)
    return (
        said.has(Trait.OUTLASTS_THE_GAME) or said.is_a(Completion) or (isinstance(said, Laying) and has_books_to_call)
    )


def _after_its_lead(draft: Draft, said: Meaning) -> Meaning:
    """In "No. Maya, any fives?" and "Yes. That's a book!" the first word answers the waiting ask."""
    if draft.state.ask and said.lead in ("yes", "no") and said.is_a(Asking, Laying):
        draft.understood.append(answers.short_answer(draft, Yes() if said.lead == "yes" else No()))
    return _MOVES[said.kind](draft, said)


def _play_past(draft: Draft, question: Question, said: Meaning) -> None:
    """Whatever it was holding is no longer worth reading back."""
    draft.close_question()
    so_far, queued, odds, insisting = len(draft.outcomes), len(draft.queued), draft.odds, draft.insisting
    question.played_past(draft, said)
    if len(draft.queued) > queued:
        _work_through_queue(draft)
        del draft.outcomes[so_far:]
        draft.close_question()
    draft.odds, draft.insisting = odds, insisting


def _completes(draft: Draft, said: Meaning) -> Meaning | None:
    """A name, a rank or a suit that is offered just after a move which lacked it."""
    ask, last, rules = draft.state.ask, corrections.last_heard(draft.log), draft.state.rules
    if ask and said.is_a(BareName) and not ask.target and said.player != ask.asker:
        completion = Completion(said.player, is_of_the_ask=True)
    elif ask and (
        (said.rank and not ask.rank) or (said.suit and not ask.suit and rules.is_asked_for_by_suit(ask.rank))
    ):
        completion = Completion(said.player, said.rank, said.suit, is_of_the_ask=True)
    elif (
        isinstance(last, Book)
        and said.rank
        and not last.rank
        and not said.player
        and draft.manner.checks_its_hearing | said.is_a(BareRank)
    ):
        completion = Completion(rank=said.rank)
    elif isinstance(last, Book) and isinstance(said, Whose) and (said.player or said.speaker):
        completion = Completion(said.player or said.speaker)
    else:
        return None
    corrections.correct(draft, completion)
    return BareRank(rank=said.rank) if said.rank else BareSuit(said.suit) if said.suit else BareName(completion.player)


def _bare_part(draft: Draft, said: Meaning) -> Meaning:
    if meant := _completes(draft, said):
        return meant
    raise DoesNotFit


def _bare_ranks(draft: Draft, said: Meaning) -> Meaning:
    """ "Tens?" is an ask. If one is waiting it may be that ask put right, but one word is too little to be sure."""
    ask, fragment = draft.state.ask, draft.circumstances.fragment
    if meant := _completes(draft, said):
        return meant
    # At a table that hands cards over in silence, it is the next ask.
    if (
        ask
        and not (fragment and fragment.player)
        and (draft.belief.is_narrated or draft.manner.followed)
        and not draft.belief.is_incomplete
    ):
        if said.rank == ask.rank or said.speaker == ask.asker:
            return corrections.correct(draft, said)
        if draft.manner.checks_its_hearing:
            draft.put(DidYouSay(said.as_a(Correction)))
            return said
    return asks.ask(draft, said)


def _bare_rank(draft: Draft, said: Meaning) -> Meaning:
    """ "Ten" alone ends an ask that was begun, or names the card just drawn. Otherwise it is too little to act on."""
    if meant := _completes(draft, said):
        return meant
    if draft.circumstances.fragment:
        return asks.ask(draft, said)
    if draft.talk.is_drawing:
        return answers.drew(draft, said)
    if said.suit and draft.state.rules.exact_cards and not draft.state.ask:
        return asks.ask(draft, said)
    raise DoesNotFit


_MOVES: dict[Kind, Callable[[Draft, Any], Meaning]] = {
    Asking: asks.ask,
    BareRanks: _bare_ranks,
    BareRank: _bare_rank,
    **dict.fromkeys((BareName, BareSuit, Whose), _bare_part),
    Completion: corrections.correct,
    MustGive: answers.must_give,
    Refusing: answers.go_fish,
    Giving: answers.give,
    Yes: answers.short_answer,
    No: answers.short_answer,
    BareCount: answers.short_answer,
    GotIt: answers.lucky,
    Drew: answers.drew,
    Missed: answers.miss,
    GoingAgain: answers.again,
    Laying: books.book,
    BookOf: books.book_is,
    NoBook: books.no_book,
    TurnOf: overruling.turn_is,
    NotTurnOf: overruling.turn_is_not,
    Starts: overruling.starts,
    HandHas: overruling.hand_is,
    StockHas: overruling.stock_is,
    NoCards: overruling.no_cards,
    Correction: corrections.correct,
    Amendment: amending.amend,
    NotThat: corrections.correct,
    OneMore: corrections.one_more,
    Leaving: company.leave,
    Joining: company.join,
    Helping: company.helping,
    BooksHeld: count_up.books_held,
    Ending.COUNT_UP: count_up.asked_for,
    Ending.GAME_OVER: count_up.game_over,
    Ending.ALL_OUT: count_up.game_over,
    Ending.NEW_GAME: new_game,
    Ending.LAST_ROUND: limits.last_round,
    BookLimit: limits.first_to,
    TimeLimit: limits.time_limit,
    Report: reports.report,
    Had: reports.had,
    Lacked: reports.lacked,
    ShortHand: reports.short_hand,
    OwnedUpTo: reports.confirmed_book,
    Restored: rulings.count_restored,
    LetItGo: let_it_go,
}
