"""The clean training clips: synthetic voices, real children and adults, and recordings from Debian."""

import gzip
import pickle
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soxr

from assistant.hearing.audio import RATE, Samples
from assistant.hearing.sound_files import read_recording
from assistant.messages.observations import Listening
from simulation.players.wordings import SINGULAR
from simulation.sound import people, voices
from training.speech import texts
from training.speech.texts import Line

CLIPS_IN_A_SHARD = 250
# None of these is among the benchmark's voices.
ESPEAK_ACCENTS = ("en-gb", "en-us", "en-gb-scotland", "en-gb-x-gbclan", "en-gb-x-gbcwmd", "en-029")
ESPEAK_VARIANTS = (
    "",
    "+m1",
    "+m2",
    "+m4",
    "+m7",
    "+f1",
    "+f3",
    "+f5",
    "+klatt",
    "+klatt2",
    "+Annie",
    "+linda",
    "+steph",
)
PIPER_ACCENTS = ("en-us", "en-us", "en-us", "en", "en-gb-scotland", "en-029")
MAX_SECONDS = 5.5
# There are few real rank words, so each is used this many times. A word must fall this many decibels at its edges.
RANK_TIMES, LEAST_DIP = 5, 8
_PROMPTS = Path("/usr/share/asterisk/sounds/en")


class Take(NamedTuple):
    line: Line
    samples: Samples
    is_real: bool = False


def make(folder: Path, shards: range) -> None:
    """Shards that are there already are kept, so that it can be stopped, or run in two halves at once."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in shards:
        if not (path := folder / f"{number}.pickle").exists():
            chance = random.Random(number)
            takes = (_recorded, _of_real_people, _synthetic_shard)[min(number, 2)](chance)
            kept = [(tuple(take.line), take.samples.astype(np.float16), take.is_real) for take in takes]
            path.with_suffix(".partial").write_bytes(pickle.dumps(kept))
            path.with_suffix(".partial").rename(path)


def load(folder: Path) -> list[Take]:
    kept = (each for path in sorted(folder.glob("*.pickle")) for each in pickle.loads(path.read_bytes()))
    return [Take(Line(*line), sound, is_real) for line, sound, is_real in kept if len(sound) < MAX_SECONDS * RATE]


def _synthetic_shard(chance: random.Random) -> Iterator[Take]:
    return (_synthetic(chance) for _ in range(CLIPS_IN_A_SHARD))


def _synthetic(chance: random.Random) -> Take:
    line = texts.line(chance)
    is_short = len(line.text.split()) <= 2
    said = texts.respelt(line.text, chance) if chance.random() < (0.25 if is_short else 0.08) else line.text
    said = said[:-1] + chance.choice(".!?," if is_short else ".!") if said.endswith(".") else said
    slowness, kind = chance.uniform(0.85, 1.6 if is_short else 1.2), chance.random()
    if kind < 0.45:
        samples = _piper(said, slowness, chance)
    elif kind < 0.78:
        name, hertz = chance.choice([("kal16", 110), ("awb", 125), ("awb", 125), ("slt", 190), ("slt", 190)])
        pitch = f"int_f0_target_mean={hertz * chance.uniform(0.75, 1.5)}"
        samples = voices.flite(said, name, slowness, "--setf", pitch, "--setf", f"int_f0_target_stddev={hertz * 0.2}")
    else:
        name = chance.choice(ESPEAK_ACCENTS) + chance.choice(ESPEAK_VARIANTS)
        samples = voices.espeak(said, name, slowness * 0.92, chance.randint(30, 85))
    return Take(line, _trimmed(samples))


def _piper(text: str, slowness: float, chance: random.Random) -> Samples:
    from piper import SynthesisConfig

    voice = voices.piper(voices.LJSPEECH)
    voice.config.espeak_voice = chance.choice(PIPER_ACCENTS)
    noise, wobble = chance.uniform(0.5, 1.0), chance.uniform(0.6, 1.1)
    chunks = list(
        voice.synthesize(text, SynthesisConfig(length_scale=slowness, noise_scale=noise, noise_w_scale=wobble))
    )
    return np.asarray(soxr.resample(np.concatenate([c.audio_float_array for c in chunks]), chunks[0].sample_rate, RATE))


def _recorded(chance: random.Random) -> Iterator[Take]:
    from G722 import G722

    with gzip.open("/usr/share/doc/asterisk-core-sounds-en/core-sounds-en.txt.gz", "rt", errors="ignore") as listing:
        scripts = dict(re.findall(r"^([\w/-]+): *([A-Za-z][A-Za-z',. ?]{2,})$", listing.read(), re.MULTILINE))
    scripts |= {f"digits/{rank}": word for rank, word in SINGULAR.items() if rank.isdigit()}
    for name, script in scripts.items():
        if (path := _PROMPTS / f"{name}.g722").exists() and not name.startswith(("letters", "silence")):
            samples = np.array(G722(RATE, 64000).decode(path.read_bytes()), np.float32) / np.float32(32768)
            is_a_rank = script in SINGULAR.values()
            for _ in range(8 if is_a_rank else 1):
                listening = "rank" if is_a_rank else chance.choice(texts.IN_PLAY)
                yield Take(Line(_as_a_sentence(script), listening, texts.table(chance)), _trimmed(samples), True)
    for path in sorted(Path("/usr/share/tuxpaint/stamps").rglob("*_desc.ogg")):
        if (script := path.with_name(path.name.replace("_desc.ogg", ".txt"))).exists():
            text = _as_a_sentence(script.read_text(errors="ignore").partition("\n")[0])
            yield Take(
                Line(text, chance.choice(texts.IN_PLAY), texts.table(chance)), _trimmed(read_recording(path)), True
            )


def _of_real_people(chance: random.Random) -> Iterator[Take]:
    def take(text: str, samples: Samples, *listenings: Listening) -> Take:
        text = re.sub(r"\bi\b", "I", text)
        return Take(Line(_as_a_sentence(text), chance.choice(listenings), texts.table(chance)), samples, True)

    answers: dict[str, tuple[Listening, ...]] = dict.fromkeys(SINGULAR.values(), ("rank", "rank", "rank", "move"))
    answers |= dict.fromkeys(("one", "two", "three"), ("rank", "rank", "reply", "count"))
    answers |= {"yes": ("yes_no", "reply"), "no": ("yes_no", "reply")}
    for recording in people.recordings("train"):
        said = recording.text.split()
        yield take(recording.text, people.speech_of(recording), *texts.IN_PLAY)
        if len(said) > 1 and (answers.keys() & said or chance.random() < 0.15):
            for word in (each for each in people.words_in(recording) if each.dip >= LEAST_DIP):
                times = RANK_TIMES if word.text in answers else len(word.samples) > 0.3 * RATE
                listenings = answers.get(word.text, ("rank", "reply", "move", "yes_no"))
                yield from (take(word.text, word.samples, *listenings) for _ in range(times))


def _as_a_sentence(text: str) -> str:
    text = text.strip(" .,!").replace("...", ",")
    return text[0].upper() + text[1:] + "." * (not text.endswith("?"))


def _trimmed(samples: Samples) -> Samples:
    (loud,) = np.nonzero(np.abs(samples) > 0.01 * np.abs(samples).max())
    return samples[max(0, loud[0] - 160) : loud[-1] + 320]
