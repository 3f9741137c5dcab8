"""Real people saying single words, real chatter and household noise, each heard as `gofish hear` would."""

import csv
import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from assistant.hearing.audio import Samples
from assistant.hearing.sound_files import read_recording
from assistant.messages.observations import Listening
from benchmarks.table.clips import MARGIN_SECONDS, Case, outcome
from benchmarks.table.recognisers import OURS
from simulation.players.wordings import SINGULAR
from simulation.rig import SPEECH
from simulation.sound import people, rooms

_RANK_OF = {word: rank for rank, word in SINGULAR.items()}
_DIGITS = {"zero", "one", *_RANK_OF}
# A word that is cut from a string must fall this many decibels at both edges, as those that came cut already do.
LEAST_DIP, LEAST_DIP_FOR_TUNING = 15, 10
NOISY_DB = 5


class Clip(NamedTuple):
    kind: str
    text: str
    speaker: str
    is_a_child: bool
    sound: Callable[[], Samples]


class Group(NamedTuple):
    listening: Listening
    includes: Callable[[Clip], bool]


GROUPS = {
    "adults' ranks": Group("rank", lambda clip: clip.text in _RANK_OF and not clip.is_a_child),
    "children's ranks": Group("rank", lambda clip: clip.text in _RANK_OF and clip.is_a_child),
    "yes and no": Group("yes_no", lambda clip: clip.text in ("yes", "no")),
    "chatter, rank expected": Group("rank", lambda clip: clip.kind == "chatter"),
    "chatter, answer expected": Group("reply", lambda clip: clip.kind == "chatter"),
    "chatter, any move": Group("move", lambda clip: clip.kind == "chatter"),
    "noise, rank expected": Group("rank", lambda clip: clip.kind == "noise"),
    "noise, answer expected": Group("reply", lambda clip: clip.kind == "noise"),
    "noise, any move": Group("move", lambda clip: clip.kind == "noise"),
}
CHATTER_AND_NOISE = [name for name in GROUPS if name.startswith(("chatter", "noise"))]


@cache
def clips(use: people.Use) -> list[Clip]:
    return [*_listed(use), *_from_the_sentences(use)]


def _listed(use: people.Use) -> Iterator[Clip]:
    with (SPEECH / "manifest.csv").open(encoding="utf-8") as manifest:
        for row in csv.DictReader(manifest):
            path = SPEECH / row["file"]
            its_use = "tuning" if path.stem in rooms.TUNING.noises else people.use_of(row["speaker"])
            # These children's words are cut afresh below, and mustn't count twice.
            is_cut_again = row["kind"] == "word" and row["source"] == "speechocean762_cut"
            if its_use == use and not is_cut_again:
                is_a_child = row["age_group"] == "child"
                yield Clip(row["kind"], row["text"], row["speaker"], is_a_child, partial(read_recording, path))


def _from_the_sentences(use: people.Use) -> Iterator[Clip]:
    for recording in people.recordings(use):
        said, about = recording.text.split(), (recording.speaker, recording.is_a_child)
        if recording.text in ("yes", "no"):
            yield Clip("word", recording.text, *about, recording.sound)
        elif len(said) > 1 and (_DIGITS.issuperset(said) or (use == "tuning" and _RANK_OF.keys() & said)):
            for word in people.words_in(recording):
                if word.text in _RANK_OF and word.dip >= (LEAST_DIP_FOR_TUNING if use == "tuning" else LEAST_DIP):
                    yield Clip("word", word.text, *about, word.samples.copy)
        elif len(said) > 2 and int(recording.file[-8:-4]) % 3 == 0:
            yield Clip("chatter", recording.text, *about, recording.sound)


def cases(*names: str, use: people.Use = "held-out") -> list[Case]:
    groups = [GROUPS[name] for name in names]
    return [_case(clip, group.listening) for group in groups for clip in filter(group.includes, clips(use))]


def mixed(use: people.Use, of_children: bool) -> list[Case]:
    """Words among chatter. They are heard as recorded and in a room at 5 dB, since few clean ones leave any doubt."""
    groups = [GROUPS[name] for name in ("adults' ranks", "children's ranks", "yes and no", "chatter, rank expected")]
    theirs = [clip for clip in clips(use) if clip.is_a_child == of_children]
    clean = [_case(clip, group.listening) for group in groups for clip in filter(group.includes, theirs)]
    setting = rooms.HELD_OUT if use == "held-out" else rooms.TUNING
    return [*clean, *(case._replace(sound=partial(_in_a_room, case, setting, at)) for at, case in enumerate(clean))]


def _in_a_room(case: Case, setting: rooms.Setting, seed: int) -> Samples:
    room = rooms.Room(setting, seed, NOISY_DB)
    return np.concatenate([room.pause(MARGIN_SECONDS), room.carrying(case.sound()), room.pause(MARGIN_SECONDS)])


def outcomes(name: str, sample: int | None = None) -> Counter[str]:
    chosen = random.Random(0).sample(cases(name), sample) if sample else cases(name)
    return Counter(outcome(case, OURS) for case in chosen)


def _case(clip: Clip, listening: Listening) -> Case:
    truth = {"intent": "rank", "rank": _RANK_OF[clip.text]} if clip.text in _RANK_OF else {"intent": clip.text}
    return Case(clip.sound, clip.text, listening, truth if clip.kind == "word" else None, clip.speaker)
