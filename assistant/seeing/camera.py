"""Frames from a source, five a second: live with only the newest kept, or from a file as fast as they are taken."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Self

import av
import numpy as np

from assistant import media
from assistant.errors import GofishError
from assistant.seeing.cards import Image
from assistant.seeing.health import Notice
from assistant.seeing.reader import resized
from assistant.seeing.sources import Feed, Source, Webcam, ask_permission

# A little under a fifth of a second, so that it takes every third frame at 15 a second and every sixth at 30.
FRAME_SECONDS = 0.19
RECONNECT_SECONDS = 1.0
# Some drivers wait for ever on a camera that was unplugged.
STALLED_SECONDS = 4.0
# Larger live frames are shrunk to this, which bounds the reader's time.
LONGEST_SIDE = 1280
# DirectShow doesn't wait for a frame as it steps, and would spin a core. No webcam is quicker than this.
LEAST_STEP_SECONDS = 1 / 70
# For a file that doesn't say.
USUAL_FRAME_RATE = 30.0


@dataclass(frozen=True)
class Frame:
    # Since the video began, or since the camera was started.
    seconds: float
    picture: Image


def video_frames(path: Path) -> Iterator[Frame]:
    """At the video's own size."""
    due, first, seconds = 0.0, None, 0.0
    with media.open_stream(path, "video") as stream:
        interval = 1 / float(stream.guessed_rate or USUAL_FRAME_RATE)
        for frame in (each for each in media.frames(stream) if isinstance(each, av.VideoFrame)):
            if first is None:
                first = frame.time or 0.0
            else:
                stamp = (frame.time or 0.0) - first
                seconds = stamp if stamp > seconds else seconds + interval
            if seconds >= due:
                due = seconds + FRAME_SECONDS
                # A phone stores its pictures as the sensor took them, with a note of which way was up.
                upright = np.rot90(frame.to_ndarray(format="bgr24"), round(frame.rotation / 90))
                yield Frame(seconds, np.ascontiguousarray(upright, np.uint8))
    if first is None:
        raise media.damaged(path, "video")


class Frames(Protocol):
    def start(self) -> None: ...
    def stop(self) -> None: ...
    def next(self) -> Frame | Notice:
        """Waits for a frame not yet taken. Gives LOST each time that none can be had, and ENDED when none will come."""


class Camera:
    """Drains a source on its own thread, and reconnects when it fails. A file plays at its real speed."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._newest: Frame | Notice | None = None
        self._arrived = threading.Condition()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._has_delivered = False

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        if isinstance(self._source, Webcam):
            ask_permission(self._source)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        with self._arrived:
            self._arrived.notify_all()
        if self._thread.is_alive():
            self._thread.join(STALLED_SECONDS + 1)

    def next(self) -> Frame | Notice:
        with self._arrived:
            # A camera may take long to open, so only one that has worked can stall.
            patience = STALLED_SECONDS if self._has_delivered else None
            self._arrived.wait_for(lambda: self._newest or self._stopping.is_set(), patience)
            newest, self._newest = self._newest, None
        return newest or (Notice.ENDED if self._stopping.is_set() else Notice.LOST)

    def _run(self) -> None:
        started = time.monotonic()
        if isinstance(self._source, Path):
            self._play(self._source, started)
            return
        while not self._stopping.is_set():
            with closing(Feed.of(self._source)) as feed:
                self._drain(feed, started)
            if not self._stopping.is_set():
                self._offer(Notice.LOST)
            self._stopping.wait(RECONNECT_SECONDS)

    def _drain(self, feed: Feed, started: float) -> None:
        """Until it stops giving pictures."""
        due = stepped = time.monotonic()
        while not self._stopping.is_set() and feed.step() and (now := time.monotonic()) < due + STALLED_SECONDS:
            if now >= due and (picture := feed.picture()) is not None:
                due = now + FRAME_SECONDS
                self._offer(shrunk(Frame(now - started, picture)))
            if isinstance(self._source, Webcam):
                self._stopping.wait(stepped + LEAST_STEP_SECONDS - time.monotonic())
                stepped = time.monotonic()

    def _play(self, path: Path, started: float) -> None:
        try:
            for frame in video_frames(path):
                if self._stopping.wait(started + frame.seconds - time.monotonic()):
                    return
                self._offer(shrunk(frame))
        except GofishError:
            self._offer(Notice.LOST)
        with self._arrived:
            self._stopping.set()
            self._arrived.notify_all()

    def _offer(self, newest: Frame | Notice) -> None:
        with self._arrived:
            self._newest, self._has_delivered = newest, True
            self._arrived.notify_all()


def shrunk(frame: Frame) -> Frame:
    height, width = frame.picture.shape[:2]
    scale = min(1, LONGEST_SIDE / max(height, width))
    return Frame(frame.seconds, resized(frame.picture, max(1, round(width * scale)), max(1, round(height * scale))))
