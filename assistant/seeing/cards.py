"""A card as the camera sees it."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from assistant.game.rules import JOKER

# Rows by columns by blue, green and red, one byte each.
Image = NDArray[Any]
Point = tuple[float, float]
Box = tuple[int, int, int, int]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
# In the order of the classifier's outputs, which end with "some other glyph" and "no index".
GLYPHS = (*RANKS, "B", "D", "V", "R", "H", "1", "E", JOKER)
SUITS = ("clubs", "diamonds", "hearts", "spades")


@dataclass(frozen=True)
class Corner:
    """Where one corner index is: the centres of its rank and of the pip under it, in pixels."""

    rank_at: Point
    pip_at: Point

    @cached_property
    def size(self) -> float:
        return math.dist(self.rank_at, self.pip_at)

    @cached_property
    def down(self) -> Point:
        """The unit vector from rank to pip, which runs along the card's long side."""
        size = max(self.size, 1e-6)
        return (self.pip_at[0] - self.rank_at[0]) / size, (self.pip_at[1] - self.rank_at[1]) / size

    def offset_to(self, point: Point) -> Point:
        """How far a point is to the right of the rank and below it, as the index reads, in index sizes."""
        (down_x, down_y), size = self.down, max(self.size, 1e-6)
        x, y = point[0] - self.rank_at[0], point[1] - self.rank_at[1]
        return (x * down_y - y * down_x) / size, (x * down_x + y * down_y) / size

    def alignment(self, other: "Corner") -> float:
        """1 if the two read the same way up, and -1 if one is upside down."""
        return self.down[0] * other.down[0] + self.down[1] * other.down[1]


@dataclass(frozen=True)
class Card:
    """One physical card, however many of its corners show."""

    rank: str
    # A joker and a picture have none.
    suit: str | None
    # Left, top, right and bottom of its clearest corner index, or of the whole of a picture card.
    box: Box
    confidence: float
    # Every index read on it, the clearest first.
    corners: tuple[Corner, ...]


class Mark(NamedTuple):
    """Something that may be one corner of a card."""

    corner: Corner
    # Probabilities in the order of the reader's ranks, and of SUITS if it has one.
    ranks: Image
    suits: Image | None
    # How surely it is a card's corner at all.
    weight: float
    is_a_card: float


class Reader(Protocol):
    """Of ordinary indices, or of one learnt deck."""

    @property
    def ranks(self) -> tuple[str, ...]: ...

    def read(self, image: Image) -> list[Card]:
        """One entry for each physical card, from left to right."""

    def marks(self, image: Image) -> list[Mark]:
        """However doubtful they are."""


def complete_ranks(cards: Iterable[Card]) -> list[str]:
    """The ranks of which all four cards show."""
    counts = Counter(card.rank for card in cards)
    return [rank for rank in dict.fromkeys((*RANKS, *counts)) if counts[rank] >= len(SUITS)]
