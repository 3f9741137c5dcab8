"""Sound as the ears take it: mono, 16 kHz, floating point."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
# The voice detector needs exactly this many samples at a time.
CHUNK = 512
CHUNK_SECONDS = CHUNK / RATE
_FRAME = RATE // 50

Samples = NDArray[np.float32]


@dataclass(frozen=True)
class Clip:
    samples: Samples
    start_seconds: float = 0.0
    end_seconds: float = 0.0
    # A live utterance is offered as a pause begins, again once it has held, and for the last time when it is over.
    stage: Literal["begun", "held", "over"] = "over"
    # The same for every offer of one utterance.
    number: int = 0
    # How many samples come before the pause.
    spoken_length: int = 0


def level_db(samples: Samples) -> float:
    return 10 * float(np.log10(samples @ samples / max(1, len(samples)) + 1e-12))


def loud_seconds(samples: Samples) -> float:
    """How long the sound is near its loudest and clear of its background: about how long the words take."""
    levels_db = _levels_db(samples)
    top = np.percentile(levels_db, 98)
    background = np.percentile(levels_db[levels_db > top - 80], 15)
    return float(np.sum(levels_db > min(top - 8, max(top - 20, background + 7))) * _FRAME / RATE)


def speaking_level_db(samples: Samples) -> float:
    """That of the loudest fifth of a second in all, so that neither a pause nor a knock changes it."""
    return float(np.sort(_levels_db(samples))[-10:].mean())


def _levels_db(samples: Samples) -> Samples:
    frames = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)
    return np.asarray(10 * np.log10(np.square(frames).mean(axis=1) + 1e-12))


def likeness(heard: Samples, played: Samples) -> float:
    """From 0 to 1: how well the loudest quarter second of what was heard matches any stretch of what was played."""
    # Differences stress the upper partials, which two voices of one pitch don't share.
    steps, width = np.diff(heard).astype(np.float64), min(len(heard) - 1, RATE // 4)
    if width <= 0 or not played.any():
        return 0.0
    part = steps[int(_energies(steps, width).argmax()) :][:width]
    source = np.pad(np.diff(played).astype(np.float64), width)
    size = 1 << (len(source) + width).bit_length()
    products = np.fft.irfft(np.fft.rfft(source, size) * np.fft.rfft(part, size).conj())[: len(source) - width + 1]
    energies = _energies(source, width)
    return float(np.max(np.abs(products) / np.sqrt(np.maximum(energies, energies.max() / 100) * (part @ part) + 1e-20)))


def _energies(samples: NDArray[np.float64], width: int) -> NDArray[np.float64]:
    totals = np.concatenate([[0.0], np.cumsum(np.square(samples))])
    return np.asarray(totals[width:] - totals[:-width])
