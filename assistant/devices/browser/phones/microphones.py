"""A phone's sound: unbroken if it is the table's, and only while a button is held if it is a seat's."""

import queue
import threading
import time
from collections.abc import Callable

import numpy as np
import soxr

from assistant.devices.browser.phones.phone import SentSound
from assistant.devices.browser.phones.rates import WINDOW_SECONDS, Flow
from assistant.hearing.audio import RATE, Samples
from assistant.hearing.mute_detector import MuteDetector
from assistant.hearing.sound_stream import SoundStream
from assistant.hearing.voice_detection import MAX_UTTERANCE_SECONDS

# With less of its sound than this getting through, a phone is too slow to be listened to.
LEAST_SHARE = 0.6
LET_GO_SECONDS = 1.5


class TableMicrophone:
    def __init__(self, sound: SoundStream) -> None:
        self.sound, self.flow, self.is_muted = sound, Flow(LEAST_SHARE * WINDOW_SECONDS), False
        self._mute = MuteDetector(time.monotonic())
        self._blocks: queue.SimpleQueue[tuple[SentSound, float] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._listen, name="phone's microphone", daemon=True)
        self._thread.start()

    def take(self, sent: SentSound) -> None:
        if len(sent.samples):
            self.flow.note(now := time.monotonic(), len(sent.samples) / sent.rate)
            self.is_muted = self._mute.has_just_noticed(sent.samples, now) or (self.is_muted and not sent.samples.any())
            self._blocks.put((sent, now))

    def close(self) -> None:
        self._blocks.put(None)
        self._thread.join()
        self.sound.close()

    def _listen(self) -> None:
        for sent, end in iter(self._blocks.get, None):
            self.sound.take(sent.samples, sent.rate, end)


class HeldToTalk:
    def __init__(self, on_hold: Callable[[], None], on_let_go: Callable[[Samples], None]) -> None:
        self._on_hold, self._on_let_go, self._lock = on_hold, on_let_go, threading.RLock()
        self._pieces: list[SentSound] = []
        self._began = self._latest = 0.0

    def take(self, sent: SentSound) -> None:
        with self._lock:
            self._latest = time.monotonic()
            if not self._pieces:
                self._began = self._latest
                self._on_hold()
            self._pieces.append(sent)
            if sent.is_the_last or self._latest - self._began > MAX_UTTERANCE_SECONDS:
                self.let_go()

    def let_go_if_quiet(self, now: float) -> None:
        """A phone that vanishes mustn't leave the referee waiting for it."""
        if now - self._latest > LET_GO_SECONDS:
            self.let_go()

    def let_go(self) -> None:
        with self._lock:
            if pieces := self._pieces:
                self._pieces, samples = [], np.concatenate([each.samples for each in pieces])
                self._on_let_go(np.asarray(soxr.resample(samples, pieces[0].rate, RATE)))
