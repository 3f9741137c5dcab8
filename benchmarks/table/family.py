"""Things that families say, from the files in wordings/, each with what it means."""

import random
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from assistant.app.report import Json
from assistant.language.intents import Listening
from benchmarks.dealer import RANKS
from benchmarks.wordings import PLURAL, SINGULAR

FOLDER = Path(__file__).with_name("wordings")
_COUNTS = {"give": None, "give_one": 1, "give_two": 2, "give_three": 3}


class Wording(NamedTuple):
    kind: str
    template: str

    @property
    def listening(self) -> Listening:
        return "reply" if self.kind in ("go_fish", "correct_rank", "correct_player", *_COUNTS) else "move"


class Filled(NamedTuple):
    text: str
    asked: str
    rank: str


def wordings(purpose: str) -> Iterator[Wording]:
    """`purpose` is "tuning" or "held-out"."""
    for path in sorted(FOLDER.glob(f"{purpose}*.toml")):
        for kind, templates in tomllib.loads(path.read_text(encoding="utf-8")).items():
            yield from (Wording(kind, template) for template in templates)


def filled(wording: Wording, players: Sequence[str], chance: random.Random) -> Filled:
    """The first player is the one who asks."""
    asked, other = chance.sample(players[1:], 2)
    rank, other_rank = chance.sample(RANKS, 2)
    text = wording.template.format(
        name=asked,
        asker=players[0],
        other_name=other,
        rank=SINGULAR[rank],
        ranks=PLURAL[rank],
        a_rank=f"{'an' if rank in '8A' else 'a'} {SINGULAR[rank]}",
        other_rank=SINGULAR[other_rank],
        other_ranks=PLURAL[other_rank],
    )
    return Filled(text[0].upper() + text[1:], asked, rank)


def truth(wording: Wording, said: Filled) -> Json | None:
    match wording.kind:
        case "chatter":
            return None
        case "ask":
            return {"intent": "ask", "player": said.asked, "rank": said.rank}
        case "book":
            return {"intent": "book", "rank": said.rank}
        case "correct_rank":
            return {"intent": "correct", "rank": said.rank}
        case "correct_player":
            return {"intent": "correct", "player": said.asked}
        case kind if kind in _COUNTS:
            return {"intent": "give", "count": _COUNTS[kind]}
    return {"intent": wording.kind}
