"""Where the cards probably are, given one history. It is the deduction, with odds in place of proof.

Each rank has exact odds over its spreads. The ranks are tied together only by how many cards each seat has, and by
how many have left the stock. Those sizes are tracked as a mean and a variance, and the ranks are tilted to agree.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from assistant.game.events import Book
from assistant.game.state import State
from assistant.referee.beliefs.spreads import Floats, Flow, Ints, Spreads, spreads_for

# No spread is ever quite ruled out, so that odds can always be divided by their sum.
TINY = 1e-12
# The least variance of any size, and the most that one move may tilt the ranks, in nats for each card.
LEAST_VARIANCE, MOST_TILT = 0.02, 1.0


@dataclass(frozen=True, eq=False)
class CardOdds:
    spreads: Spreads
    # odds[rank, spread]
    odds: Floats
    # Cards of each rank that aren't in a book that has been called by name.
    in_play: Ints
    # For each column of `spreads.sizes`.
    sizes: Floats
    variances: Floats

    @classmethod
    def of(cls, state: State, uncalled: Sequence[Book] = ()) -> "CardOdds":
        """From what the bookkeeping is sure of."""
        rules, seats = state.rules, range(len(state.players))
        spreads = spreads_for(len(seats), rules.book_size)
        known = np.min([layout.held for layout in state.layouts], axis=0)
        in_play, books = np.array([state.in_play(rank) for rank in rules.deck]), np.zeros(len(seats))
        for book in uncalled:
            books[state.seat(book.player)] += 1
            if book.rank:
                known[state.seat(book.player), rules.deck.index(book.rank)] += rules.book_size
                in_play[rules.deck.index(book.rank)] += rules.book_size
        known[:, known.sum(axis=0) > in_play] = 0
        low, high = np.array([state.hand_before_drawing(player) for player in state.players], float).T
        least, most = (
            pick(layout.stock_bounds[end] for layout in state.layouts) for end, pick in enumerate((min, max))
        )
        dealt_out = max(0.0, in_play.sum() - (least + most) / 2)
        spare = (dealt_out - rules.book_size * books.sum() - low.sum()) / max(1.0, (high - low).sum())
        counts = low + (high - low) * min(max(spare, 0.0), 1.0) + rules.book_size * books
        room = np.append(counts - known.sum(axis=1), (least + most) / 2).clip(0.01)
        odds = np.array([spreads.at_random(cards, held, room) for cards, held in zip(in_play, known.T, strict=True)])
        variances = np.array([*((high - low) ** 2 / 12), *[math.inf] * len(seats), (most - least) ** 2 / 12])
        return cls(spreads, odds, in_play, np.array([*counts, *books, dealt_out]), variances).reconciled()

    @property
    def stock(self) -> float:
        return max(0.0, float(self.in_play.sum() - self.sizes[-1]))

    @cached_property
    def holding(self) -> Floats:
        """holding[rank, seat]: the odds that it has any in its hand."""
        return self.odds @ self.spreads.holds

    @cached_property
    def uncalled_books(self) -> Floats:
        """uncalled_books[rank, seat]: how many it can be expected to have."""
        return self.odds @ self.spreads.books

    def hand(self, seat: int) -> float:
        return max(0.0, float(self.sizes[seat] - self.spreads.book_size * self.sizes[self.spreads.seats + seat]))

    def hand_variance(self, seat: int) -> float:
        return float(self.variances[seat] + self.spreads.book_size**2 * self.variances[self.spreads.seats + seat])

    def odds_of_an_empty_hand(self, seat: int) -> float:
        if (by_ranks := float(np.prod(1 - self.holding[:, seat]))) < 1e-3:
            return by_ranks
        return self._odds_of_none(self.spreads.in_hand[:, seat], by_ranks, self.hand(seat), self.hand_variance(seat))

    @cached_property
    def odds_of_an_empty_stock(self) -> float:
        if self.stock > 1 + 4 * math.sqrt(self.variances[-1]):
            return 0.0
        by_ranks = float(np.prod((self.odds * (self._in_the_stock == 0)).sum(axis=1)))
        return self._odds_of_none(self.spreads.dealt_out, by_ranks, self.stock, float(self.variances[-1]))

    def _odds_of_none(self, counts: Ints, by_ranks: float, mean: float, variance: float) -> float:
        """The ranks' own odds count for more, the less is known of the size apart from them."""
        means = self.odds @ counts
        by_ranks_variance = float((self.odds @ counts**2).sum() - means @ means)
        share = min(1.0, (variance + LEAST_VARIANCE) / (by_ranks_variance + LEAST_VARIANCE))
        return share * by_ranks + (1 - share) * odds_below(0.5, mean, variance)

    @cached_property
    def _in_the_stock(self) -> Ints:
        return (self.in_play[:, None] - self.spreads.dealt_out).clip(0)

    def weighed(self, likelihood: Floats) -> "CardOdds":
        """By the odds of something for each spread, in all ranks alike or in each."""
        return self._with(_normalised(self.odds * (likelihood + TINY)))

    def weighed_in(self, rank: int, likelihood: Floats) -> "CardOdds":
        odds = self.odds.copy()
        odds[rank] = _normalised(odds[rank] * (likelihood + TINY))
        return self._with(odds)

    def allowing(self, rank: int, likelihood: Floats, slip: float) -> tuple["CardOdds", float]:
        """If something was nearly impossible, all that was known of its rank may be wrong. Also gives those odds."""
        if (honest := float(self.odds[rank] @ likelihood)) > 10 * slip * float(likelihood.max()):
            return self, 0.0
        room = np.append(self.sizes[: self.spreads.seats], self.stock).clip(0) + 0.2
        afresh = slip * self.spreads.at_random(self.in_play[rank], [0] * self.spreads.seats, room)
        odds, by_a_slip = self.odds.copy(), float(afresh @ likelihood) + TINY
        odds[rank] = (odds[rank] + afresh) / (1 + slip)
        return self._with(odds), by_a_slip / (by_a_slip + honest)

    def with_size(self, column: int, size: float, variance: float = 0.0) -> "CardOdds":
        sizes, variances = self.sizes.copy(), self.variances.copy()
        sizes[column], variances[column] = size, variance
        return replace(self, sizes=sizes, variances=variances)

    def with_hand(self, seat: int, count: int) -> "CardOdds":
        counted = self.with_size(seat, count + self.spreads.book_size * self.sizes[self.spreads.seats + seat])
        return counted if count else counted.weighed(1 - self.spreads.holds[:, seat])

    def with_stock(self, count: int) -> "CardOdds":
        counted = self.with_size(-1, float(self.in_play.sum() - count))
        return counted if count else counted.weighed((self._in_the_stock == 0).astype(float))

    def with_uncalled_books(self, seat: int, count: int) -> "CardOdds":
        return self.with_size(self.spreads.seats + seat, count)

    def draw(self, seat: int, odds_of_a_card: float) -> "Gain":
        flow = self.spreads.draw(seat)
        drawn = self.odds * np.minimum(1.0, self._in_the_stock / max(1.0, self.stock))
        weights = drawn[:, flow.source]
        odds_of_a_card *= (total := float(weights.sum())) > 1e-6
        others = _normalised(self.odds - (1 - 1e-6) * drawn)
        return Gain(self, flow, slice(None), weights * (odds_of_a_card / (total + TINY)), others, 1 - odds_of_a_card)

    def refilled(self, seat: int, count: int) -> "CardOdds":
        """With the draw into an empty hand, as far as that is likely."""
        if (is_due := self.odds_of_an_empty_hand(seat) * (1 - self.odds_of_an_empty_stock)) < 0.02:
            return self
        draw = self.draw(seat, is_due)
        weights = draw.weights * (1 - self.spreads.holds[draw.flow.source, seat] + TINY)
        cards = draw._replace(weights=weights * (is_due / (weights.sum() + TINY))).made()
        # Only the smallest hands grow, so the size is surer than it was.
        variance = max(0.0, cards.variances[seat] - 2 * is_due * self.hand(seat))
        cards = cards.with_size(seat, cards.sizes[seat], variance)
        for _ in range(count - 1):
            cards = cards.draw(seat, is_due * (1 - cards.odds_of_an_empty_stock)).made()
        return cards

    def laid(self, seat: int, rank: int, size: int) -> "CardOdds":
        flow, in_play = self.spreads.lay(seat, size), self.in_play.copy()
        weights = self.odds[rank, flow.source] + TINY * (self.spreads.dealt_out[flow.source] <= in_play[rank])
        in_play[rank] -= size
        return replace(Gain(self, flow, slice(rank, rank + 1), weights[None]).made(), in_play=in_play)

    def reconciled(self) -> "CardOdds":
        """Whichever is surer of each size, the ranks or the count, moves the other towards it."""
        columns = self.spreads.sizes
        means = self.odds @ columns
        covariance = (columns.T * self.odds.sum(axis=0)) @ columns - means.T @ means
        by_ranks = np.maximum(covariance.diagonal(), 0.0)
        variances, total = np.minimum(self.variances, by_ranks), means.sum(axis=0)
        gap = (self.sizes - total) * (1 - (variances + LEAST_VARIANCE) / (by_ranks + LEAST_VARIANCE))
        tilt = np.linalg.solve(covariance + 2 * LEAST_VARIANCE * np.eye(len(gap)), gap)
        tilts = columns @ tilt
        tilts *= min(1.0, 4 * MOST_TILT / (float(np.ptp(tilts)) + TINY))
        return CardOdds(self.spreads, _normalised(self.odds * np.exp(tilts)), self.in_play, total + gap, variances)

    def mixed_with(self, other: "CardOdds", share: float) -> "CardOdds":
        """For two histories that have become one. `share` is the other's."""
        gap = other.sizes - self.sizes
        variances = (1 - share) * (self.variances + share * gap**2) + share * other.variances
        odds = self.odds + share * (other.odds - self.odds)
        return CardOdds(self.spreads, odds, self.in_play, self.sizes + share * gap, variances)

    def _with(self, odds: Floats) -> "CardOdds":
        return CardOdds(self.spreads, odds, self.in_play, self.sizes, self.variances)


class Gain(NamedTuple):
    """Cards on their way to a hand. It stays apart from the rest until it is known whether they made a book."""

    before: CardOdds
    flow: Flow
    ranks: slice
    # weights[rank, way]. They add up to the odds of all that it has been narrowed to.
    weights: Floats
    # The odds of each of those ranks, if it was another that moved.
    others: Floats | None = None
    # The odds that nothing moves.
    idle: float = 0.0

    @property
    def odds(self) -> float:
        return float(self.weights.sum()) + self.idle

    @property
    def odds_of_a_book(self) -> float:
        return float(self.weights.sum(axis=0) @ self.flow.makes_a_book) / (self.odds + TINY)

    def likeliest_rank(self) -> tuple[int, float]:
        by_rank = self.weights.sum(axis=1)
        best = int(by_rank.argmax())
        return (self.ranks.start or 0) + best, float(by_rank[best]) / (self.odds + TINY)

    def where(self, likelihood: Floats, idle: float = 0.0) -> "Gain":
        return Gain(self.before, self.flow, self.ranks, self.weights * likelihood, self.others, self.idle * idle)

    def of_rank(self, rank: int) -> "Gain":
        return self.where((np.arange(len(self.before.odds))[self.ranks] == rank)[:, None].astype(float))

    def made(self) -> CardOdds:
        before, flow, total = self.before, self.flow, self.odds
        if total < TINY**2:
            return before
        weights, odds = self.weights / total, before.odds.copy()
        ranks, spreads = len(weights), odds.shape[1]
        places = (flow.result + spreads * np.arange(ranks)[:, None]).ravel()
        moved = np.bincount(places, weights.ravel(), ranks * spreads).reshape(ranks, spreads)
        others, idle = odds[self.ranks] if self.others is None else self.others, self.idle / total
        odds[self.ranks] = (
            moved + (1 - idle - moved.sum(axis=1, keepdims=True)).clip(0) * others + idle * odds[self.ranks]
        )
        ways = weights.sum(axis=0)
        growth = ways @ flow.growth
        variances = before.variances + np.maximum(ways @ flow.growth**2 - growth**2, 0.0)
        return CardOdds(before.spreads, odds, before.in_play, before.sizes + growth, variances)


def odds_below(limit: float, mean: float, variance: float) -> float:
    return 0.5 * math.erfc((mean - limit) / math.sqrt(2 * (variance + LEAST_VARIANCE)))


def _normalised(odds: Floats) -> Floats:
    normalised: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return normalised
