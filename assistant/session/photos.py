"""Photos named in a transcript, each seen as if the camera had settled on it."""

from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.game.sightings import Glimpse, Sighting

if TYPE_CHECKING:
    from assistant.seeing.cards import Image
    from assistant.seeing.reader import CardReader


class Photos:
    """OpenCV is imported only once a file is named, so that a game without one starts sooner."""

    def __init__(self) -> None:
        self._in_view: Counter[Sighting] = Counter()

    @cached_property
    def _reader(self) -> "CardReader":
        from assistant.seeing.reader import CardReader

        return CardReader()

    def glimpse_in(self, path: Path) -> Glimpse | None:
        """The card that is held up in it. None if the file isn't a picture."""
        from assistant.seeing.held import HeldCardReader

        return None if (picture := _picture(path)) is None else HeldCardReader(self._reader).read(picture)[0]

    def sightings_in(self, path: Path, book_size: int) -> list[Sighting] | None:
        """What wasn't there in the photo before. None if the file isn't a picture."""
        from assistant.seeing import tracker

        if (picture := _picture(path)) is None:
            return None
        height, width = picture.shape[:2]
        before = self._in_view
        self._in_view = Counter(tracker.sightings_in_photo(self._reader.read(picture), (width, height), book_size))
        return list((self._in_view - before).elements())


def _picture(path: Path) -> "Image | None":
    from assistant.seeing import pictures

    is_a_picture = path.suffix.lower() in pictures.SUFFIXES or pictures.is_picture(path)
    return pictures.load_picture(path) if is_a_picture else None
