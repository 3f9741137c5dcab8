"""A phone's pictures as frames, with only the newest kept."""

import io
import threading
import time
from contextlib import suppress

import cv2
import numpy as np
import PIL.Image

from assistant.devices.browser.phones.rates import Flow
from assistant.seeing.camera import Frame, shrunk
from assistant.seeing.health import Notice

LEAST_FRAMES = 2


class PhoneCamera:
    def __init__(self) -> None:
        self.flow, self._arrived, self._is_on = Flow(LEAST_FRAMES), threading.Condition(), False
        self._newest: tuple[float, bytes] | None = None

    def take(self, jpeg: bytes) -> None:
        with self._arrived:
            self.flow.note(now := time.monotonic())
            self._newest = now, jpeg
            self._arrived.notify()

    def start(self) -> None:
        self._is_on = True

    def stop(self) -> None:
        with self._arrived:
            self._is_on, self._newest = False, None
            self._arrived.notify()

    def next(self) -> Frame | Notice:
        """It is never lost, since whoever asked for the pictures tells the table if they stop."""
        while True:
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest or not self._is_on)
                newest, self._newest = self._newest, None
            if newest is None:
                return Notice.ENDED
            with suppress(OSError), PIL.Image.open(io.BytesIO(newest[1]), formats=["JPEG"]) as picture:
                return shrunk(Frame(newest[0], cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)))
