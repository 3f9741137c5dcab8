"""The laptop's own microphone."""

import queue
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from assistant.devices.events import News
from assistant.devices.local.sound_devices import chosen_or_usual, close_stream, open_stream, rescan
from assistant.errors import GofishError
from assistant.hearing.audio import Samples
from assistant.hearing.mixdown import Mixdown
from assistant.hearing.mute_detector import MuteDetector
from assistant.hearing.sound_stream import SoundStream

BLOCK_SECONDS = 0.02
LOST_AFTER_SECONDS, POLL_SECONDS = 3.0, 0.1


class Microphone:
    def __init__(self, name: str, sound: SoundStream, deliver: Callable[[News], None]) -> None:
        self.name, self._sound, self._deliver = name, sound, deliver
        self._blocks: queue.SimpleQueue[tuple[float, Samples]] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._stream: Any = None
        self.has_fallen_back = False
        self._open()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    @property
    def is_hearing_speech(self) -> bool:
        return self._sound.is_hearing_speech

    def reconnect(self) -> None:
        self.has_fallen_back = False
        close_stream(self._stream)

    def close(self) -> None:
        self._closing.set()
        self._blocks.put((time.monotonic(), np.zeros(1, np.float32)))
        self._thread.join()
        close_stream(self._stream)
        self._sound.close()

    def _open(self) -> None:
        name = chosen_or_usual(self.name, "input")
        self._stream = open_stream(name, "input", BLOCK_SECONDS, latency="low", callback=self._capture)
        self.has_fallen_back = name != self.name
        self._rate = round(self._stream.samplerate)
        self._mixdown = Mixdown(self._rate, self._stream.channels)

    def _capture(self, block: Samples, *_: Any) -> None:
        self._blocks.put((time.monotonic(), block.copy()))

    def _listen(self) -> None:
        # The waits are counted and not timed, so that a laptop's sleep isn't taken for a lost microphone.
        mute, is_lost, waits = MuteDetector(time.monotonic()), False, 0
        while not self._closing.is_set():
            try:
                end, block = self._blocks.get(timeout=POLL_SECONDS)
            except queue.Empty:
                waits += 1
                if waits % round(LOST_AFTER_SECONDS / POLL_SECONDS) == 0:
                    self._reopen(say_so=not is_lost)
                    is_lost = True
                elif self._stream.closed and waits % round(1 / POLL_SECONDS) == 1:
                    self._reopen(say_so=False)
                continue
            waits = 0
            if self._closing.is_set():
                return
            if is_lost:
                self._deliver(News.MICROPHONE_BACK)
                is_lost = False
            self._sound.take(block := self._mixdown.mixed(block), self._rate, end)
            if mute.has_just_noticed(block, end):
                self._deliver(News.MICROPHONE_SILENT)

    def _reopen(self, *, say_so: bool) -> None:
        self._sound.is_hearing_speech = False
        if say_so:
            self._deliver(News.MICROPHONE_LOST)
        close_stream(self._stream)
        # The next device may have other channels.
        while not self._blocks.empty():
            self._blocks.get()
        try:
            self._open()
        except GofishError:
            rescan()
