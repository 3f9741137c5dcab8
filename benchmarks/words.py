"""Real people saying single words, real chatter and household noise, each heard as `gofish hear` would."""

import csv
import random
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from assistant.hearing.sound_files import read_recording
from assistant.messages.observations import Listening
from benchmarks.table.clips import Case, outcome
from benchmarks.table.recognisers import OURS
from simulation.players.wordings import SINGULAR
from simulation.rig import SPEECH

_RANK_OF = {word: rank for rank, word in SINGULAR.items()}


class Group(NamedTuple):
    listening: Listening
    includes: Callable[[dict[str, str]], bool]


GROUPS = {
    "adults' ranks": Group("rank", lambda row: row["text"] in _RANK_OF and row["age_group"] != "child"),
    "children's ranks": Group("rank", lambda row: row["text"] in _RANK_OF and row["age_group"] == "child"),
    "yes and no": Group("yes_no", lambda row: row["text"] in ("yes", "no")),
    "chatter, rank expected": Group("rank", lambda row: row["kind"] == "chatter"),
    "chatter, answer expected": Group("reply", lambda row: row["kind"] == "chatter"),
    "chatter, any move": Group("move", lambda row: row["kind"] == "chatter"),
    "noise, rank expected": Group("rank", lambda row: row["kind"] == "noise"),
    "noise, answer expected": Group("reply", lambda row: row["kind"] == "noise"),
    "noise, any move": Group("move", lambda row: row["kind"] == "noise"),
}
CHATTER_AND_NOISE = [name for name in GROUPS if name.startswith(("chatter", "noise"))]


def cases(*names: str) -> list[Case]:
    with (SPEECH / "manifest.csv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest))
    return [_case(row, GROUPS[name].listening) for name in names for row in filter(GROUPS[name].includes, rows)]


def outcomes(name: str, sample: int | None = None) -> Counter[str]:
    chosen = random.Random(0).sample(cases(name), sample) if sample else cases(name)
    return Counter(outcome(case, OURS) for case in chosen)


def _case(row: dict[str, str], listening: Listening) -> Case:
    text = row["text"]
    truth = {"intent": "rank", "rank": _RANK_OF[text]} if text in _RANK_OF else {"intent": text}
    sound = partial(read_recording, SPEECH / row["file"])
    return Case(sound, text, listening, truth if row["kind"] == "word" else None, row["speaker"])
