"""Books: called at once, called late, seen, or never mentioned."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

import numpy as np

from assistant.game.events import Ask, Book, Leave, Restore, Ruling, ScoreIs
from assistant.game.log import Log
from assistant.referee.beliefs import places
from assistant.referee.beliefs.cards import TINY, Gain
from assistant.referee.beliefs.clues import Laid, NotLaid
from assistant.referee.beliefs.habits import Habit
from assistant.referee.beliefs.history import History, Scene, Stage, is_among
from assistant.referee.beliefs.spreads import Floats

# That a book which wasn't called at once is called now: while its owner is still at it, and later.
SOON, LATER = 0.3, 0.03
# One that has lain there for more than this many events is this much less likely still to be called.
RECENT_EVENTS, LONG_AFTER = 14, 0.1
# That somebody calls another player's book without naming them, and that a book is there when none could be.
FOR_ANOTHER, IMPOSSIBLE = 1e-4, 1e-7
# That a book which the camera sees is with someone who seemed not to have one, and that it misses a book.
UNFORESEEN, UNSEEN = 1e-3, 0.03
# Dealt books tend to be laid in the order of play. Each seat passed over multiplies the odds by this.
OUT_OF_ORDER = 0.7
# The odds at which a silent book is scored, is taken back, and has its rank named.
SUPPOSED, DOUBTED, NAMED = 0.55, 0.3, 0.9


def with_its_pair(history: History, scene: Scene) -> History:
    """Where two make a book, the catch or the lucky draw that has just been logged scores at once."""
    assert history.ask and history.gain
    rank, index, gain, log = history.ask.event.rank, history.ask.rank, history.gain, history.log
    if not scene.rules.catch_is_a_book(rank) or (rank and index is None):
        return history
    book = Book(scene.players[history.seat], rank)
    log = log.then(book, clue=log.clue, is_unheard=log.is_unheard)
    history = history._replace(log=log, books=(*history.books, book), collectors=_collected(history, index))
    if scene.rules.book_size_of(rank) == scene.rules.book_size or index is None:
        unheard = (*history.unheard, book) if log.is_unheard else history.unheard
        return history._replace(uncalled=(*history.uncalled, book), unheard=unheard)
    # The jokers, in a game whose other books have four cards.
    cards = gain.made().laid(history.seat, index, scene.rules.book_size_of(rank))
    return history._replace(cards=cards, stage=Stage.PASSING, seat=history.passes_to, gain=None)


def sorted_in_silence(history: History, scene: Scene, *, instead_of_another: bool = False) -> History:
    """No book is called for the cards that were just gained."""
    assert history.gain is not None
    habits = history.habits
    gain = history.gain.where(np.where(history.gain.flow.makes_a_book, habits.rate(Habit.SILENT_BOOK), 1.0))
    odds, seat, is_scored = gain.odds_of_a_book, history.seat, scene.rules.book_size == 2
    history = history._replace(
        cards=gain.made(),
        weight=history.weight * (gain.odds + TINY) / (history.gain.odds + TINY),
        stage=Stage.PASSING,
        gain=None,
        habits=habits.after(Habit.SILENT_BOOK, odds, odds),
        has_skipped=history.has_skipped or (instead_of_another and odds > NAMED and not is_scored),
    )
    if odds > SUPPOSED and not (is_scored or history.is_plain(scene)):
        history = supposed_book(history._replace(seat=seat), scene, gain)
    return history._replace(seat=history.passes_to)


def supposed_book(history: History, scene: Scene, gain: Gain) -> History:
    rank, odds = gain.where(gain.flow.makes_a_book.astype(float)).likeliest_rank()
    book = Book(scene.players[history.seat], scene.deck[rank] if odds > SUPPOSED else None)
    return history.supposing_a_book(book)


def called_at_once(history: History, scene: Scene, clue: Laid, gain: Gain, passes_to: int) -> Iterator[History]:
    """`gain` is the catch or the draw, and `history` has yet to be weighed by it."""
    seat, rank = history.seat, scene.rank_index(clue.rank)
    gain = gain.where(gain.flow.makes_a_book.astype(float))
    gain = gain if rank is None else gain.of_rank(rank)
    odds = gain.odds * _odds_of_the_owner(history, scene, clue)[seat]
    if odds < TINY or clue.late:
        return
    if rank is None and (likeliest := gain.likeliest_rank())[1] > NAMED:
        rank = likeliest[0]
    history, is_drawn = history.not_showing(Habit.SILENT_BOOK).times(odds), history.stage is Stage.DRAWING
    history = history._replace(cards=gain.made(), stage=Stage.PASSING, seat=passes_to, passes_to=passes_to, gain=None)
    book = Book(scene.players[seat], None if rank is None else scene.deck[rank])
    yield _called(history, scene, clue, book, is_new=is_drawn)


def called_late(history: History, scene: Scene, clue: Laid) -> Iterator[History]:
    """It was dealt, or was completed with no word at the time."""
    rank, cards, is_dealt = scene.rank_index(clue.rank), history.cards, not history.askers
    size, is_pointed_to = scene.rules.book_size_of(clue.rank), clue.points_to_someone
    if rank is not None and cards.in_play[rank] < size:
        return
    owners = _odds_of_the_owner(history, scene, clue)
    last = scene.players.index(history.books[-1].player) if history.books else history.seat
    recent = [each for each in history.log.events_after(history.log.length - RECENT_EVENTS) if isinstance(each, Book)]
    for seat, player in enumerate(scene.players):
        is_at_it = history.askers[-1:] == (seat,) and history.stage is not Stage.ANSWERING
        theirs = [book for book in history.uncalled if book.player == player]
        stale = [book for book in theirs if _awaits_its_call(history, book) and not is_among(book, recent)]
        if rank is None:
            said = sum(not _awaits_its_call(history, book) for book in theirs) + (1 - LONG_AFTER) * len(stale)
            has_one = max(0.0, float(cards.uncalled_books[:, seat].sum()) - said)
        else:
            has_one = float(cards.odds[rank] @ (cards.spreads.counts[:, seat] >= size))
            is_stale = not (clue.seen or clue.late) and any(book.rank == clue.rank for book in stale)
            has_one *= LONG_AFTER if is_stale else 1.0
        has_one += UNFORESEEN * bool(clue.place)
        if is_dealt and history.log.state.hand_before_drawing(player).high < size:
            has_one = 0.0
        rate = SOON if is_at_it and history.stage is Stage.PASSING and history.passes_to == seat else LATER
        rate = SOON if clue.seen and seat in history.askers[-2:] else rate
        rate = OUT_OF_ORDER ** ((seat - last) % len(scene.players)) if is_dealt else rate
        weight = history.weight * owners[seat] * (min(has_one, 1.0) + IMPOSSIBLE) * rate
        is_plain = is_dealt or is_at_it or (is_pointed_to and owners[seat] == owners.max())
        # With an ask waiting, "Book!" is far likelier to have come of it.
        is_plain &= rank is not None or history.stage is not Stage.ANSWERING
        is_likeliest = history.askers[-1:] == (seat,)
        if not weight or seat in history.gone or (has_one < IMPOSSIBLE and not (is_plain or is_likeliest)):
            continue
        found = history._replace(
            weight=weight, has_skipped=history.has_skipped or not (is_plain or clue.seen), before_refusal=None
        )
        if rank is not None:
            allowed, slip = cards.allowing(rank, (cards.spreads.counts[:, seat] >= size).astype(float), IMPOSSIBLE)
            found = found._replace(cards=allowed, slip=slip)
        likeliest = int((odds := cards.uncalled_books[:, seat]).argmax())
        named = clue.rank or (scene.deck[likeliest] if odds[likeliest] > NAMED * (odds.sum() + TINY) else None)
        book = Book(player, named, late=clue.late or not (is_dealt or found.is_plain(scene)))
        found = _called(found, scene, clue, book)
        is_a_guess = is_dealt and not is_pointed_to and not places.points_to_one(history, clue.place)
        yield found._replace(guessed=(*found.guessed, found.books[-1])) if is_a_guess else found


def _odds_of_the_owner(history: History, scene: Scene, clue: Laid) -> Floats:
    odds = clue.odds * scene.odds_for(clue, for_another=FOR_ANOTHER)
    return odds * places.likelihoods(history, scene, clue.place) if clue.place else odds


def _called(history: History, scene: Scene, clue: Laid, book: Book, *, is_new: bool = False) -> History:
    """Unless it is new, it may be logged already: as a pair that scored at once, a silent book, or with no rank."""
    seat, rank, cards = scene.players.index(book.player), scene.rank_index(book.rank), history.cards
    theirs = [each for each in reversed(history.uncalled) if each.player == book.player]
    is_one_more = float(cards.uncalled_books[:, seat].sum()) > len(theirs) + SUPPOSED
    if rank is None:
        same = next((each for each in theirs if not is_one_more and _awaits_its_call(history, each)), None)
    else:
        same = next((each for each in theirs if each.rank == book.rank), None)
        others = float(cards.uncalled_books[:, seat].sum() - cards.uncalled_books[rank, seat])
        same = same or next((each for each in theirs if each.rank is None and others < len(theirs) - DOUBTED), None)
    if same and not is_new:
        book = replace(same, rank=book.rank or same.rank)
        history, rank = with_book_changed(history, same, book, scene.clue_number), scene.rank_index(book.rank)
    else:
        log = (
            _with_book(history.log, book, scene.clue_number)
            if history.is_plain(scene)
            else history.told(scene, book).log
        )
        history = history._replace(log=log, books=(*history.books, book))
    uncalled, unheard = (
        tuple(each for each in books if each is not book) for books in (history.uncalled, history.unheard)
    )
    if rank is None or cards.in_play[rank] < scene.rules.book_size_of(book.rank):
        uncalled = (*uncalled, book)
        count = sum(each.player == book.player for each in uncalled)
        cards = (
            cards.with_uncalled_books(seat, count) if cards.uncalled_books[:, seat].sum() < count - DOUBTED else cards
        )
    else:
        cards = cards.laid(seat, rank, scene.rules.book_size_of(book.rank))
    seen = (*history.places, (book, clue.place)) if clue.place else history.places
    claimed, collectors = history.claimed + (book,) * bool(clue.player or clue.voice), _collected(history, rank)
    return history._replace(
        cards=cards, uncalled=uncalled, unheard=unheard, places=seen, claimed=claimed, collectors=collectors
    )


def _with_book(log: Log, book: Book, clue: int) -> Log:
    """A book that the table heard completed goes in at that point, so that draws into an empty hand come out right."""
    appended = log.then(book, clue=clue)
    heard_whole = list(takewhile(lambda entry: book.rank in entry.state.heard_books(book.player), log.backwards()))
    since = log.entries_after(heard_whole[-1].length) if heard_whole else []
    asks = [entry.event for entry in since if isinstance(entry.event, Ask)]
    # Whatever was heard, a book wasn't down while its rank was still being asked for.
    is_settled = any(isinstance(entry.event, Ruling | Restore | Leave) for entry in since)
    if is_settled or not asks or any(ask.rank == book.rank for ask in asks):
        return appended
    inserted = heard_whole[-1].then(replace(book, late=True), clue=clue).followed_by(since)
    counts = ({(each.hands, each.stock, each.turn) for each in log.state.layouts} for log in (appended, inserted))
    return appended if next(counts) == next(counts) else inserted


def _collected(history: History, rank: int | None) -> tuple[int | None, ...]:
    return tuple(None if each == rank else seat for each, seat in enumerate(history.collectors))


def _awaits_its_call(history: History, book: Book) -> bool:
    """The other uncalled books are those that were called with no rank."""
    return book.rank is not None or is_among(book, history.unheard)


def with_book_changed(history: History, old: Book, new: Book | None, clue: int | None = None) -> History:
    def swapped(books: tuple[Book, ...]) -> tuple[Book, ...]:
        return tuple(each for book in books if (each := new if book is old else book))

    log, events = history.log, [new] if new else []
    if entry := log.latest(lambda event: event is old):
        log = log.replacing(entry, *events, clue=clue)
    elif count := log.latest(lambda event: isinstance(event, ScoreIs) and event.player == old.player):
        # Only the table's count had told of it.
        log = log.first(count.length - 1).then(*events, clue=clue).followed_by(log.entries_after(count.length - 1))
    return history._replace(
        log=log,
        books=swapped(history.books),
        uncalled=swapped(history.uncalled),
        unheard=swapped(history.unheard),
        guessed=swapped(history.guessed),
        claimed=swapped(history.claimed),
        places=tuple((new if book is old and new else book, place) for book, place in history.places),
    )


def denied(history: History, scene: Scene, clue: NotLaid) -> History:
    seat, rank, cards = scene.players.index(clue.player), scene.rank_index(clue.rank), history.cards
    theirs = [book for book in history.uncalled if book.player == clue.player]
    if (book := next((each for each in reversed(theirs) if each.rank == clue.rank), None)) is None:
        return history
    cards = cards.with_uncalled_books(seat, len(theirs) - 1)
    if rank is not None:
        has_fewer = (cards.spreads.books[:, seat] < sum(each.rank == clue.rank for each in theirs)).astype(float)
        cards = cards.allowing(rank, has_fewer, scene.slip)[0].weighed_in(rank, has_fewer)
    return with_book_changed(history, book, None)._replace(cards=cards).times(scene.slip)


def with_nothing_seen(history: History) -> History:
    """A camera that has been seeing the books has had time to see any other."""
    cards = history.cards
    likelihood = np.tile(UNSEEN ** cards.spreads.books.sum(axis=1), (len(cards.odds), 1))
    likelihood[list(history.unseen)] = 1.0
    odds, cards = float(np.prod((cards.odds * likelihood).sum(axis=1))), cards.weighed(likelihood)
    unseen = frozenset(map(int, np.flatnonzero(cards.uncalled_books.sum(axis=1) > SUPPOSED)))
    return history._replace(cards=cards, unseen=unseen).times(odds)


def with_silent_books(history: History, scene: Scene) -> History:
    """Its uncalled books, brought into line with what the cards now show."""
    if history.stage is Stage.SORTING:
        return history
    for seat, player in enumerate(scene.players):
        odds = history.cards.uncalled_books[:, seat].copy()
        theirs = [book for book in history.uncalled if book.player == player]
        is_one_too_many = odds.sum() < len(theirs) - SUPPOSED
        for book in theirs:
            if (rank := scene.rank_index(book.rank)) is None:
                continue
            if odds[rank] < DOUBTED and is_among(book, history.unheard):
                # It may still have been there, with another rank.
                history = with_book_changed(
                    history, book, None if book.late or is_one_too_many else replace(book, rank=None)
                )
            odds[rank] -= 1
        unnamed = [book for book in history.uncalled if book.player == player and book.rank is None]
        supposed = [book for book in unnamed if is_among(book, history.unheard)]
        if supposed and odds.sum() < len(unnamed) - (1 - DOUBTED):
            history = with_book_changed(history, supposed[-1], None)
            continue
        for likely in map(int, np.flatnonzero(odds > SUPPOSED)):
            if not unnamed:
                history = history.supposing_a_book(Book(player, scene.deck[likely], late=True))
            elif odds[likely] > NAMED:
                history = with_book_changed(history, old := unnamed.pop(), replace(old, rank=scene.deck[likely]))
    return history
