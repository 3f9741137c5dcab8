"""Gets the gist of a whole sentence that no template has, by a small network that training/gist makes."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from assistant.language.gist_labels import LABELS, NAMES, PARTS, Choice
from assistant.language.gist_network import Scores
from assistant.language.lexicon import Value
from assistant.language.tokens import Token
from assistant.messages.kinds import Kind, Meaning, Trait
from assistant.messages.meanings import Asking, Drew, HouseRule, Scrap

Key = TypeVar("Key")


class Network(Protocol):
    def scores(self, tokens: Sequence[Token]) -> tuple[Scores, Scores]:
        """One for each label, and for each token one for each part that it might fill. The first stands for none."""


class Gist(NamedTuple):
    meaning: Meaning
    probability: float
    # Of every label, with no regard to its parts.
    odds: Mapping[str, float]

    def odds_of(self, *kinds: Kind) -> float:
        labels = LABELS["move"]
        return sum(odds for name, odds in self.odds.items() if name in labels and labels[name].meaning.is_a(*kinds))


class Sentence:
    def __init__(self, tokens: Sequence[Token], network: Network) -> None:
        self._tokens, (by_label, self._by_place) = tokens, network.scores(tokens)
        self._by_label = dict(zip(NAMES, map(float, by_label), strict=True))

    def gist(self, choice: Choice, prior: Mapping[str, float] | None = None) -> Gist:
        """`prior` is what the game adds to each label, in nats."""
        labels, offered = LABELS[choice], {part for token in self._tokens for part in token.values}
        possible = (name for name, label in labels.items() if offered.issuperset(label.needs))
        odds = _shares((name, self._by_label[name] + (prior or {}).get(name, 0.0)) for name in possible)
        best = max(odds, key=odds.__getitem__)
        (meant, needs, may_have), probability, parts = labels[best], odds[best], dict[str, Value | None]()
        for part in (*needs, *may_have):
            values = self._values(part, is_needed=part in needs)
            parts[part] = max(values, key=values.__getitem__)
            # A part that may be left out costs nothing unless it may be the wrong one.
            probability *= values[parts[part]] + values.get(None, 0.0) if parts[part] else 1.0
        if meant.has(Trait.TELLS_THE_DRAW) and parts["rank"]:
            # Only the game knows whether that is the card that was asked for.
            meant, probability = Drew(), odds["lucky"] + odds["miss"]
        if "number" in parts:
            parts["count"] = parts.pop("number")
        return Gist(self._with_the_rest(meant.with_parts(**parts)), probability, odds)

    def _values(self, part: str, *, is_needed: bool) -> Mapping[Value | None, float]:
        scores = map(float, self._by_place[:, PARTS.index(part)])
        values = [token.values.get(part) for token in self._tokens]
        places = enumerate(zip(values, scores, strict=True))
        return _shares(pair for at, pair in places if pair[0] is not None or not (at or is_needed))

    def _with_the_rest(self, meant: Meaning) -> Meaning:
        """Parts that need no choosing."""
        suits, ranks = (
            [each.values[part] for each in self._tokens if part in each.values] for part in ("suit", "rank")
        )
        if isinstance(meant, Asking) and suits:
            return meant.with_parts(suit=suits[-1])
        if isinstance(meant, HouseRule) and meant.option == "ranks":
            plurals = [each.values["rank"] for each in self._tokens if each.word == "RANKS"]
            if not (ranks := list(dict.fromkeys(plurals or ranks))):
                return Scrap.CHATTER if meant.setting == "drop" else meant
            is_a_run = meant.setting == "keep" and len(ranks) <= 2
            return (
                meant.with_parts(rank=ranks[0], last_rank=ranks[-1] if ranks[1:] else None)
                if is_a_run
                else meant.with_parts(ranks=tuple(ranks))
            )
        return meant


def _shares(scores: Iterable[tuple[Key, float]]) -> Mapping[Key, float]:
    totals = defaultdict[Key, float](float)
    for key, score in scores:
        totals[key] += math.exp(min(score, 500))
    whole = sum(totals.values())
    return {key: total / whole for key, total in totals.items()}
