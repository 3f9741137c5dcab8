"""Keeps a camera watching the books of whichever game is being played, or the cards that are held up to it."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import cv2

from assistant.activities.table_game import Hosting
from assistant.devices.device import Device
from assistant.devices.events import Deliver, Glanced, Glimpsed, News, Sighted, Told
from assistant.game.sightings import Glimpse, Sighting
from assistant.referee.referee import Referee
from assistant.seeing.camera import Camera, Frame, Frames
from assistant.seeing.eyes import Eyes
from assistant.seeing.health import Notice
from assistant.seeing.held import HeldCardWatcher
from assistant.seeing.reader import resized
from assistant.seeing.sources import Source
from assistant.seeing.watcher import Look, Lookout, Watcher

VIEW_WIDTH = 640


class TableCamera(Device):
    """`source` is the laptop's own. A phone's takes its place while there is one."""

    def __init__(self, source: Source | None, eyes: Eyes, deliver: Deliver) -> None:
        self._source, self._eyes, self._deliver = source, eyes, deliver
        self._phone: tuple[Frames, Callable[[Look], None]] | None = None
        self._watcher: Watcher | None = None
        self._referee: Referee | None = None
        self._laid: Counter[str] = Counter()
        # A phone that comes back is where it was, so what it had seen in this game is no news.
        self._lookouts: dict[Frames, Lookout] = {}
        self._has_ended = False

    @property
    def has_a_picture(self) -> bool:
        return self._source is not None or self._phone is not None

    @property
    def has_the_laptops(self) -> bool:
        return self._source is not None

    def use_a_phone(self, frames: Frames, on_look: Callable[[Look], None]) -> None:
        self.close()
        self._phone = frames, on_look

    def use_the_laptop(self) -> None:
        self.close()
        self._phone = None

    def take_the_laptops(self, source: Source) -> None:
        self._source = source

    def give_up_the_laptops(self) -> Source | None:
        if not self._phone:
            self.close()
        source, self._source = self._source, None
        return source

    def keeps_it_going(self, *, is_done: bool) -> bool:
        return bool(self._is_a_video and self._watcher) and not (self._has_ended or is_done)

    def follow(self, host: Hosting) -> None:
        """A new game is watched afresh, but a video just plays on. A phone is watched before any game, for aiming."""
        referee = host.referee
        if referee and referee is not self._referee and not (self._is_a_video and self._referee):
            for lookout in self._lookouts.values():
                lookout.start_afresh(referee.state.rules.book_size)
        before, self._referee = self._laid, referee or self._referee
        if self._watcher is None and self._phone:
            self._watch(host, *self._phone)
        elif self._watcher is None and self._source is not None and (referee or self._eyes.wants):
            self._watch(host, Camera(self._source))
        if referee and self._watcher:
            self._laid = Counter(book.rank for book in referee.state.books if book.rank)
            for rank in before - self._laid:
                self._watcher.forget(rank)

    def newest_jpeg(self) -> bytes | None:
        """Any thread may call it."""
        return _jpeg(watcher.newest) if (watcher := self._watcher) else None

    def close(self) -> None:
        if self._watcher:
            self._watcher.stop()
        self._watcher = None

    @property
    def _is_a_video(self) -> bool:
        return isinstance(self._source, Path) and not self._phone

    def _watch(self, host: Hosting, frames: Frames, on_look: Callable[[Look], None] = lambda look: None) -> None:
        self._lookouts = {each: seen for each, seen in self._lookouts.items() if not isinstance(each, Camera)}
        if frames not in self._lookouts:
            self._lookouts[frames] = Lookout(host.rules.book_size, self._eyes)

        def pass_on(look: Look) -> None:
            on_look(look)
            if look.glance is not None:
                self._deliver(Glanced("camera", look.glance))

        self._watcher = Watcher(frames, self._lookouts[frames], self._report, pass_on)
        self._watcher.start()

    def _report(self, seen: Sighting | Notice) -> None:
        if seen is Notice.ENDED:
            self._has_ended = True
        elif self._referee:
            self._deliver(
                Told("camera", News(f"camera_{seen}")) if isinstance(seen, Notice) else Sighted("camera", [seen])
            )


class HandCamera(Device):
    """It reports only cards that are held up, so that no part of a hand can be taken for a book."""

    has_a_picture = True

    def __init__(self, frames: Frames, eyes: Eyes, deliver: Deliver, seat: str | None = None) -> None:
        # What a seat's camera sees is never said aloud, not even that it is a card of some deck.
        on_glance = None if seat else lambda glance: deliver(Glanced("camera", glance))
        self._watcher, self._deliver, self.seat = HeldCardWatcher(frames, eyes, self._report, on_glance), deliver, seat
        self._is_playing = False

    @classmethod
    def of_the_laptop(cls, source: Source, eyes: Eyes, deliver: Deliver) -> "HandCamera":
        camera = cls(Camera(source), eyes, deliver)
        camera._is_playing = isinstance(source, Path)
        return camera

    def start(self) -> None:
        self._watcher.start()

    def keeps_it_going(self, *, is_done: bool) -> bool:
        return self._is_playing and not is_done

    def newest_jpeg(self) -> bytes | None:
        """Only for a lesson, where nothing is private."""
        return _jpeg(self._watcher.newest)

    def close(self) -> None:
        self._watcher.stop()

    def _report(self, seen: Glimpse | Notice) -> None:
        if seen is Notice.ENDED:
            self._is_playing = False
        elif isinstance(seen, Notice):
            self._deliver(Told("camera", News.HELD_CAMERA_LOST if seen is Notice.LOST else News.CAMERA_BACK))
        else:
            self._deliver(Glimpsed("camera", seen, seat=self.seat))


def _jpeg(frame: Frame | None) -> bytes | None:
    if frame is None:
        return None
    height, width = frame.picture.shape[:2]
    small = resized(frame.picture, VIEW_WIDTH, max(1, height * VIEW_WIDTH // width))
    return cv2.imencode(".jpg", small)[1].tobytes()
