"""Random sentences from the templates in sentences.toml."""

import random
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import hassil

from assistant.files import CONFIG
from assistant.toml_files import read_toml
from simulation.players.dealer import SUITS
from simulation.players.wordings import COUNTS, PLURAL, SINGULAR

MAX_WORDS = 11
_SENTENCES = read_toml(CONFIG / "en" / "sentences.toml")
_GROUPS = [group for group in _SENTENCES["sentences"] if "pictures" not in str(group["say"])]
_LISTS = read_toml(CONFIG / "en" / "words.toml")["lists"] | {
    "rank": [*SINGULAR.values()],
    "ranks": [*PLURAL.values()],
    "nickname": ["lady"],
    "nicknames": ["ladies"],
    "suit": SUITS,
    "newcomer": ["Daddy", "Uncle Sam", "Zoe"],
    "count": [*COUNTS.values()],
    "nth": ["first", "third", "seventh"],
    "number": [*SINGULAR.values()][:9],
}
_QUESTION = re.compile(r"(do|does|did|have you|has|may|can|could|would|will|any|is|are|how|wh\w+|got any)\b")


def any_sentence(chance: random.Random, players: Sequence[str]) -> tuple[str, str]:
    """An intent, and a way to say it."""
    lists = _LISTS | {"player": players, "words": players, "players": [f"{name}'s" for name in players]}
    group = chance.choice(_GROUPS)
    said = _expanded(_parsed(chance.choice(group["say"])), chance, lists).split()
    if not 0 < len(said) <= MAX_WORDS:
        return any_sentence(chance, players)
    text = re.sub(r"\bi\b", "I", " ".join(said))
    return group["intent"], text[0].upper() + text[1:] + ("?" if _QUESTION.match(text) else ".")


@cache
def _parsed(template: str) -> Any:
    return hassil.parse_sentence(" ".join(template.split())).expression


def _expanded(part: Any, chance: random.Random, lists: dict[str, Sequence[str]]) -> str:
    match part:
        case hassil.TextChunk():
            return str(part.text)
        case hassil.RuleReference():
            return _expanded(_parsed(_SENTENCES["rules"][part.rule_name]), chance, lists)
        case hassil.ListReference():
            return chance.choice(lists[part.list_name])
        case hassil.Alternative():
            # The first choices are the commonest.
            weights = [1 / (2 + place) if getattr(each, "text", "x") else 1 for place, each in enumerate(part.items)]
            return f" {_expanded(chance.choices(part.items, weights)[0], chance, lists)} "
    return "".join(_expanded(each, chance, lists) for each in part.items)
