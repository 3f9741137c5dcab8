"""One way that the game may have gone: its log, where that leaves the turn and the cards, and its weight."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from assistant.game.events import Ask, Book, Event, GoFish
from assistant.game.fold import apply
from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.game.sightings import Place
from assistant.referee.beliefs.cards import CardOdds, Gain
from assistant.referee.beliefs.clues import Spoken
from assistant.referee.beliefs.habits import Habit, Habits
from assistant.referee.beliefs.spreads import Floats

# Two histories count as one once they agree on this many askers, and on every book.
ASKERS_COMPARED = 3
# Nobody is ever surely in, or surely out, once the stock is this low.
LOW_STOCK, LEAST_ODDS_OF_EITHER = 4, 0.004


def is_among(book: Book, books: Iterable[Book]) -> bool:
    """One player's two pairs of a rank are equal, but aren't the same."""
    return any(book is each for each in books)


class Stage(Enum):
    # The turn is on its way to `seat`, unless they are out.
    PASSING = auto()
    ASKING = auto()
    ANSWERING = auto()
    DRAWING = auto()
    # Cards have been caught, or drawn by luck, and may have made a book.
    SORTING = auto()


class Scene(NamedTuple):
    """What is the same for every history, while one clue is being explained."""

    rules: Rules
    deck: tuple[str, ...]
    players: tuple[str, ...]
    clue_number: int = 0
    # The table has said everything so far.
    is_narrated: bool = False
    # These multiply the odds of a move that was made in silence, and of one that was said and not caught.
    ease_of_missing: float = 1.0
    ease_of_losing: float = 1.0
    # The odds that something said of the cards is false, or that the referee's own reckoning is.
    slip: float = 0.0

    def odds_for(self, clue: Spoken, *, for_another: float = 0.0) -> Floats:
        """That each seat made the move. `for_another` is the odds that somebody else spoke of it."""
        if clue.player:
            return np.array([float(player == clue.player) for player in self.players])
        odds, for_the_rest = (dict(clue.voice), 0.0) if clue.voice else (dict(clue.sounds_like), 1.0)
        return np.array([max(odds.get(player, for_the_rest), for_another) for player in self.players])

    def rank_index(self, rank: str | None) -> int | None:
        return self.deck.index(rank) if rank in self.deck else None


class OpenAsk(NamedTuple):
    event: Ask
    rank: int | None
    # The odds that it was put to each seat.
    targets: Floats
    # The history as it was being made, in case it was misheard or is taken back.
    before: "History | None" = None


class History(NamedTuple):
    log: Log
    cards: CardOdds
    stage: Stage
    seat: int
    weight: float = 1.0
    # The latest ask, until the next.
    ask: OpenAsk | None = None
    # While drawing or sorting, who is next if nothing earns another ask.
    passes_to: int = 0
    gain: Gain | None = None
    # The table has said that it is this seat's turn, so they aren't out.
    named: int | None = None
    # The history as the refusal came, in case the cards are handed over after all.
    before_refusal: "History | None" = None
    # For each rank, who last asked for it and so is known to hold it.
    collectors: tuple[int | None, ...] = ()
    askers: tuple[int, ...] = ()
    # Seats that owe a turn, and those that have left.
    owed: tuple[int, ...] = ()
    gone: frozenset[int] = frozenset()
    books: tuple[Book, ...] = ()
    # Of those: the ones that nobody has called by name, that nothing was heard of, and whose owner is a pure guess.
    uncalled: tuple[Book, ...] = ()
    unheard: tuple[Book, ...] = ()
    guessed: tuple[Book, ...] = ()
    places: tuple[tuple[Book, Place], ...] = ()
    # Those whose owner the table has stated.
    claimed: tuple[Book, ...] = ()
    # Ranks with a book that the camera has missed, for which it has been weighed already.
    unseen: frozenset[int] = frozenset()
    habits: Habits = Habits()
    # It has a move that nobody was heard to make, or departs from the plain reading in some other way.
    has_skipped: bool = False
    # These are about the latest clue alone: the utterances that it supposes were lost, and the odds of a slip.
    lost: int = 0
    slip: float = 0.0
    has_ignored: bool = False
    was_plain: bool = False

    @classmethod
    def of(cls, log: Log, scene: Scene, habits: Habits, uncalled: Sequence[Book]) -> "History":
        """Taken up from the bookkeeping: at the deal, and after whatever only the table can know."""
        state, exchange = log.state, log.state.exchange
        uncalled = tuple(book for book in state.books if book.rank is None or is_among(book, uncalled))
        last = log.latest(lambda event: isinstance(event, Ask))
        layout, stage, ask, seat = state.layouts[0], Stage.PASSING, None, state.layouts[0].turn
        if exchange:
            event = exchange.ask
            targets = np.array([event.target in (each, None) and each != event.asker for each in state.players], float)
            ask = OpenAsk(event, state.rank_index(event.rank), targets / max(1.0, targets.sum()))
            refusal = log.latest(lambda each: isinstance(each, GoFish))
            if exchange.answer is None:
                stage, seat = Stage.ANSWERING, state.seat(event.asker)
            elif state.fisher and refusal and refusal.before and not (layout.begun or exchange.lucky or exchange.books):
                # The bookkeeping has counted the draw already.
                stage, seat, state = Stage.DRAWING, state.seat(event.asker), refusal.before.state
                for later in log.events_after(refusal.length):
                    state = apply(state, later)
        return cls(
            log,
            CardOdds.of(state, uncalled),
            stage,
            seat,
            ask=ask,
            passes_to=layout.turn,
            collectors=(None,) * len(scene.deck),
            askers=(state.seat(last.event.asker),) if last and isinstance(last.event, Ask) else (),
            owed=layout.owed,
            gone=layout.gone,
            books=log.state.books,
            uncalled=uncalled,
            habits=habits,
        )

    @property
    def identity(self) -> object:
        called = (book for book in self.books if not is_among(book, self.uncalled) or book.rank is None)
        owners = tuple(
            (book.player, book.rank) for book in called if not is_among(book, (*self.guessed, *self.unheard))
        )
        ask = self.ask.event if self.ask and self.stage is not Stage.PASSING else None
        is_open = (ask, self.passes_to, id(self.gain)) if ask else None
        return (
            self.stage,
            self.seat,
            is_open,
            self.askers,
            owners,
            self.cards.in_play.tobytes(),
            self.has_skipped,
            self.named,
        )

    @property
    def called_books(self) -> int:
        return len(self.books) - len(self.uncalled)

    def is_plain(self, scene: Scene) -> bool:
        return scene.is_narrated and not self.has_skipped

    def told(self, scene: Scene, *events: Event) -> "History":
        return self._replace(log=self.log.then(*events, clue=scene.clue_number))

    def supposing(self, *events: Event) -> "History":
        return self._replace(log=self.log.then(*events, is_unheard=True), has_skipped=True)

    def supposing_a_book(self, book: Book) -> "History":
        books, uncalled, unheard = ((*each, book) for each in (self.books, self.uncalled, self.unheard))
        return self.supposing(book)._replace(books=books, uncalled=uncalled, unheard=unheard)

    def showing(self, habit: Habit, ease: float = 1.0) -> "History":
        return self._replace(weight=self.weight * self.habits.rate(habit) * ease, habits=self.habits.after(habit, 1))

    def not_showing(self, habit: Habit) -> "History":
        return self._replace(weight=self.weight * (1 - self.habits.rate(habit)), habits=self.habits.after(habit, 0))

    def times(self, odds: float) -> "History":
        return self._replace(weight=self.weight * odds)

    def odds_of_being_out(self, seat: int) -> float:
        if seat in self.gone:
            return 1.0
        if self.cards.stock > LOW_STOCK or seat == self.named:
            return 0.0
        odds = (
            self.cards.odds_of_an_empty_stock
            and self.cards.odds_of_an_empty_stock * self.cards.odds_of_an_empty_hand(seat)
        )
        return min(max(odds, LEAST_ODDS_OF_EITHER), 1 - LEAST_ODDS_OF_EITHER)

    def next_askers(self, seat: int) -> Iterator[tuple[int, float, tuple[int, ...]]]:
        """Each seat that the turn may come to on its way from this one, the odds, and the turns then still owed."""
        seats, odds, owed = self.cards.spreads.seats, 1.0, self.owed
        is_under_way = self.askers[-1:] == (seat,) and self.passes_to == seat
        for step in range(seats * (1 + len(owed))):
            here = (seat + step) % seats
            if here in owed and (step or not is_under_way):
                owed = owed[: owed.index(here)] + owed[owed.index(here) + 1 :]
                continue
            is_out = self.odds_of_being_out(here)
            if is_out < 1:
                yield here, odds * (1 - is_out), owed
            if (odds := odds * is_out) < LEAST_ODDS_OF_EITHER**2:
                return

    def turn_odds(self) -> Floats:
        """That each seat is asking, or is next to."""
        odds = np.zeros(self.cards.spreads.seats)
        if self.stage in (Stage.ASKING, Stage.ANSWERING) or (
            self.stage is Stage.SORTING and self.passes_to == self.seat
        ):
            odds[self.seat] = 1.0
            return odds
        for seat, share, _ in self.next_askers(self.seat if self.stage is Stage.PASSING else self.passes_to):
            odds[seat] += share
        return odds / (float(odds.sum()) or 1.0)
