"""What the camera can report. Whether it is a book, and whose, is for the referee to decide."""

from dataclasses import dataclass

Place = tuple[float, float]


@dataclass(frozen=True)
class Sighting:
    """A group of face-up cards of one rank that has newly settled in view, or has gained cards."""

    rank: str
    # How many physical cards of it can be read. A squared-up pile shows one.
    cards: int
    # Where it lies, in picture widths from the top left. None if it is held up, or there is only a photo.
    place: Place | None = None
