"""Real people saying single words, real chatter and household noise, each heard as `gofish hear` would."""

import csv
import random
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from assistant.app.hear import hear_file
from assistant.game.rules import Rules
from assistant.language.intents import Context, Listening, Player
from benchmarks.rig import NAMES, SPEECH, whisper
from benchmarks.wordings import SINGULAR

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


def outcomes(name: str, sample: int | None = None) -> Counter[str]:
    """To act on chatter or noise at all is wrong."""
    group, tally = GROUPS[name], Counter[str]()
    with (SPEECH / "manifest.csv").open(encoding="utf-8") as manifest:
        rows = list(filter(group.includes, csv.DictReader(manifest)))
    context = Context(tuple(map(Player, NAMES[:3])), Rules(), group.listening)
    for row in random.Random(0).sample(rows, sample) if sample else rows:
        report = hear_file(whisper(), str(SPEECH / row["file"]), context)
        truth = (
            {"intent": "rank", "rank": _RANK_OF[row["text"]]} if row["text"] in _RANK_OF else {"intent": row["text"]}
        )
        if report["understood"]:
            tally["right" if report["understood"] == truth else "wrong"] += 1
        else:
            tally["asked" if "guess" in report else "silent"] += 1
    return tally


def main() -> None:
    for name in GROUPS:
        tally = outcomes(name)
        shares = (
            f"{kind} {tally[kind]} ({tally[kind] / tally.total():.1%})"
            for kind in ("right", "wrong", "asked", "silent")
        )
        print(f"{name} ({tally.total()}): {', '.join(shares)}", flush=True)


if __name__ == "__main__":
    main()
