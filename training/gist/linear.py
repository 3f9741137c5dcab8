"""Trains the half of the gist model that adds up cues, by logistic regression."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import optimize, sparse

from assistant.language.cues import cues_of, mention_cues
from assistant.language.gist import CHATTER, CHOICES, MEANINGS, PARTS, with_unknown_words
from training.gist.examples import FILLINGS, Example

MEANING_PENALTY, MENTION_PENALTY, SMALLEST_WEIGHT = 0.12, 0.3, 0.07


def trained(data: Sequence[Example]) -> dict[str, Any]:
    moves = {(each.source, token.word) for each in data if each.meaning != CHATTER for token in each.tokens}
    sources = Counter(word for _, word in moves)
    # A word that only this wording has stands for the ones that no wording has.
    known = [frozenset(word for word, count in sources.items() if count > least) for least in (0, 1)]
    cues = [with_unknown_words(cues_of(e.tokens, e.text), e.tokens, known[e.meaning != CHATTER]) for e in data]
    return {"words": " ".join(sorted(known[0])), "meanings": _meanings(data, cues), "mentions": _mentions(data)}


def _meanings(data: Sequence[Example], cues: Sequence[set[str]]) -> dict[str, dict[str, float]]:
    sources = Counter(cue for _, cue in {(e.source, cue) for e, its in zip(data, cues, strict=True) for cue in its})
    names = sorted(cue for cue, count in sources.items() if count > 1 or cue.isalpha())
    rows = [(n, due) for n, each in enumerate(data) for due in CHOICES if each.meaning in CHOICES[due]]
    allowed = np.array([[data[n].could_mean(each, answer_is_due=due) for each in MEANINGS] for n, due in rows])
    truth = np.array([[meaning == data[n].meaning for meaning in MEANINGS] for n, _ in rows]) & allowed
    times = Counter(n for n, _ in rows)
    weight = np.array([1 / times[n] / FILLINGS for n, _ in rows]) * truth.any(axis=1)
    matrix = _matrix([cues[n] for n, _ in rows], names)

    def loss(flat: Any) -> tuple[float, Any]:
        scores = np.where(allowed, matrix @ flat.reshape(len(names), -1), -99)
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        surprise = -weight @ np.log((shares * truth).sum(axis=1) + 1e-12)
        slope = (matrix.T @ ((shares - truth) * weight[:, None])).ravel()
        return surprise + MEANING_PENALTY * flat @ flat / 2, slope + MEANING_PENALTY * flat

    weights = _minimum(loss, len(names) * len(MEANINGS)).reshape(len(names), -1)
    return {meaning: _kept(names, weights[:, column]) for column, meaning in enumerate(MEANINGS)}


def _mentions(data: Sequence[Example]) -> dict[str, float]:
    cues, groups, truth = list[set[str]](), list[int](), list[bool]()
    for each in data:
        for part in (*PARTS.get(each.meaning, ()), *["player"] * (each.meaning == "ask")):
            values = {n: token.values[part] for n, token in enumerate(each.tokens) if part in token.values}
            if len(set(values.values())) > 1 and each.parts[part] in values.values():
                cues += [mention_cues(each.tokens, n, part, each.meaning) for n in values]
                groups += [groups[-1] + 1 if groups else 0] * len(values)
                truth += [value == each.parts[part] for value in values.values()]
    names = sorted(set().union(*cues))
    matrix = _matrix(cues, names)

    def loss(weights: Any) -> tuple[float, Any]:
        odds = np.exp(matrix @ weights)
        every, right = np.bincount(groups, odds), np.bincount(groups, odds * truth)
        slope = matrix.T @ (odds / every[groups] - odds * truth / right[groups]) / FILLINGS
        surprise = np.log(every / right).sum() / FILLINGS
        return surprise + MENTION_PENALTY * weights @ weights / 2, slope + MENTION_PENALTY * weights

    return _kept(names, _minimum(loss, len(names)))


def _matrix(rows: Sequence[set[str]], names: Sequence[str]) -> Any:
    column = {name: number for number, name in enumerate(names)}
    places = np.array([(row, column[cue]) for row, cues in enumerate(rows) for cue in cues if cue in column]).T
    return sparse.csr_matrix((np.ones(places.shape[1]), tuple(places)), (len(rows), len(names)))


def _minimum(loss: Any, size: int) -> Any:
    return optimize.minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B", options={"maxiter": 80, "maxcor": 6}).x


def _kept(names: Sequence[str], weights: Any) -> dict[str, float]:
    return {name: round(float(w), 2) for name, w in zip(names, weights, strict=True) if abs(w) >= SMALLEST_WEIGHT}
