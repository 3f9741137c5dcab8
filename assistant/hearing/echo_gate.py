"""Keeps the referee from hearing itself, by dropping what the microphone catches while its own sound is in the air."""

import threading
from collections import deque

import numpy as np

from assistant.hearing.audio import Samples

# A wireless speaker or a sound server can hold sound back, so the delay is measured afresh from each reply.
FIRST_DELAY_SECONDS = 0.25
MAX_DELAY_SECONDS = 1.5
RINGING_SECONDS = 0.2
FRAME_SECONDS = 0.02
MIN_MEASURED_SECONDS = 0.5
MIN_LIKENESS = 0.7


class EchoGate:
    """Times are on any one clock. The speaker's thread and the microphone's both call it."""

    def __init__(self) -> None:
        self.delay_seconds = FIRST_DELAY_SECONDS
        self._lock = threading.Lock()
        self._heard: deque[tuple[float, float]] = deque(maxlen=4096)
        self._played: Samples | None = None
        self._started = self._due_to_end = self._ended = -np.inf

    def playing(self, samples: Samples, rate: int, now: float) -> None:
        frame = round(rate * FRAME_SECONDS)
        with self._lock:
            self._played = np.sqrt(np.square(samples[: len(samples) // frame * frame]).reshape(-1, frame).mean(axis=1))
            self._started, self._due_to_end, self._ended = now, now + len(samples) / rate, np.inf

    def stopped(self, now: float) -> None:
        with self._lock:
            self._ended = now

    def cut_short(self, now: float) -> None:
        with self._lock:
            self._played, self._due_to_end = None, min(self._due_to_end, now)

    def admits(self, block: Samples, start: float, end: float) -> bool:
        with self._lock:
            self._heard.append(((start + end) / 2, float(np.sqrt(np.mean(np.square(block))))))
            if end <= self._started:
                return True
            if start >= self._opens_at and self._played is not None:
                self._measure_delay(self._played, start)
                self._played = None
            return start >= self._opens_at

    @property
    def _opens_at(self) -> float:
        return max(self._ended, self._due_to_end + self.delay_seconds) + RINGING_SECONDS

    def _measure_delay(self, played: Samples, now: float) -> None:
        """Slides the loudness of what was played along the loudness of what was heard."""
        if len(played) * FRAME_SECONDS < MIN_MEASURED_SECONDS:
            return
        times, levels = np.array(self._heard).T
        heard = np.interp(np.arange(self._started + FRAME_SECONDS / 2, now, FRAME_SECONDS), times, levels)
        likenesses = []
        for lag in range(min(round(MAX_DELAY_SECONDS / FRAME_SECONDS), len(heard) - round(0.3 / FRAME_SECONDS))):
            delayed = np.pad(played, (lag, len(heard)))[: len(heard)]
            likenesses.append(np.corrcoef(delayed, heard)[0, 1] if delayed.std() and heard.std() > 1e-7 else 0.0)
        if likenesses and max(likenesses) >= MIN_LIKENESS:
            self.delay_seconds = int(np.argmax(likenesses)) * FRAME_SECONDS
