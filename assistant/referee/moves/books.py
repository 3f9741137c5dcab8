"""Books: whether one is new, and what to do about one that can't be. Whose it is, is left to the beliefs."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from assistant.game.events import Book
from assistant.game.log import Log
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import BookOf, Correction, Laying, NoBook, Scrap
from assistant.referee.beliefs.clues import Laid, NotLaid, Stated
from assistant.referee.beliefs.history import is_among
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves.asks import latest_ask
from assistant.referee.position import Told
from assistant.referee.questions.hearing import DidYouSay, doubt
from assistant.referee.questions.missing_parts import WhichPlayer, WhichRank

# It asks whose a book is, unless one player is likelier than this.
SURE_OF_THE_OWNER = 0.55


def book(draft: Draft, heard: Meaning) -> Meaning:
    state, said = draft.state, heard.as_a(Laying)
    if said.count and said.count != state.rules.book_size_of(said.rank):
        raise DoesNotFit
    said = replace(said, count=None, lead=None)
    is_confirmed = said.is_another and draft.insisting
    if not (said.seen or is_confirmed) and (entry := _already_counted(draft, said)):
        return _said_again(draft, said, entry)
    is_expected = any(each.rank == said.rank for each in draft.belief.uncalled)
    if said.rank and not (state.in_play(said.rank) or is_expected):
        _query_laid(draft, said, said.rank)
    elif not (state.books_to_come or draft.belief.uncalled):
        raise DoesNotFit
    elif other := _seen_instead(draft, said):
        draft.say("i_saw", rank=other.rank)
        draft.put(DidYouSay(Correction(rank=said.rank, old_rank=other.rank)))
    elif not _is_doubted(draft, said):
        return _lay(draft, said)
    return replace(said, player=said.player or said.speaker)


def _lay(draft: Draft, said: Laying) -> Meaning:
    state, voice = draft.state, draft.voice_of(said)
    if not (voice or said.seen) and (
        new := [each for each in draft.understood if isinstance(each, Laying) and each.player]
    ):
        # Books that are called in one breath are all one player's.
        voice = ((str(new[-1].player), 1.0),)
    place = next((at for rank, at in reversed(draft.talk.seen) if rank == said.rank and said.seen), None)
    clue = Laid(said.rank, said.late, said.seen, place, said.seen, player=said.player, voice=voice)
    if not (draft.tell(clue) and (entry := draft.latest_entry()) and isinstance(laid := entry.event, Book)):
        return Scrap.CHATTER
    if said.rank and len(draft.state.books) == len(state.books) and state.in_play(said.rank):
        # It was the pair that scored at once. But the other two may have been handed over with it, or drawn since.
        if said.rank in state.heard_books(laid.player) and not said.seen:
            draft.tell(clue)
        elif (
            state.is_from_a_new_hand(Book(laid.player, said.rank))
            and not said.seen
            and is_among(laid, draft.state.books[-1:])
        ):
            draft.put(DidYouSay(replace(said, player=laid.player, is_another=True)))
    draft.sound = "heard"
    draft.remember(counts=(), loose_books=tuple(loose for loose in draft.talk.loose_books if loose.rank != laid.rank))
    if state.fisher == laid.player and not laid.late:
        draft.end_the_draw()
    draft.names_the_turn |= bool(
        draft.state.exchange and not draft.state.ask and laid.player in (state.fisher, draft.state.turn)
    )
    meant = replace(said, player=laid.player, rank=laid.rank)
    if draft.belief.odds_of(laid) < SURE_OF_THE_OWNER and draft.wonder(
        WhichPlayer(unowned := replace(meant, player=None), clue=entry.clue)
    ):
        return unowned
    if laid.rank is None and draft.manner.followed:
        draft.put(WhichRank(meant, clue=entry.clue))
    return meant


def _is_doubted(draft: Draft, said: Laying) -> bool:
    state, player = draft.state, said.player or said.speaker
    if not player or said.late or state.ask or draft.belief.uncalled:
        return False
    hand = (
        state.hand(player) if state.is_from_a_new_hand(Book(player, said.rank)) else state.hand_before_drawing(player)
    )
    return hand.high < state.rules.book_size_of(said.rank) and doubt(
        draft, replace(said, player=player), "thought_fewer", player=player
    )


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
    if said.player:
        put_right(draft, entry, player=said.player)
    else:
        draft.put(WhichPlayer(said))
    return said


def put_right(draft: Draft, entry: Log, *, player: str | None = None, rank: str | None = None) -> None:
    """The table has said whose a book is, or of what."""
    old, clue, books = entry.event, draft.clue_of(entry), len(draft.state.books)
    assert isinstance(old, Book)
    if isinstance(clue, Laid | Stated):
        draft.amend(entry, rank=rank or old.rank, **{"player": player} if player else {})
    else:
        # Nobody had called it.
        draft.put_in(entry, Laid(rank or old.rank, player=player))
    if len(draft.state.books) > books and old in draft.belief.uncalled:
        draft.tell(NotLaid(old.player, old.rank))
    if player == old.player and not rank:
        draft.remember(told=_without(draft, old))


def _without(draft: Draft, book: Book) -> Told:
    """What has been told, but for this book, so that it is told again."""
    told = draft.talk.told or Told.of(draft.start.belief)
    books = list(told.books)
    with suppress(ValueError):
        books.remove((book.player, book.rank))
    return replace(told, books=tuple(books))


def no_book(draft: Draft, said: Meaning) -> Meaning:
    entry = latest_book(draft.log, said.rank, said.player or said.speaker)
    if not (entry and isinstance(laid := entry.event, Book)):
        raise DoesNotFit
    last_ask = latest_ask(draft.log)
    if not (said.rank or draft.insisting) and last_ask and entry.length < last_ask.length and not entry.is_unheard:
        # "I don't have a book" is only small talk when none has just been scored.
        raise DoesNotFit
    return take_away(draft, entry, laid)


def take_away(draft: Draft, entry: Log, laid: Book) -> Meaning:
    books = len(draft.state.books)
    if isinstance(draft.clue_of(entry), Laid | Stated):
        draft.take_back(entry)
    if len(draft.state.books) == books:
        # It follows from the cards, even with no call.
        draft.tell(NotLaid(laid.player, laid.rank))
    if entry.is_unheard:
        draft.say("dropped")
    return NoBook(player=laid.player, rank=laid.rank)


def latest_book(log: Log, rank: str | None, player: str | None = None) -> Log | None:
    return log.latest(lambda e: isinstance(e, Book) and rank in (None, e.rank) and player in (None, e.player))


def called_books(draft: Draft) -> Iterator[tuple[Log, Book, Laid | Stated]]:
    """Newest first."""
    entries = (entry for entry in draft.log.backwards() if isinstance(entry.event, Book))
    for entry in islice(entries, len(draft.state.books)):
        if isinstance(entry.event, Book) and isinstance(clue := draft.clue_of(entry), Laid | Stated):
            yield entry, entry.event, clue
        elif (
            entry.event
            and not (entry.is_unheard or entry.event in draft.belief.uncalled)
            and isinstance(entry.event, Book)
        ):
            # A pair of jokers, which needs no call.
            yield entry, entry.event, Stated(entry.event)


def _already_counted(draft: Draft, said: Laying) -> Log | None:
    """A book that is being mentioned again, or that the camera saw first."""
    state, exchange, owner = draft.state, draft.state.exchange, said.player or said.speaker
    if said.rank in [book.rank for book in draft.belief.uncalled if book.rank]:
        return None
    for entry, laid, clue in called_books(draft):
        is_theirs = owner in (None, laid.player) or (isinstance(clue, Laid) and not (clue.player or clue.voice))
        is_recent = is_among(laid, exchange.books if exchange else state.books)
        if (
            isinstance(clue, Laid)
            and clue.is_unsaid
            and is_theirs
            and (said.rank == laid.rank or (is_recent and not said.rank))
        ):
            return entry
        if not (is_recent and said.rank in (None, laid.rank or said.rank) and owner in (None, laid.player)):
            continue
        if laid.rank in state.heard_books(laid.player) or (
            said.rank and entry.clue and entry.clue > draft.start.account.length and state.in_play(said.rank)
        ):
            # Three were handed over, so there is a second pair. Or two books have been called in one breath.
            continue
        is_from_the_ask = (
            exchange is not None and (exchange.ask.rank == laid.rank or state.fisher == laid.player) and not laid.late
        )
        if (is_from_the_ask and not said.late) or (said.rank and laid.rank and not state.in_play(laid.rank)):
            return entry
    return None


def _said_again(draft: Draft, said: Laying, entry: Log) -> Meaning:
    """It may add what was left out the first time."""
    state, same, clue = draft.state, entry.event, draft.clue_of(entry)
    assert isinstance(same, Book)
    if said.rank and state.in_play(said.rank) and state.is_from_a_new_hand(same):
        # It may be the pair that emptied the hand, or the other one, drawn with the new hand.
        draft.put(DidYouSay(replace(said, player=same.player, is_another=True)))
    if isinstance(clue, Laid):
        parts = {
            "rank": said.rank or clue.rank,
            "player": said.player or clue.player,
            "voice": clue.voice or draft.voice_of(said),
        }
        if (whole := replace(clue, is_unsaid=False, **parts)) != clue:  # type: ignore[arg-type]
            draft.amend(entry, **vars(whole))
    draft.sound = draft.sound or "heard"
    return replace(said, player=said.player or same.player, rank=said.rank or same.rank)


def _seen_instead(draft: Draft, said: Laying) -> Book | None:
    """The book that the camera has just scored for this ask, which can't have made two."""
    exchange, clue = draft.state.exchange, draft.account.clue
    if said.seen or said.late or draft.insisting or not (said.rank and exchange and exchange.books):
        return None
    laid = exchange.books[-1]
    is_only_seen = isinstance(clue, Laid) and clue.is_unsaid and clue.rank == laid.rank and not laid.late
    return laid if is_only_seen and (said.player or said.speaker) in (None, laid.player) else None


def _query_laid(draft: Draft, said: Laying, rank: str) -> None:
    """The table's word replaces a guess at the owner. If it replaces the table's own word, that is checked."""
    entries = [(entry, laid, clue) for entry, laid, clue in called_books(draft) if laid.rank == rank]
    owners, owner = [laid.player for laid in draft.state.books if laid.rank == rank], said.player or said.speaker
    guessed = next(
        (entry for entry, _, clue in entries if isinstance(clue, Laid) and not (clue.player or clue.voice)), None
    )
    if owners and owner not in (None, *owners) and guessed and not draft.belief.is_narrated:
        put_right(draft, guessed, player=owner)
    elif owner in owners and said.late:
        draft.say("book_already_counted", player=owner, rank=rank)
    elif owners and owner not in (None, *owners):
        draft.say("already_down", rank=rank)
        draft.put(DidYouSay(replace(said.as_a(BookOf), player=owner)))
    elif draft.belief.is_narrated or not owners:
        draft.say("already_down" if owners else "not_in_deck", rank=rank)
        draft.put(WhichRank(replace(said, rank=None)))
    else:
        raise DoesNotFit
