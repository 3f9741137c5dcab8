"""The referee's short sounds, made from sine waves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import soxr
from numpy.typing import NDArray

RATE = 22_050
NOTE_SECONDS = 0.07
GAP_SECONDS = 0.08
_NOTES_HERTZ = {"heard": (880,), "book": (660, 880, 1100), "win": (523, 659, 784, 1047, 784, 1047)}


class Audio(NamedTuple):
    samples: NDArray[np.float32]
    rate: int

    def at(self, rate: int) -> NDArray[np.float32]:
        return self.samples if rate == self.rate else np.asarray(soxr.resample(self.samples, self.rate, rate))


def chime(name: str) -> Audio:
    times = np.arange(round(NOTE_SECONDS * RATE)) / RATE
    notes = [np.sin(2 * np.pi * hertz * times) * np.hanning(len(times)) for hertz in _NOTES_HERTZ[name]]
    return Audio((0.3 * np.concatenate(notes)).astype(np.float32), RATE)


def one_after_another(parts: Sequence[Audio]) -> Audio:
    gap = np.zeros(round(GAP_SECONDS * RATE), np.float32)
    return Audio(np.concatenate([piece for part in parts for piece in (gap, part.at(RATE))][1:]), RATE)
