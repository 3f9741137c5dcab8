"""Photos named in a transcript, each seen as if the camera had settled on it."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.game.sightings import Glimpse, Sighting

if TYPE_CHECKING:
    from assistant.seeing.cards import Image
    from assistant.seeing.eyes import Eyes, Glance


class Photos:
    """OpenCV is imported only once a file is named, so that a game without one starts sooner."""

    def __init__(self) -> None:
        self._in_view: Counter[Sighting] = Counter()

    def open(self, path: Path) -> "Image | None":
        """None if the file isn't a picture."""
        from assistant.seeing import pictures

        is_a_picture = path.suffix.lower() in pictures.SUFFIXES or pictures.is_picture(path)
        return pictures.load_picture(path) if is_a_picture else None

    def glimpse_in(self, photo: "Image", eyes: "Eyes") -> Glimpse:
        from assistant.seeing.held import HeldCardReader

        return HeldCardReader(eyes).read(photo)[0]

    def glances_at(self, photo: "Image", eyes: "Eyes") -> "list[Glance]":
        """A card that is being learnt is seen twice, as a camera must see it."""
        cards = eyes.reader.read(photo) if eyes.wants in ("the_books", "a_deck") else []
        glance = eyes.glance(photo, cards, is_a_photo=True)
        return [] if glance is None else [glance] * (2 if eyes.wants == "a_card" else 1)

    def sightings_in(self, photo: "Image", eyes: "Eyes", book_size: int) -> list[Sighting]:
        """What wasn't there in the photo before."""
        from assistant.seeing import tracker

        height, width = photo.shape[:2]
        before = self._in_view
        self._in_view = Counter(tracker.sightings_in_photo(eyes.reader.read(photo), (width, height), book_size))
        return list((self._in_view - before).elements())
