"""What the camera has seen: whether it is a new book."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from assistant.game.events import Book, Give
from assistant.game.log import Log
from assistant.game.sightings import Sighting
from assistant.game.state import State
from assistant.messages.meanings import Correction, Laying
from assistant.referee.beliefs.clues import Laid
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves import books
from assistant.referee.moves.dispatch import act_on
from assistant.referee.position import Position
from assistant.referee.questions.count_up import HowManyBooks
from assistant.referee.questions.hearing import DidYouSay
from assistant.referee.questions.missing_parts import HowMany, WhichRank
from assistant.referee.questions.prompts import IsItDown
from assistant.referee.questions.question import Question

# In picture widths. Cards lie among a player's books if they are this near one.
SAME_PLACE = 0.25
CLUES_BEFORE_IT_IS_SEEN = 2


def take_in(draft: Draft, sightings: Sequence[Sighting]) -> None:
    for sighting in sightings:
        if sighting.rank in draft.state.rules.deck and not _is_scored_already(draft, sighting):
            with suppress(DoesNotFit):
                _consider(draft, sighting)


def dismissing(undone: Position, restored: Position) -> Position:
    """The restored position, remembering not to score what was undone just because it still lies there."""
    still_laid = restored.log.state.books
    gone = [laid.rank for laid in undone.log.state.books if laid.rank and laid not in still_laid]
    seen = {rank for rank, _ in undone.talk.seen}
    dismissed = tuple(dict.fromkeys((*undone.talk.dismissed, *(rank for rank in gone if rank in seen))))
    return replace(restored, talk=replace(restored.talk, dismissed=dismissed))


def _times_seen(draft: Draft, rank: str) -> int:
    return sum(seen == rank for seen, _ in draft.talk.seen)


def _note(draft: Draft, sighting: Sighting) -> None:
    rank, owed = sighting.rank, sum(laid.rank == sighting.rank for laid in draft.state.books)
    # Sightings of this rank that came to nothing give way to the new one.
    earlier = [seen for seen in draft.talk.seen if seen[0] == rank][:owed]
    others = [seen for seen in draft.talk.seen if seen[0] != rank]
    draft.remember(seen=(*others, *earlier, (rank, sighting.place)))


def _is_awaited(draft: Draft, rank: str) -> bool:
    """It is believed to be down, though nobody has called it."""
    is_unseen = _times_seen(draft, rank) < sum(laid.rank == rank for laid in draft.state.books)
    return is_unseen and any(book.rank == rank for book in draft.belief.uncalled)


def _just_called(draft: Draft, rank: str | None) -> Log | None:
    """A book that was called a moment ago with no rank, and is taken to be of this one, if one is given."""
    for entry, laid, clue in books.called_books(draft):
        if (entry.clue or 0) <= draft.account.length - CLUES_BEFORE_IT_IS_SEEN:
            continue
        if isinstance(clue, Laid) and not (clue.rank or clue.seen) and rank in (None, laid.rank):
            return entry
    return None


def _is_scored_already(draft: Draft, sighting: Sighting) -> bool:
    """A book that is both said and seen scores once, and shows where its owner's books lie."""
    state, rank = draft.state, sighting.rank
    if _is_awaited(draft, rank) and not _just_called(draft, rank):
        return False
    if _times_seen(draft, rank) < sum(laid.rank == rank for laid in state.books):
        _note(draft, sighting)
        unseen = (
            entry
            for entry, laid, clue in books.called_books(draft)
            if laid.rank == rank and isinstance(clue, Laid) and not clue.seen
        )
        if entry := next(unseen, None):
            draft.amend(entry, rank=rank, seen=True, place=sighting.place)
        return True
    if (call := _just_called(draft, None)) and sighting.cards >= state.rules.book_size and state.in_play(rank):
        _note(draft, sighting)
        draft.amend(call, rank=rank, seen=True, place=sighting.place)
        draft.understood.append(Laying(getattr(call.event, "player", None), rank, seen=True))
        if isinstance(draft.question, WhichRank):
            draft.close_question()
        return True
    is_from_this_ask = state.exchange is not None and any(laid.rank == rank for laid in state.exchange.books)
    # On resuming, the camera finds every book afresh.
    is_where_it_was = sighting.place and any(
        seen == rank and place and math.dist(place, sighting.place) < SAME_PLACE / 5 for seen, place in draft.talk.seen
    )
    return (
        is_from_this_ask
        or not state.in_play(rank)
        or bool(is_where_it_was and state.in_play(rank) < state.rules.cards_of(rank))
    )


def _consider(draft: Draft, sighting: Sighting) -> None:
    state, rank = draft.state, sighting.rank
    is_whole = sighting.cards >= state.rules.book_size_of(rank)
    is_heard_whole = any(rank in state.heard_books(player) for player in state.players)
    is_expected = is_heard_whole or (_is_awaited(draft, rank) and not state.rules.catch_is_a_book(rank))
    places = [place for _, place in draft.talk.seen if place]
    local = sighting.place and any(math.dist(sighting.place, place) < SAME_PLACE for place in places)
    if not is_whole and (sighting.cards == 2 or (_may_be_the_catch(state, sighting) and not (is_expected or local))):
        return
    book = Laying(rank=rank, seen=True)
    said_instead = None if _is_awaited(draft, rank) else _said_instead(draft)
    _note(draft, sighting)
    if said_instead and is_whole and not is_expected:
        if not _is_busy(draft):
            draft.say("i_heard", rank=said_instead.rank)
        _ask(draft, DidYouSay(Correction(rank=rank, old_rank=said_instead.rank, seen=True)), book)
    elif rank in draft.talk.dismissed:
        _ask(draft, DidYouSay(book), book)
    elif is_whole or is_expected:
        _score(draft, book)
    else:
        if sighting.cards > 1 and not draft.question:
            draft.say("i_see_only", rank=rank, count=sighting.cards)
        _ask(draft, DidYouSay(book), book)


def _may_be_the_catch(state: State, sighting: Sighting) -> bool:
    """Cards that are handed over, or drawn by luck, are shown to the table and may lie there a moment."""
    exchange = state.exchange
    if exchange is None or exchange.ask.rank != sighting.rank:
        return False
    if isinstance(exchange.answer, Give):
        return exchange.answer.count in (None, sighting.cards)
    return exchange.answer is None or sighting.cards == 1


def _said_instead(draft: Draft) -> Book | None:
    """The book just called for this ask, if the camera hasn't seen that one. An ask makes only one."""
    exchange, clue = draft.state.exchange, draft.account.clue
    laid = exchange.books[-1] if exchange and exchange.books else None
    if laid is None or laid.late or draft.account is not draft.start.account:
        return None
    is_just_called = isinstance(clue, Laid) and not clue.seen and clue.rank is not None
    return laid if is_just_called and draft.belief.is_narrated else None


def _score(draft: Draft, book: Laying) -> None:
    question = draft.question
    about = question.about if question and not isinstance(question, IsItDown) else None
    if question and about and isinstance(about, Laying) and about.rank not in (None, book.rank):
        draft.remember(question=replace(question, held=(*question.held, book)))
        return
    act_on(draft, [book])
    if question and question.charge and (question.charge.slip, question.charge.rank) == ("unshown_book", book.rank):
        # The camera is slower than the next player's voice.
        draft.remember(case=None)
    if isinstance(question, HowMany | HowManyBooks) and not draft.question:
        draft.remember(question=question)


def _is_busy(draft: Draft) -> bool:
    return draft.question is not None and not isinstance(draft.question, IsItDown)


def _ask(draft: Draft, question: Question, book: Laying) -> None:
    """What the camera is unsure of never displaces a question that the table is answering: it waits for a lull."""
    if _is_busy(draft):
        draft.remember(loose_books=(*draft.talk.loose_books, book))
    else:
        draft.put(question)
