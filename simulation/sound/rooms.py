"""Real rooms' echoes and real noises, for synthetic players to speak in."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.signal import fftconvolve

from assistant.hearing.audio import RATE, Samples
from assistant.hearing.sound_files import read_recording
from simulation.rig import SPEECH

SPEECH_LEVEL = 0.05


class Setting(NamedTuple):
    rooms: tuple[str, ...]
    noises: tuple[str, ...]


HELD_OUT = Setting(
    ("mit_livingroom",), ("restaurant_babble", "berklee_laughing_crowd", "restaurant_babble", "gsc_exercise_bike")
)
TUNING = Setting(("seminar_room", "mit_auditorium"), ("berklee_crowd2", "gsc_doing_the_dishes", "gsc_running_tap"))
BABBLE, TUNING_BABBLE = Setting(HELD_OUT.rooms, HELD_OUT.noises[:1]), Setting(TUNING.rooms[:1], TUNING.noises[:1])


class Room:
    """The noise runs on from one call to the next, as it would for a microphone left open."""

    def __init__(self, setting: Setting, seed: int, decibels: float = 15) -> None:
        """`decibels` is how far the noise is below the speech."""
        self._echoes = _recording("rooms", setting.rooms[seed // len(setting.noises) % len(setting.rooms)])
        noise = _recording("noise", setting.noises[seed % len(setting.noises)])
        self._noise = noise * np.float32(SPEECH_LEVEL / 10 ** (decibels / 20) / level(noise))
        self._position = int(np.random.default_rng(seed).integers(len(noise)))

    def pause(self, seconds: float) -> Samples:
        return self.with_noise(np.zeros(round(seconds * RATE), np.float32))

    def carrying(self, speech: Samples) -> Samples:
        return self.with_noise(self.echoed(speech))

    def echoed(self, speech: Samples) -> Samples:
        echoed = fftconvolve(speech, self._echoes)[: len(speech) + RATE // 4]
        return np.asarray(echoed * SPEECH_LEVEL / level(echoed[: len(speech)]), np.float32)

    def with_noise(self, samples: Samples) -> Samples:
        self._position += len(samples)
        noise = self._noise.take(np.arange(self._position - len(samples), self._position), mode="wrap")
        return np.asarray(samples + noise, np.float32)


def level(samples: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(samples))))


@cache
def _recording(folder: str, name: str) -> Samples:
    return read_recording(SPEECH / folder / f"{name}.flac")
