"""Sorts the cards in one picture into groups of one rank, and into fans."""

import itertools
import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assistant.seeing.cards import Card, Point

# Distances are in index sizes. An ordinary card is about 5.5 wide and 8 long.
GROUP_REACH = 10.0
FAN_REACH = 3.2
# The cosine of the widest angle between neighbours in a fan.
FAN_ALIGNMENT = 0.7


@dataclass(frozen=True)
class Group:
    """Cards of one rank that lie together."""

    cards: tuple[Card, ...]

    @property
    def rank(self) -> str:
        return self.cards[0].rank

    @property
    def suits(self) -> frozenset[str]:
        return frozenset(card.suit for card in self.cards if card.suit)

    @property
    def points(self) -> list[Point]:
        return [corner.rank_at for card in self.cards for corner in card.corners]

    @property
    def centre(self) -> Point:
        xs, ys = zip(*self.points, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    @property
    def index_size(self) -> float:
        return statistics.median(card.corners[0].size for card in self.cards)

    def distance_to(self, points: Sequence[Point]) -> float:
        """From the nearest of its indices to the nearest of the points, in index sizes."""
        return (
            min((math.dist(*pair) for pair in itertools.product(self.points, points)), default=math.inf)
            / self.index_size
        )

    def shift_from(self, earlier: "Group") -> float:
        """How far it has moved, in index sizes. The median overlooks a corner that was read only once."""
        return statistics.median_low(earlier.distance_to([point]) for point in self.points)


def groups_of(cards: Sequence[Card]) -> list[Group]:
    return [Group(tuple(linked)) for linked in _linked(cards, _lie_together)]


def fans_of(cards: Sequence[Card]) -> list[list[Card]]:
    """Runs of cards, of any ranks, that overlap with their indices side by side."""
    return _linked(cards, _are_fanned)


def _lie_together(one: Card, other: Card) -> bool:
    return one.rank == other.rank and Group((one,)).distance_to(Group((other,)).points) < GROUP_REACH


def _are_fanned(one: Card, other: Card) -> bool:
    return any(
        math.dist(first.rank_at, second.rank_at) < FAN_REACH * min(first.size, second.size)
        and first.alignment(second) > FAN_ALIGNMENT
        for first, second in itertools.product(one.corners, other.corners)
    )


def _linked(cards: Sequence[Card], touch: Callable[[Card, Card], bool]) -> list[list[Card]]:
    runs: list[list[Card]] = []
    for card in cards:
        touching = [run for run in runs if any(touch(card, other) for other in run)]
        runs = [run for run in runs if run not in touching] + [[*itertools.chain(*touching), card]]
    return runs
