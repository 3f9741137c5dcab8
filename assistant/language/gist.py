"""Gets the gist of wordings that no template has, by two small models that training/gist makes."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from safetensors.numpy import load_file

from assistant.language.cues import BREAK, END, START, Token, cues_of, mention_cues
from assistant.language.gist_network import MENTIONED, GistNetwork, Scores
from assistant.language.lexicon import Value
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Drew, meaning_called

CHATTER = "chatter"
_ALWAYS = (CHATTER, "ask", "book", "undo", "whose_turn", "score", "cards_left", "repeat")
# The meanings to choose from, by whether an answer is due.
CHOICES = {
    True: (*_ALWAYS, "go_fish", "give", "give_count", "correct_rank", "correct_player"),
    False: (*_ALWAYS, "lucky", "miss"),
}
MEANINGS = sorted({*CHOICES[True], *CHOICES[False]})
# The parts that each meaning can't do without.
PARTS = {
    "ask": ("rank",),
    "book": ("rank",),
    "give_count": ("count",),
    "correct_rank": ("rank",),
    "correct_player": ("player",),
}
_INTENTS = {"give_count": "give", "correct_rank": "correct", "correct_player": "correct"}

CUES_SHARE = 0.5

Key = TypeVar("Key")


class Gist(NamedTuple):
    intent: Meaning
    probability: float


class GistModel:
    def __init__(self, path: Path) -> None:
        stored = json.loads(path.read_text(encoding="utf-8"))
        self._meanings: dict[str, dict[str, float]] = stored["meanings"]
        self._mentions: dict[str, float] = stored["mentions"]
        self._known = frozenset(stored["words"].split())
        self._network = GistNetwork(stored["pieces"], load_file(path.with_suffix(".safetensors")))

    def gist(self, tokens: Sequence[Token], text: str, negations: frozenset[str], *, answer_is_due: bool) -> Gist:
        cues = with_unknown_words(cues_of(tokens, text), tokens, self._known)
        in_order, by_place = self._network.scores(tokens)
        odds = _shares(
            (each, _blend(sum(self._meanings[each].get(cue, 0.0) for cue in cues), score))
            for each, score in zip(MEANINGS, in_order, strict=True)
            if is_possible(each, tokens, answer_is_due=answer_is_due)
        )
        meaning = max(odds, key=odds.__getitem__)
        ranks = {str(token.values["rank"]) for token in tokens if "rank" in token.values}
        if meaning in ("lucky", "miss") and len(ranks) == 1 and not any(each.word in negations for each in tokens):
            # Only the game knows whether that is the card that was asked for.
            return Gist(Drew(rank=ranks.pop()), odds["lucky"] + odds["miss"])
        probability, parts = odds[meaning], dict[str, Value]()
        for part in (*PARTS.get(meaning, ()), *["player"] * (meaning == "ask")):
            if values := self._mentioned(tokens, part, meaning, by_place):
                parts[part] = max(values, key=values.__getitem__)
                probability *= values[parts[part]]
        if meaning == "ask" and (suits := [token.values["suit"] for token in tokens if "suit" in token.values]):
            parts["suit"] = suits[-1]
        if meaning == "book" and (owner := _spoken_of(tokens)):
            parts["player"] = owner
        return Gist(meaning_called(_INTENTS.get(meaning, meaning), **parts), probability)

    def _mentioned(self, tokens: Sequence[Token], part: str, meaning: str, by_place: Scores) -> Mapping[Value, float]:
        def score(place: int) -> float:
            by_cues = sum(self._mentions.get(cue, 0.0) for cue in mention_cues(tokens, place, part, meaning))
            return _blend(by_cues, by_place[place, MENTIONED.index(part)])

        return _shares((token.values[part], score(n)) for n, token in enumerate(tokens) if part in token.values)


def is_possible(meaning: str, tokens: Sequence[Token], *, answer_is_due: bool) -> bool:
    has_its_parts = all(any(part in token.values for token in tokens) for part in PARTS.get(meaning, ()))
    return meaning in CHOICES[answer_is_due] and has_its_parts


def _blend(by_cues: float, in_order: float) -> float:
    return CUES_SHARE * by_cues + (1 - CUES_SHARE) * float(in_order)


def with_unknown_words(cues: set[str], tokens: Sequence[Token], known: frozenset[str]) -> set[str]:
    """Words that no move has ever had in it point to other talk."""
    said = [token.word if token.word in known else "?" for token in tokens]
    unknown = said.count("?")
    share = 6 * unknown // max(1, len(tokens) - 2)
    beside = {" ".join(said[n : n + size]) for size in (2, 3) for n in range(len(said)) if "?" in said[n : n + size]}
    return cues | beside | {f"unknown {n}" for n in range(min(unknown, 3))} | {f"unknown/{n}" for n in range(share)}


def _shares(scores: Iterable[tuple[Key, float]]) -> Mapping[Key, float]:
    totals = defaultdict[Key, float](float)
    for key, score in scores:
        totals[key] += math.exp(min(score, 500))
    whole = sum(totals.values())
    return {key: total / whole for key, total in totals.items()}


def _spoken_of(tokens: Sequence[Token]) -> Value | None:
    """A player who is a part of the sentence, and not just spoken to."""
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if "player" in token.values and not {before.word, after.word} <= {START, BREAK, END}:
            return token.values["player"]
    return None
