"""Real people's recordings, parted by speaker into those to train on, to set thresholds with, and to report on."""

import csv
import json
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from pocketsphinx import Decoder

from assistant.hearing.audio import RATE, Samples
from assistant.hearing.sound_files import read_recording
from assistant.hearing.voice_detection import LEAD_IN_SECONDS, speech_in
from assistant.storage.home import model_cache
from simulation.rig import SPEECH

FOLDER = SPEECH.with_name("training")
# One in so many of the speakers who may be trained on is kept for the thresholds.
TUNING_ONE_IN = 5
OLDEST_CHILD = 15
_FRAME, _FADE = RATE // 100, RATE // 200
Use = Literal["train", "tuning", "held-out"]


class Recording(NamedTuple):
    file: str
    text: str
    speaker: str
    # Zero if it isn't known.
    age: int
    use: Use

    @property
    def is_a_child(self) -> bool:
        return 0 < self.age <= OLDEST_CHILD

    def sound(self) -> Samples:
        return read_recording(FOLDER / self.file)


class Word(NamedTuple):
    text: str
    samples: Samples
    # How far the sound falls at whichever edge runs more into its neighbour, in decibels.
    dip: float


@cache
def _recordings() -> list[Recording]:
    with (FOLDER / "manifest.csv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest))
    by_age = sorted({(int(row["age"] or 0), row["speaker"]) for row in rows if row["use"] == "train"})
    uses: dict[str, Use] = {name: "train" if at % TUNING_ONE_IN else "tuning" for at, (_, name) in enumerate(by_age)}
    return [
        Recording(row["file"], row["text"], row["speaker"], int(row["age"] or 0), uses.get(row["speaker"], "held-out"))
        for row in rows
    ]


def recordings(use: Use) -> list[Recording]:
    return [each for each in _recordings() if each.use == use]


def use_of(speaker: str) -> Use:
    """Anyone who isn't in this folder has never been trained or tuned on."""
    return next((each.use for each in _recordings() if each.speaker == speaker), "held-out")


def speech_of(recording: Recording) -> Samples:
    """Without the silence at either end."""
    sound, margin = recording.sound(), round((LEAD_IN_SECONDS - 0.1) * RATE)
    return next((each[margin:-margin] for each in speech_in(sound)), sound)


def words_in(recording: Recording) -> Iterator[Word]:
    """Cut out by forced alignment. A recording that can't be aligned has none."""
    sound = recording.sound()
    power = np.square(sound[: len(sound) // _FRAME * _FRAME]).reshape(-1, _FRAME).mean(axis=1)
    decibels, fade = 10 * np.log10(power + 1e-12), np.linspace(0, 1, _FADE, dtype=np.float32)
    for text, first, last in _alignment(recording, sound):
        # The aligner may be a few frames out, so each cut is moved to the quietest frame near it.
        start, end = (max(at - 3, 0) + int(decibels[max(at - 3, 0) : at + 4].argmin()) for at in (first, last))
        if end - start > 10:
            samples = sound[start * _FRAME : (end + 1) * _FRAME].copy()
            samples[:_FADE] *= fade
            samples[-_FADE:] *= fade[::-1]
            yield Word(text, samples, float(decibels[start:end].max() - max(decibels[start], decibels[end])))


def _alignment(recording: Recording, sound: Samples) -> list[tuple[str, int, int]]:
    kept = model_cache() / "benchmark-alignments" / f"{recording.file.replace('/', '-')}.json"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(list(_aligned(recording.text, sound))), encoding="utf-8")
    return [tuple(each) for each in json.loads(kept.read_bytes())]


def _aligned(text: str, sound: Samples) -> Iterator[tuple[str, int, int]]:
    decoder = aligner()
    if not all(map(decoder.lookup_word, text.split())):
        return
    decoder.set_align_text(text)
    decoder.start_utt()
    decoder.process_raw((sound * 16000 / np.abs(sound).max()).astype("<i2").tobytes(), full_utt=True)
    decoder.end_utt()
    for each in decoder.seg() if decoder.hyp() else ():
        if (word := each.word.partition("(")[0]) in text.split():
            yield word, each.start_frame, min(each.end_frame, len(sound) // _FRAME - 1)


@cache
def aligner() -> Decoder:
    return Decoder(lm=None, loglevel="FATAL", bestpath=False)
