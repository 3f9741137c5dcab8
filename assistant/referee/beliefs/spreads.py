"""Every way that one rank's cards can be spread among the seats, and which spread each move leads to.

A spread is how many of the rank each seat has, in its hand or in books that haven't been called by name. The rest are
in the stock. Arrays here have one row for each spread.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.game.rules import CARDS_IN_A_RANK

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Spread = tuple[int, ...]
_LOG_FACTORIALS = np.array([math.lgamma(count + 1) for count in range(CARDS_IN_A_RANK + 1)])


class Flow(NamedTuple):
    """One entry for each way that a move can go."""

    source: Ints
    result: Ints
    # The seat that the cards came from, for a handover.
    giver: Ints
    cards: Ints
    makes_a_book: NDArray[np.bool_]
    # What it adds to each of the sizes.
    growth: Floats


class Spreads:
    def __init__(self, seats: int, book_size: int) -> None:
        self.seats, self.book_size = seats, book_size
        self._all = [each for each in product(range(CARDS_IN_A_RANK + 1), repeat=seats) if sum(each) <= CARDS_IN_A_RANK]
        self._index = {spread: at for at, spread in enumerate(self._all)}
        self.counts: Ints = np.array(self._all)
        self.books, self.in_hand = np.divmod(self.counts, book_size)
        self.dealt_out: Ints = self.counts.sum(axis=1)
        self.holds: Floats = (self.in_hand > 0).astype(float)
        # What a rank adds to each seat's cards, to each seat's uncalled books, and to all that have left the stock.
        self.sizes: Floats = np.column_stack([self.counts, self.books, self.dealt_out]).astype(float)
        self.draw, self.catch, self.lay = cache(self._draw), cache(self._catch), cache(self._lay)

    def at_random(self, in_play: int, known: Sequence[int], room: Floats) -> Floats:
        """The odds of each spread, if the cards that aren't `known` fall by the `room` in each hand and the stock."""
        unknown = np.column_stack([self.counts - np.array(known), in_play - self.dealt_out])
        is_possible = (unknown >= 0).all(axis=1)
        unknown = unknown.clip(0, CARDS_IN_A_RANK)
        odds: Floats = is_possible * np.exp(unknown @ np.log(room) - _LOG_FACTORIALS[unknown].sum(axis=1))
        return odds / float(odds.sum())

    def _draw(self, seat: int) -> Flow:
        return self._flow(seat, [seat], lambda spread, _: _moved(spread, seat, 1))

    def _catch(self, seat: int, *, only_one: bool) -> Flow:
        def caught(spread: Spread, giver: int) -> Spread | None:
            count = min(spread[giver] % self.book_size, 1 if only_one else CARDS_IN_A_RANK)
            return _moved(_moved(spread, giver, -count), seat, count) if count else None

        return self._flow(seat, [giver for giver in range(self.seats) if giver != seat], caught)

    def _lay(self, seat: int, size: int) -> Flow:
        return self._flow(seat, [seat], lambda spread, _: _moved(spread, seat, -size))

    def _flow(self, seat: int, givers: Sequence[int], after: Callable[[Spread, int], Spread | None]) -> Flow:
        ways = [
            (at, self._index[result], giver)
            for giver in givers
            for at, spread in enumerate(self._all)
            if (result := after(spread, giver)) is not None and result in self._index
        ]
        source, result_of, giver_of = np.array(ways).T.copy()
        count = self.counts[result_of, seat] - self.counts[source, seat]
        makes_a_book = self.books[result_of, seat] > self.books[source, seat]
        return Flow(source, result_of, giver_of, count, makes_a_book, self.sizes[result_of] - self.sizes[source])


def _moved(spread: Spread, seat: int, count: int) -> Spread:
    return (*spread[:seat], spread[seat] + count, *spread[seat + 1 :])


@cache
def spreads_for(seats: int, book_size: int) -> Spreads:
    return Spreads(seats, book_size)
