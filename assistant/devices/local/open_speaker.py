"""A speaker that stays open, so that a reply starts and stops at once, and its echo always takes the same time."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.devices.local.sound_devices import (
    chosen_or_usual,
    close_stream,
    find_device,
    in_use,
    open_stream,
    portaudio,
    rescan,
)
from assistant.errors import GofishError
from assistant.speaking.sounds import Audio

# A shorter buffer would run dry while the recogniser has the processor.
BUFFER_SECONDS, BLOCK_SECONDS = 0.08, 0.02
STALLED_SECONDS = 3.0


class OpenSpeaker:
    def __init__(
        self,
        name: str,
        volume: float,
        on_sound: Callable[[NDArray[np.float32], int], None],
        on_gap: Callable[[], None] = lambda: None,
    ) -> None:
        self.name, self._rate = name, find_device(chosen_or_usual(name, "output"), "output").rate
        self.has_fallen_back = False
        self._volume, self._on_sound, self._on_gap = volume, on_sound, on_gap
        self._samples: NDArray[np.float32] = np.zeros(0, np.float32)
        self._position, self._lock, self._done = 0, threading.Lock(), threading.Event()
        self._stream: Any = None
        self._opening, self._has_flowed = threading.RLock(), False
        # If it won't open, the first reply says why.
        with suppress(GofishError):
            self._open()

    def play(self, audio: Audio, on_start: Callable[[], None] = lambda: None) -> None:
        """Returns when the sound has ended, or been stopped."""
        with in_use():
            with self._opening:
                if not self._is_running:
                    self._open()
            samples = audio.at(self._rate) * np.float32(self._volume)
            with self._lock:
                self._done.clear()
                self._samples, self._position = samples, 0
                on_start()
            if not self._done.wait(len(samples) / self._rate + STALLED_SECONDS):
                self.close()
                raise GofishError("The speaker has stopped playing. Check that it's plugged in.")
            time.sleep(BUFFER_SECONDS)

    def keep_working(self, *, may_rescan: bool) -> bool:
        """Whether it has taken any sound since the last call. If it has stopped, it is opened again."""
        has_flowed, self._has_flowed = self._has_flowed, False
        try:
            with self._opening:
                if not (has_flowed and self._is_running):
                    self._open()
        except GofishError:
            if may_rescan:
                rescan()
        return has_flowed

    @property
    def _is_running(self) -> bool:
        with in_use(), suppress(portaudio().PortAudioError):
            return bool(self._stream and self._stream.active)
        return False

    def stop(self) -> float | None:
        """The share that had been played, or None if nothing was playing."""
        with self._lock:
            share = self._position / len(self._samples) if self._position < len(self._samples) else None
            self._samples = self._samples[:0]
        return share

    def close(self) -> None:
        self.stop()
        self._done.set()
        stream, self._stream, self.has_fallen_back = self._stream, None, False
        close_stream(stream)

    def _open(self) -> None:
        self.close()
        name = chosen_or_usual(self.name, "output")
        self._rate = find_device(name, "output").rate
        self._stream = open_stream(name, "output", BLOCK_SECONDS, latency=BUFFER_SECONDS, callback=self._fill)
        self.has_fallen_back = name != self.name

    def _fill(self, block: NDArray[np.float32], _frames: int, _times: Any, status: Any) -> None:
        self._has_flowed = True
        if status.output_underflow:
            self._on_gap()
        with self._lock:
            piece = self._samples[self._position : self._position + len(block)]
            self._position += len(piece)
            if len(piece) < len(block):
                self._done.set()
        block[: len(piece), 0], block[len(piece) :] = piece, 0
        self._on_sound(block[:, 0].copy(), self._rate)
