"""What the camera can report. Whether it is a book, and whose, is for the referee to decide."""

from dataclasses import dataclass
from typing import Literal

Place = tuple[float, float]
# A rank, and a suit if the card has one.
Face = tuple[str, str | None]
# A jack in France and a queen in the Netherlands. It stands for the rank until that is settled.
UNSETTLED = "V"
# A part of a fan, or beyond the edge of the picture.
Side = Literal["left", "middle", "right", "outside"]


@dataclass(frozen=True)
class Sighting:
    """A group of face-up cards of one rank that has newly settled in view, or has gained cards."""

    rank: str
    # How many physical cards of it can be read. A squared-up pile shows one.
    cards: int
    # Where it lies, in picture widths from the top left. None if it is held up, or there is only a photo.
    place: Place | None = None


@dataclass(frozen=True)
class Glimpse:
    """One card that is held up to the camera, or a `fan` of them, or else a `hint` about why none can be read."""

    rank: str | None = None
    suit: str | None = None
    hint: str = "not_sure"
    # A live camera gives hints whether or not anyone is trying to show it a card.
    is_live: bool = False
    # From left to right.
    fan: tuple[Face, ...] = ()
    # Something in the fan is like a card and can't be read, and where one is likeliest to be hidden.
    has_a_doubt: bool = False
    hidden: Side | None = None
