"""The referee's short sounds, made from sine waves and noise."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import soxr
from numpy.typing import NDArray

RATE = 22_050
NOTE_SECONDS = 0.07
GAP_SECONDS = 0.08
LEVEL = 0.3
# Those that carry a meaning for someone who can't see have one tune each. The rest take turns.
_TUNES_HERTZ: dict[str, tuple[tuple[int, ...], ...]] = {
    "heard": ((880,),),
    "your_turn": ((587, 0, 880, 880),),
    "not_understood": ((311, 0, 233),),
    "book": ((660, 880, 1100), (523, 659, 784, 1047), (784, 659, 784, 1047), (587, 740, 880, 1175)),
    "win": (
        (523, 659, 784, 1047, 784, 1047),
        (392, 523, 659, 784, 0, 659, 784, 784),
        (587, 587, 740, 880, 0, 880, 1175, 1175),
    ),
}
# Each variant is higher than the last by this ratio, and they come round after this many.
PITCH_STEP, VARIANTS = 1.12, 5

Wave = NDArray[np.float64]


class Audio(NamedTuple):
    samples: NDArray[np.float32]
    rate: int

    def at(self, rate: int) -> NDArray[np.float32]:
        return self.samples if rate == self.rate else np.asarray(soxr.resample(self.samples, self.rate, rate))

    def at_pitch(self, times: float) -> "Audio":
        """Played faster or slower, which gives any system's one voice a cartoon's range."""
        return Audio(self.samples, round(self.rate * times))

    def at_volume(self, volume: float) -> "Audio":
        """Above one, the peaks are rounded off so that they don't crackle."""
        louder = self.samples * np.float32(volume)
        return Audio(np.tanh(louder) if volume > 1 else louder, self.rate)


NOTHING = Audio(np.zeros(0, np.float32), RATE)


def chime(name: str, variant: int = 0) -> Audio:
    if name in _EFFECTS:
        wave = _EFFECTS[name](PITCH_STEP ** (2 * variant % VARIANTS), np.random.default_rng(variant % VARIANTS))
    else:
        tunes = _TUNES_HERTZ[name]
        wave = np.concatenate([_glide(hertz, hertz, NOTE_SECONDS) for hertz in tunes[variant % len(tunes)]])
    return Audio((LEVEL * wave / max(1, np.abs(wave).max())).astype(np.float32), RATE)


def one_after_another(parts: Sequence[Audio]) -> Audio:
    gap = np.zeros(round(GAP_SECONDS * RATE), np.float32)
    return Audio(np.concatenate([piece for part in parts for piece in (gap, part.at(RATE))][1:]), RATE)


def _glide(from_hertz: float, to_hertz: float, seconds: float) -> Wave:
    hertz = np.linspace(from_hertz, to_hertz, round(seconds * RATE))
    return np.asarray(np.sin(2 * np.pi * np.cumsum(hertz) / RATE) * np.hanning(len(hertz)))


def _splash(pitch: float, chance: np.random.Generator) -> Wave:
    """A burst of spray, and then bubbles, whose pitch rises as they shrink."""
    count = round(0.28 * RATE)
    spray = np.convolve(chance.normal(0, 0.6, count), np.ones(4) / 4, "same")
    wave = spray * np.exp(-np.arange(count) / (0.06 * RATE)) * np.minimum(1, np.arange(count) / (0.005 * RATE))
    for start in chance.integers(0, round(0.21 * RATE), 4):
        hertz = pitch * chance.uniform(350, 700)
        bubble = 0.5 * _glide(hertz, 1.8 * hertz, 0.06)
        wave[start : start + len(bubble)] += bubble
    return np.asarray(wave)


def _catch(pitch: float, _: np.random.Generator) -> Wave:
    """A reel clicking in, and the fish popping out."""
    clicks = [np.pad(0.6 * _glide(1800, 1800, 0.008), (0, round(0.022 * RATE))) for _ in range(3)]
    return np.concatenate([*clicks, _glide(380 * pitch, 950 * pitch, 0.12)])


_EFFECTS: dict[str, Callable[[float, np.random.Generator], Wave]] = {"splash": _splash, "catch": _catch}
