"""Joins camera, reader and tracker: in the background for a game, or step by step through a video file."""

import queue
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cv2

from assistant.game.sightings import Sighting
from assistant.seeing import motion
from assistant.seeing.camera import Frame, Frames, video_frames
from assistant.seeing.cards import Card, Image
from assistant.seeing.eyes import Eyes, Glance
from assistant.seeing.health import Health, Notice
from assistant.seeing.tracker import HAND_MEMORY_SECONDS, PART_SECONDS, BookTracker
from assistant.systems import give_way

# The reader goes on for this long after the last movement, which is as long as the tracker may need.
SETTLING_SECONDS = HAND_MEMORY_SECONDS + PART_SECONDS + 0.5
# And it glances this often while resting, in case focus or light has crept.
GLANCE_SECONDS = 3.0


@dataclass(frozen=True)
class Look:
    """What came of one frame."""

    frame: Frame
    # None if the reader rested.
    cards: list[Card] | None
    sightings: list[Sighting] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    glance: Glance | None = None


class Lookout:
    """Reads frames while the scene is changing, and rests while it is still."""

    def __init__(self, book_size: int, eyes: Eyes | None = None) -> None:
        self.health, self._eyes = Health(), eyes or Eyes()
        self._read_at = self._changed_at = 0.0
        self._ranks: Counter[str] = Counter()
        self._cards: list[Card] = []
        self.start_afresh(book_size)

    def start_afresh(self, book_size: int) -> None:
        """For a new game. Any thread may call it."""
        self.tracker = BookTracker(book_size)
        self._last_read: Image | None = None

    def look(self, frame: Frame) -> Look:
        height, width = frame.picture.shape[:2]
        thumbnail = motion.thumbnail(frame.picture)
        notices = self.health.check(frame.seconds, thumbnail)
        eyes, last_read = self._eyes, self._last_read
        if eyes.wants == "a_card":
            return Look(frame, None, glance=eyes.glance(frame.picture, ()))
        movement = [] if last_read is None else motion.movement(last_read, thumbnail, width)
        if movement or last_read is None:
            self._changed_at = frame.seconds
        resting = frame.seconds - self._changed_at > SETTLING_SECONDS
        if resting and frame.seconds - self._read_at < GLANCE_SECONDS:
            glance = eyes.glance(frame.picture, self._cards) if eyes.wants == "the_books" else None
            return Look(frame, None, notices=notices, glance=glance)
        self._cards = cards = eyes.reader.read(frame.picture)
        ranks = Counter(card.rank for card in cards)
        if resting and ranks - self._ranks:
            self._changed_at = frame.seconds
        # A card at the edge of legibility comes and goes, and must wake the reader only once.
        self._ranks = ranks if movement else ranks | self._ranks
        self._last_read, self._read_at = thumbnail, frame.seconds
        sightings = self.tracker.observe(frame.seconds, cards, (width, height), movement)
        return Look(frame, cards, sightings, notices, eyes.glance(frame.picture, cards))


def looks_in_video(path: Path, book_size: int = 4, eyes: Eyes | None = None) -> Iterator[Look]:
    """As fast as they are taken, and with no threads."""
    return map(Lookout(book_size, eyes).look, video_frames(path))


class Watcher:
    """Watches a source in the background. `report` is called on the watcher's thread, so it should only enqueue."""

    def __init__(
        self,
        camera: Frames,
        lookout: Lookout,
        report: Callable[[Sighting | Notice], None],
        on_look: Callable[[Look], None] = lambda look: None,
    ) -> None:
        self._camera, self._on_look = camera, on_look
        self._lookout = lookout
        self._report = report
        self._to_forget: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self.newest: Frame | None = None

    def start(self) -> None:
        # OpenCV's pool of threads would compete with hearing, and spins while it waits.
        cv2.setNumThreads(1)
        self._camera.start()
        self._thread.start()

    def stop(self) -> None:
        """Nothing is reported once this has returned."""
        self._stopping.set()
        self._camera.stop()
        if self._thread.is_alive():
            self._thread.join()

    def forget(self, rank: str) -> None:
        """Lets an undone book be reported again, once it has been taken away and laid afresh."""
        self._to_forget.put(rank)

    def _run(self) -> None:
        # A reply waits for the ears, and a book stays on the table.
        give_way()
        while (arrival := self._camera.next()) is not Notice.ENDED:
            while not self._to_forget.empty():
                self._lookout.tracker.forget(self._to_forget.get())
            self.newest = arrival if isinstance(arrival, Frame) else None
            look = self._lookout.look(arrival) if isinstance(arrival, Frame) else None
            news: list[Sighting | Notice] = [*look.notices, *look.sightings] if look else [*self._lookout.health.lose()]
            for item in news:
                self._report(item)
            if look:
                self._on_look(look)
        if not self._stopping.is_set():
            self._report(Notice.ENDED)
