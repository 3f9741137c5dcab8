"""Endless short excerpts of real people, each in a made-up room, with its own noise and tone."""

from collections import defaultdict

import numpy as np
import soxr

from assistant.hearing.audio import RATE, Samples
from assistant.hearing.features import log_mel
from assistant.hearing.voices.prints import BINS
from simulation.sound import people
from training.speech.corpus import Take
from training.speech.scenes import Scenes
from training.speech.texts import Line

# There are few speakers, so each is played at these speeds, and counts as another person at each.
SPEEDS = (0.8, 0.9, 1.0, 1.11, 1.24)
ROOMS_FOR_EACH, NOISES, NOISE_SECONDS = 2, 150, 4
FEWEST_RECORDINGS, SHORTEST_FRAMES = 4, 35


class Excerpts:
    """Echoes are added beforehand, and the rest to the spectrogram, which is many times quicker."""

    def __init__(self) -> None:
        self._chance, by_speaker = np.random.default_rng(0), defaultdict(list)
        for recording in people.recordings("train"):
            by_speaker[recording.speaker].append(people.speech_of(recording))
        line = Line("", "move", ())
        scenes = Scenes([Take(line, sound) for sounds in by_speaker.values() for sound in sounds], 0)
        self._noises = [_power(scenes.noise(NOISE_SECONDS * RATE)) for _ in range(NOISES)]
        self._people = [
            [
                _power(scenes.echoed(played)[: len(played) + RATE // 8] if self._chance.random() < 0.8 else played)
                for played in (soxr.resample(sound, RATE * speed, RATE) for sound in sounds)
                for _ in range(ROOMS_FOR_EACH)
            ]
            for sounds in by_speaker.values()
            if len(sounds) >= FEWEST_RECORDINGS
            for speed in SPEEDS
        ]
        self._shares = np.sqrt([len(each) for each in self._people])

    @property
    def people(self) -> int:
        return len(self._people)

    def batch(self, size: int, frames: int) -> tuple[Samples, list[int]]:
        speakers = self._chance.choice(self.people, size, p=self._shares / self._shares.sum())
        return np.stack([self._excerpt(each, frames) for each in speakers]), list(speakers)

    def _excerpt(self, speaker: int, frames: int) -> Samples:
        chance, length = self._chance, int(self._chance.integers(max(SHORTEST_FRAMES, frames - 70), frames + 1))
        speech = self._part(self._people[speaker], length)
        start = chance.integers(frames - speech.shape[1] + 1)
        power = self._part(self._noises, frames) * 10 ** (
            -chance.choice((chance.uniform(6, 25), 50), p=(0.8, 0.2)) / 10
        )
        power[:, start : start + speech.shape[1]] += speech
        if chance.random() < 0.1:
            other = self._part(self._people[chance.integers(self.people)], frames)
            power[:, : other.shape[1]] += other * 10 ** (-chance.uniform(10, 20) / 10)
        knots = chance.integers(4, 11)
        tone = np.interp(
            np.arange(BINS), np.linspace(0, BINS, knots), chance.normal(0, chance.uniform(0.1, 0.6), knots)
        )
        levels = np.log10(power + 1e-12) + tone[:, None]
        levels = np.maximum(levels, levels.max() - 8) / 4
        if chance.random() < 0.3:
            first = chance.integers(BINS - 8)
            levels[first : first + chance.integers(2, 9)] = levels.mean(axis=0)
        return np.asarray(levels, np.float32)

    def _part(self, choices: list[Samples], frames: int) -> Samples:
        whole = choices[self._chance.integers(len(choices))]
        return whole[:, self._chance.integers(max(1, whole.shape[1] - frames)) :][:, :frames]


def _power(sound: Samples) -> Samples:
    power = 10 ** (4 * log_mel(sound / np.abs(sound).max(), BINS, len(sound) / RATE))
    return np.asarray(power / power.mean(), np.float32)
