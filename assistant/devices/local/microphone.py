"""A live microphone, as a stream of utterances."""

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import soxr

from assistant.devices.events import News
from assistant.devices.local.sound_devices import chosen_or_usual, close_stream, open_stream, rescan
from assistant.errors import GofishError
from assistant.hearing.audio import RATE, Clip, Samples
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.listener import Listener
from assistant.hearing.mixdown import Mixdown
from assistant.hearing.voice_detection import Segmenter

BLOCK_SECONDS = 0.02
LOST_AFTER_SECONDS, POLL_SECONDS = 3.0, 0.1
# Where permission is missing, macOS gives exact zeros and no error.
SILENT_AFTER_SECONDS = 20.0
# A noise floor is a long run with no block of zeros, and in it a longer lull than a noise gate stays open for.
FLOOR_SECONDS, LULL_SECONDS, LULL_LEVEL = 10.0, 3.0, 0.01
LONGEST_STEP_SECONDS = 1.0


class MuteDetector:
    """A noise gate or a virtual sound card gives zeros between utterances, so they count only after a noise floor."""

    def __init__(self, now: float) -> None:
        self._then, self._zeros_seconds, self._run_seconds, self._lull_seconds = now, 0.0, 0.0, 0.0
        self._has_had_a_lull = self._has_a_floor = False
        self._awaits_first_sound = True

    def has_just_noticed(self, block: Samples, end: float) -> bool:
        # A gap between blocks is neither sound nor silence.
        seconds, self._then = min(end - self._then, LONGEST_STEP_SECONDS), end
        if block.any():
            self._awaits_first_sound, self._zeros_seconds = False, 0.0
            self._run_seconds += seconds
            self._lull_seconds = self._lull_seconds + seconds if block.std() < LULL_LEVEL else 0.0
            self._has_had_a_lull |= self._lull_seconds > LULL_SECONDS
            self._has_a_floor |= self._has_had_a_lull and self._run_seconds > FLOOR_SECONDS
            return False
        self._run_seconds, self._lull_seconds, self._has_had_a_lull = 0.0, 0.0, False
        self._zeros_seconds += seconds
        if (self._awaits_first_sound or self._has_a_floor) and self._zeros_seconds > SILENT_AFTER_SECONDS:
            self._awaits_first_sound = self._has_a_floor = False
            return True
        return False


class Microphone:
    """Clips carry times on the `time.monotonic` clock."""

    def __init__(
        self, name: str, gate: EchoGate, deliver: Callable[[Clip | News], None], listener: Listener | None = None
    ) -> None:
        self.name, self._gate, self._deliver = name, gate, deliver
        self._blocks: queue.SimpleQueue[tuple[float, Samples]] = queue.SimpleQueue()
        self._listener = listener or Listener(Segmenter())
        self._segmenter = self._listener.segmenter
        self._closing = threading.Event()
        self._stream: Any = None
        self.is_hearing_speech = self.has_fallen_back = False
        self.last_speech = self._segmenter.last_speech
        self._open()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    @property
    def level_db(self) -> float:
        return self._segmenter.level_db

    def reconnect(self) -> None:
        self.has_fallen_back = False
        close_stream(self._stream)

    def close(self) -> None:
        self._closing.set()
        self._blocks.put((time.monotonic(), np.zeros(1, np.float32)))
        self._thread.join()
        close_stream(self._stream)
        # soxr prints a page of warnings if a resampler is still alive when Python ends.
        del self._resampler

    def _open(self) -> None:
        name = chosen_or_usual(self.name, "input")
        self._stream = open_stream(name, "input", BLOCK_SECONDS, latency="low", callback=self._capture)
        self.has_fallen_back = name != self.name
        self._rate = round(self._stream.samplerate)
        self._mixdown = Mixdown(self._rate, self._stream.channels)
        self._resampler = soxr.ResampleStream(self._rate, RATE, 1, dtype="float32", quality="MQ")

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
            self._take(block := self._mixdown.mixed(block), end)
            if mute.has_just_noticed(block, end):
                self._deliver(News.MICROPHONE_SILENT)

    def _take(self, block: Samples, end: float) -> None:
        samples = self._resampler.resample_chunk(block)
        is_admitted = self._gate.admits(block, end - len(block) / self._rate, end)
        for clip in self._listener.feed(samples, is_echo_due=not is_admitted):
            offset = end - self._segmenter.seconds
            self._deliver(
                replace(clip, start_seconds=clip.start_seconds + offset, end_seconds=clip.end_seconds + offset)
            )
        # Only now, so that the referee never sees a quiet table with an utterance still on its way.
        self.is_hearing_speech, self.last_speech = self._listener.is_hearing_speech, self._segmenter.last_speech

    def _reopen(self, *, say_so: bool) -> None:
        self.is_hearing_speech = False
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
