"""Keeps a camera watching whichever game is being played."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import cv2

from assistant.game.sightings import Glimpse, Sighting
from assistant.referee.referee import Referee
from assistant.seeing.health import Notice
from assistant.seeing.held import HeldCardWatcher
from assistant.seeing.reader import resized
from assistant.seeing.sources import parse_source
from assistant.seeing.watcher import Watcher

VIEW_WIDTH = 640


class Eyes:
    def __init__(self, camera: str, *, reads_held_cards: bool = False) -> None:
        """If it reads held cards it reports nothing else, so that no part of a hand can be taken for a book."""
        self._source, self._reads_held_cards = parse_source(camera), reads_held_cards
        self.video = self._source if isinstance(self._source, Path) else None
        self._watcher: Watcher | HeldCardWatcher | None = None
        self._referee: Referee | None = None
        self._laid: Counter[str] = Counter()
        self._has_ended = False

    @property
    def has_video_left(self) -> bool:
        return bool(self.video and self._watcher) and not self._has_ended

    def follow(self, referee: Referee | None, deliver: Callable[[Sighting | Glimpse | str], None]) -> None:
        """Trouble is delivered as the key of its reply. A new game is watched afresh, but a video just plays on."""

        def report(news: Sighting | Glimpse | Notice) -> None:
            if news is Notice.ENDED:
                self._has_ended = True
            elif news is Notice.LOST and self._reads_held_cards:
                deliver("held_camera_lost")
            else:
                deliver(f"camera_{news}" if isinstance(news, Notice) else news)

        if self._reads_held_cards:
            if self._watcher is None:
                self._watcher = HeldCardWatcher(self._source, report)
                self._watcher.start()
            return
        if referee is None:
            return
        if referee is not self._referee and not (self.video and self._watcher):
            self.close()
            self._watcher = Watcher(self._source, referee.state.rules.book_size, report)
            self._watcher.start()
        before, self._referee = self._laid, referee
        self._laid = Counter(book.rank for book in referee.state.books)
        if isinstance(self._watcher, Watcher):
            for rank in before - self._laid:
                self._watcher.forget(rank)

    def newest_jpeg(self) -> bytes | None:
        """Any thread may call it."""
        if not (frame := self._watcher.newest if self._watcher else None):
            return None
        height, width = frame.picture.shape[:2]
        small = resized(frame.picture, VIEW_WIDTH, max(1, height * VIEW_WIDTH // width))
        return cv2.imencode(".jpg", small)[1].tobytes()

    def close(self) -> None:
        if self._watcher:
            self._watcher.stop()
