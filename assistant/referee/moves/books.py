"""Books: which rank, whose, and whether it has been counted already."""

from dataclasses import replace

from assistant.game.events import Ask, Book, Give, Leave, Restore, Ruling, TurnIs
from assistant.game.log import Log
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import BookOf, Correction, Laying, NoBook
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves.recording import record_handover
from assistant.referee.outcomes import BookScored
from assistant.referee.questions.hearing import DidYouSay, doubt
from assistant.referee.questions.missing_parts import WhichPlayer, WhichRank


def book(draft: Draft, heard: Meaning) -> Meaning:
    state, said = draft.state, heard.as_a(Laying)
    if said.count and said.count != state.rules.book_size_of(said.rank):
        raise DoesNotFit
    said = replace(said, player=said.player or said.speaker, count=None, lead=None)
    is_confirmed = said.is_another and draft.insisting
    if not (said.seen or is_confirmed) and (same := _already_counted(draft, said)):
        if said.rank and state.in_play(same.rank) and state.is_from_a_new_hand(same) and not _new_books(draft):
            # It may be the pair that emptied the hand, or the other one, drawn with the new hand.
            draft.put(DidYouSay(replace(said, player=same.player, is_another=True)))
        draft.sound = draft.sound or "heard"
        return replace(said, player=same.player, rank=same.rank)
    said = replace(said, rank=said.rank or _rank(state, said))
    if not said.rank:
        _ask_which(draft, said)
    elif not state.in_play(said.rank):
        _query_laid(draft, said, said.rank)
    elif other := _seen_instead(draft, said):
        draft.say("i_saw", rank=other.rank)
        draft.put(DidYouSay(Correction(rank=said.rank, old_rank=other.rank)))
    elif owner := said.player or _owner(draft, said, said.rank):
        _lay(draft, replace(said, player=owner), Book(owner, said.rank, said.late))
        return replace(said, player=owner)
    else:
        draft.put(WhichPlayer(said))
    return said


def book_is(draft: Draft, said: BookOf) -> Meaning:
    """ "That book is Maya's."""
    said = replace(said, player=said.player or said.speaker)
    entry = latest_book(draft.log, said.rank)
    if not (entry and isinstance(entry.event, Book)):
        if said.rank and said.lead != "correction":
            return book(draft, said)
        raise DoesNotFit
    laid = entry.event
    others = [player for player in draft.state.players if player != laid.player]
    said = replace(said, rank=laid.rank, player=said.player or (others[0] if len(others) == 1 else None))
    if not said.player:
        draft.put(WhichPlayer(said))
        return said
    draft.log = draft.log.replacing(entry, [replace(laid, player=said.player)])
    draft.note(BookScored(said.player, laid.rank))
    return said


def no_book(draft: Draft, said: Meaning) -> Meaning:
    entry = latest_book(draft.log, said.rank, said.player or said.speaker)
    if not (entry and isinstance(entry.event, Book)):
        raise DoesNotFit
    exchange = draft.state.exchange
    if not said.rank and exchange and entry.event not in exchange.books:
        # "I don't have a book" is only small talk when none has just been scored.
        raise DoesNotFit
    draft.log = draft.log.replacing(entry, [])
    draft.say("book_removed", player=entry.event.player, rank=entry.event.rank)
    return NoBook(player=entry.event.player, rank=entry.event.rank)


def latest_book(log: Log, rank: str | None, player: str | None = None) -> Log | None:
    return log.latest(lambda e: isinstance(e, Book) and rank in (None, e.rank) and player in (None, e.player))


def _already_counted(draft: Draft, said: Laying) -> Book | None:
    """A book of this exchange that is being mentioned again, as when "I got a pair!" follows the catch."""
    state = draft.state
    recent = state.exchange.books if state.exchange else state.books
    for laid in reversed(recent):
        if laid.rank in state.heard_books(laid.player):
            # Three were handed over, so there is a second pair.
            continue
        if said.rank in (None, laid.rank) and said.player in (None, laid.player):
            is_from_the_ask = state.exchange is not None and state.exchange.ask.rank == laid.rank
            is_from_the_draw = state.fisher == laid.player and not any(laid is new for new in _new_books(draft))
            if not said.late and (is_from_the_ask or is_from_the_draw):
                return laid
            if said.rank and not state.in_play(laid.rank):
                return laid
    return None


def _seen_instead(draft: Draft, said: Laying) -> Book | None:
    """The book that the camera has just scored for this ask, which can't have made two."""
    state, seen = draft.state, [rank for rank, _ in draft.talk.seen]
    if said.seen or said.late or draft.insisting or not state.exchange or _new_books(draft):
        return None
    laid = state.exchange.books[-1] if state.exchange.books else None
    return laid if laid and laid.rank in seen and said.player in (None, laid.player) else None


def _new_books(draft: Draft) -> tuple[Book, ...]:
    return draft.state.books[len(draft.start.log.state.books) :]


def _rank(state: State, said: Laying) -> str | None:
    exchange = state.exchange
    if exchange and not said.late and said.player in (None, exchange.ask.asker):
        has_got_it = isinstance(exchange.answer, Give) or exchange.lucky or (state.ask and said.player)
        if has_got_it and exchange.ask.rank and state.in_play(exchange.ask.rank):
            return exchange.ask.rank
    heard = {rank for player in state.players if said.player in (None, player) for rank in state.heard_books(player)}
    ranks = heard or set(state.books_left)
    return ranks.pop() if len(ranks) == 1 else None


def _ask_which(draft: Draft, said: Laying) -> None:
    state = draft.state
    has_just_drawn = state.drawer and not said.late and said.player in (None, state.drawer)
    if (
        state.drawer
        and has_just_drawn
        and not state.over
        and state.rules.drawn_book_asks_again
        and state.turn != state.drawer
    ):
        # The turn is right even if they play on and never say which.
        said = replace(said, player=state.drawer)
        draft.record(TurnIs(state.drawer))
        draft.end_the_draw()
    draft.put(WhichRank(said))


def _query_laid(draft: Draft, said: Laying, rank: str) -> None:
    owners = [laid.player for laid in draft.state.books if laid.rank == rank]
    if owners and said.player in owners and said.late:
        draft.say("book_already_counted", player=said.player, rank=rank)
        return
    draft.say("already_down" if owners else "not_in_deck", rank=rank)
    if owners and said.player and said.player not in owners:
        draft.put(DidYouSay(said.as_a(BookOf)))
    else:
        draft.put(WhichRank(replace(said, rank=None)))


def _owner(draft: Draft, said: Laying, rank: str) -> str | None:
    """Who "I" is: whoever the game points to, if it points to just one."""
    state = draft.state
    if said.seen:
        # All that the game could tell has been weighed already, against where the book lies.
        return None
    if isinstance(last := draft.log.event, Restore) and last.rank == rank:
        return last.taker
    if new := _new_books(draft):
        return new[-1].player
    return certain_owner(state, said, rank) or likely_owner(draft.log, said, rank)


def certain_owner(state: State, said: Laying, rank: str) -> str | None:
    exchange = state.exchange
    if exchange and exchange.ask.rank == rank and not said.late and (state.ask or not state.fisher or state.drawer):
        return exchange.ask.asker
    able = [player for player in state.players if state.could_lay(player, rank)]
    if state.drawer not in (None, *able) and not said.late and not said.seen:
        # Only their own word, which may have been a slip, rules out the one who has just drawn.
        drawer = state.drawer or ""
        able += [drawer] if state.hand_before_drawing(drawer).high >= state.rules.book_size_of(rank) else []
    heard = [player for player in able if rank in state.heard_books(player)]
    return (heard or able)[0] if len(heard or able) == 1 else None


def likely_owner(log: Log, said: Laying, rank: str) -> str | None:
    """The one who has just drawn or caught something."""
    state, exchange = log.state, log.state.exchange
    if said.late or not exchange or not state.could_lay(exchange.ask.asker, rank):
        return None
    next_players = (player for player in state.possible_turns if player != exchange.ask.asker)
    if any(state.is_from_a_new_hand(Book(player, rank)) for player in next_players):
        return None
    if not state.ask:
        return exchange.ask.asker if state.drawer or not state.fisher else None
    last_ask = log.latest(lambda event: isinstance(event, Ask))
    before = last_ask.before.state.exchange if last_ask and last_ask.before else None
    return before.ask.asker if before and before.ask.asker == exchange.ask.asker else None


def _lay(draft: Draft, said: Meaning, laid: Book) -> None:
    state, waiting = draft.state, draft.state.ask
    if waiting and (waiting.asker, waiting.rank) == (laid.player, laid.rank) and not laid.late:
        record_handover(draft, None)
        if state.rules.catch_is_a_book(laid.rank):
            return
    else:
        hand = state.hand(laid.player) if state.is_from_a_new_hand(laid) else state.hand_before_drawing(laid.player)
        has_too_few = not laid.late and hand.high < state.rules.book_size_of(laid.rank)
        if has_too_few and doubt(draft, said, "thought_fewer", player=laid.player):
            return
    draft.note(BookScored(laid.player, laid.rank, is_another=laid.rank in state.books_of(laid.player)))
    draft.log = _with_book(draft.log, laid)
    draft.sound = "book"
    draft.remember(loose_books=tuple(loose for loose in draft.talk.loose_books if loose.rank != laid.rank))
    if state.fisher == laid.player and not laid.late:
        draft.end_the_draw()
        draft.names_the_turn = True
    elif state.exchange and not state.ask and state.turn == laid.player:
        draft.names_the_turn = True


def _with_book(log: Log, laid: Book) -> Log:
    """A book that the table heard completed goes in at that point, so that draws into an empty hand come out right."""
    completed = None
    for entry in log.backwards():
        if laid.rank not in entry.state.heard_books(laid.player):
            break
        completed = entry
    since = log.events_after(completed.length) if completed else []
    # Whatever was heard, a book wasn't down while its rank was still being asked for.
    is_settled = any(
        isinstance(event, Ruling | Restore | Leave) or (isinstance(event, Ask) and event.rank == laid.rank)
        for event in since
    )
    appended = log.then(laid)
    if completed is None or is_settled or not any(isinstance(event, Ask) for event in since):
        return appended
    inserted = completed.then(replace(laid, late=True), *since)
    return appended if _counts(appended.state) == _counts(inserted.state) else inserted


def _counts(state: State) -> set[tuple[tuple[int, ...], int, int]]:
    return {(layout.hands, layout.stock, layout.turn) for layout in state.layouts}
