"""Puts a clean clip in a made-up throat and a made-up room. No recording of the benchmark's is used."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soxr
from scipy.signal import fftconvolve, lfilter

from assistant.hearing.audio import RATE, Samples
from assistant.hearing.features import log_mel
from assistant.hearing.sound_files import read_recording
from simulation.sound.rooms import level
from training.speech.corpus import Take

BINS = 80
CROWDS, CROWD_SECONDS = 12, 20


class Scenes:
    def __init__(self, takes: Sequence[Take], seed: int) -> None:
        self._takes, self._chance = takes, np.random.default_rng(seed)
        effects = (path for path in Path("/usr/share/tuxpaint/stamps").rglob("*.ogg") if "_desc" not in path.name)
        self._effects = [read_recording(path) for path in sorted(effects) if not {"symbols", "people"} & {*path.parts}]
        self._crowds = [self._crowd() for _ in range(CROWDS)]

    def sound(self, take: Take | None) -> tuple[Samples, float]:
        """The scene, and how much to slow it so that a raised voice keeps its pace. With no take, it is just noise."""
        between = self._chance.uniform
        if take is None:
            length = round(between(0.7, 3) * RATE)
            return self.noise(length) if self._odds(0.6) else self.echoed(self._effect(length))[:length], 1.0
        raised = between(1.1, 1.42) if self._odds(0.15 if take.is_real else 0.45) else between(0.86, 1.1)
        speech = soxr.resample(np.asarray(take.samples, np.float32), RATE * raised, RATE, quality="LQ")
        slower = raised ** between(0.2, 1.0) * between(0.9, 1.12)
        if len(take.line.text.split()) == 1 and self._odds(0.5 if take.is_real else 0.3):
            return self._clipped(speech), slower * between(0.8, 1.3)
        lead, tail = round(between(0.1, 0.45) * RATE), round(between(0.05, 0.45) * RATE)
        padded = np.pad(speech, (lead, tail))
        echoed = self.echoed(padded)[: len(padded)] if self._odds(0.75) else padded
        decibels = between(30, 70) if self._odds(0.2) else between(2, 24)
        scene = echoed / level(echoed[lead:-tail]) + self.noise(len(padded)) * 10 ** (-decibels / 20)
        if self._odds(0.15):
            scene += self._talk(len(scene)) * 10 ** (-between(9, 20) / 20)
        if self._odds(0.08):
            scene = np.tanh(scene / between(1, 3))
        if self._odds(0.25):
            scene = np.pad(scene, (round(between(0, 0.3) * RATE), 0))
        return np.asarray(scene, np.float32), slower

    def features(self, sound: Samples, slower: float, frames: int) -> Samples:
        between = self._chance.uniform
        levelled = sound * np.float32(0.5 / max(np.abs(sound).max(), 1e-6))
        mel = log_mel(levelled, BINS, frames / slower / 100 + 0.03)
        floor = mel.max() - 2
        pace = np.cumsum(np.interp(np.arange(frames), np.linspace(0, frames, 8), between(0.85, 1.15, 8)))
        mel = _resampled(mel.T, (pace - pace[0]) * frames / pace[-1] / slower).T
        mel = _resampled(mel, np.arange(BINS) + self._curve(5, 1.3))
        colour = self._curve(7, 0.14)
        if self._odds(0.2):
            colour -= np.clip(np.arange(BINS) - between(55, 78), 0, 6) * between(0.03, 0.15)
        mel = np.where(mel > floor + 0.01, mel + colour[:, None], mel)
        if self._odds(0.4):
            first = self._chance.integers(BINS - 8)
            mel[first : first + self._chance.integers(2, 9)] = mel.mean(axis=0)
        return np.asarray(np.maximum(mel, mel.max() - 2), np.float32)

    def _clipped(self, speech: Samples) -> Samples:
        """A word whose edges are lost, or that has a scrap of its neighbour."""
        first, last = (round(len(speech) * max(0, self._chance.uniform(-0.08, most))) for most in (0.12, 0.2))
        scraps = [self._someone()[-self._chance.integers(200, 1200) - 1500 : -1500] * self._odds(0.25) for _ in "ab"]
        word = np.concatenate([scraps[0] * 0.5, speech[first : len(speech) - last] / level(speech), scraps[1] * 0.5])
        word = self.echoed(word)[: len(word)] if self._odds(0.5) else word
        word = word / level(word) + self.noise(len(word)) * 10 ** (-self._chance.uniform(12, 40) / 20)
        return np.pad(word, (round(0.35 * RATE), round(0.3 * RATE))).astype(np.float32)

    def echoed(self, sound: Samples) -> Samples:
        seconds = self._chance.uniform(0.15, 0.8)
        time = np.arange(round(seconds * RATE)) / RATE
        hiss = self._chance.standard_normal(len(time))
        tail = hiss * 10 ** (-4.5 * time / seconds) + lfilter([0.5], [1, -0.85], hiss) * 10 ** (-3 * time / seconds)
        tail[: self._chance.integers(30, 200)] = 0
        echoes = tail / np.linalg.norm(tail) * 10 ** (-self._chance.uniform(-4, 14) / 20)
        echoes[0] = 1
        return np.asarray(fftconvolve(sound, echoes.astype(np.float32)))

    def noise(self, length: int) -> Samples:
        noise = lfilter([1], [1, -self._chance.uniform(0, 0.99)], self._chance.standard_normal(length))
        noise /= level(noise)
        if self._odds(0.6):
            crowd = self._crowds[self._chance.integers(CROWDS)]
            start = self._chance.integers(len(crowd) - length)
            noise = crowd[start : start + length] + noise * self._chance.uniform(0, 0.4)
        if self._odds(0.3):
            noise = noise + self._effect(length) * self._chance.uniform(0.3, 2)
        return np.asarray(noise / level(noise), np.float32)

    def _talk(self, length: int) -> Samples:
        """One voice that goes on and on, as a television does."""
        talk = self.echoed(np.concatenate([self._someone() for _ in range(3)]))
        return np.resize(np.roll(talk, self._chance.integers(len(talk))), length) / level(talk)

    def _effect(self, length: int) -> Samples:
        effect = self._effects[self._chance.integers(len(self._effects))]
        return self._placed(effect / max(level(effect), 1e-6), length)

    def _crowd(self) -> Samples:
        length = CROWD_SECONDS * RATE
        talk = sum(self._placed(self._someone(), length) for _ in range(self._chance.integers(70, 250)))
        crowd = self.echoed(self.echoed(np.asarray(talk, np.float32)))[:length]
        return np.asarray(crowd / level(crowd), np.float32)

    def _someone(self) -> Samples:
        samples = np.asarray(self._takes[int(self._chance.integers(len(self._takes)))].samples, np.float32)
        return np.asarray(soxr.resample(samples / level(samples), RATE * self._chance.uniform(0.85, 1.3), RATE, "QQ"))

    def _placed(self, sound: Samples, length: int) -> Samples:
        start = self._chance.integers(len(sound) // 2, length + len(sound) // 2)
        return np.pad(sound, length)[length + len(sound) - start :][:length]

    def _curve(self, knots: int, spread: float) -> Samples:
        heights = self._chance.normal(0, spread * self._chance.random(), knots)
        return np.interp(np.arange(BINS), np.linspace(0, BINS, knots), heights).astype(np.float32)

    def _odds(self, share: float) -> bool:
        return bool(self._chance.random() < share)


def _resampled(rows: Samples, places: Samples) -> Samples:
    places = np.clip(places, 0, len(rows) - 1.001)
    below, share = places.astype(int), (places % 1)[:, None]
    return np.asarray(rows[below] * (1 - share) + rows[below + 1] * share, np.float32)
