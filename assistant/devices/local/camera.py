"""Keeps a camera watching whichever game is being played."""

from collections import Counter
from pathlib import Path

import cv2

from assistant.activities.table_game import Hosting
from assistant.devices.device import Device
from assistant.devices.events import Deliver, Glimpsed, News, Sighted, Told
from assistant.game.sightings import Glimpse, Sighting
from assistant.referee.referee import Referee
from assistant.seeing.health import Notice
from assistant.seeing.held import HeldCardWatcher
from assistant.seeing.reader import resized
from assistant.seeing.sources import parse_source
from assistant.seeing.watcher import Watcher

VIEW_WIDTH = 640


class TableCamera(Device):
    def __init__(self, camera: str, deliver: Deliver, *, reads_held_cards: bool = False) -> None:
        """If it reads held cards it reports nothing else, so that no part of a hand can be taken for a book."""
        self._source, self._reads_held_cards = parse_source(camera), reads_held_cards
        self._deliver = deliver
        self.video = self._source if isinstance(self._source, Path) else None
        self._watcher: Watcher | HeldCardWatcher | None = None
        self._referee: Referee | None = None
        self._laid: Counter[str] = Counter()
        self._has_ended = False

    def keeps_it_going(self, *, is_done: bool) -> bool:
        return bool(self.video and self._watcher) and not (self._has_ended or is_done)

    def _report(self, seen: Sighting | Glimpse | Notice) -> None:
        if seen is Notice.ENDED:
            self._has_ended = True
        elif isinstance(seen, Notice):
            is_the_hands = seen is Notice.LOST and self._reads_held_cards
            self._deliver(Told("camera", News.HELD_CAMERA_LOST if is_the_hands else News(f"camera_{seen}")))
        else:
            self._deliver(Glimpsed("camera", seen) if isinstance(seen, Glimpse) else Sighted("camera", [seen]))

    def follow(self, host: Hosting) -> None:
        """A new game is watched afresh, but a video just plays on."""
        referee = host.referee
        if self._reads_held_cards:
            if self._watcher is None:
                self._watcher = HeldCardWatcher(self._source, self._report)
                self._watcher.start()
            return
        if referee is None:
            return
        if referee is not self._referee and not (self.video and self._watcher):
            self.close()
            self._watcher = Watcher(self._source, referee.state.rules.book_size, self._report)
            self._watcher.start()
        before, self._referee = self._laid, referee
        self._laid = Counter(book.rank for book in referee.state.books if book.rank)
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
