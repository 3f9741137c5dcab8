"""The half of the gist model that reads words in order: small two-way GRUs, whose scores are averaged."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.language.cues import STEM_LETTERS, Token

MENTIONED = ("rank", "player", "count")
Scores = NDArray[np.float32]


def pieces_of(word: str) -> tuple[str, str, str]:
    """Its start and its end carry over to forms that it has never met, such as "catched"."""
    return word, f"{word[:STEM_LETTERS]}-", f"-{word[-2:]}"


class GistNetwork:
    def __init__(self, known: Sequence[str], weights: Mapping[str, Any]) -> None:
        """Each array of `weights` has one row for each network."""
        self._numbers = {piece: number for number, piece in enumerate(known)}
        self._weights = {name: np.asarray(each, np.float32) for name, each in weights.items()}

    def scores(self, tokens: Sequence[Token]) -> tuple[Scores, Scores]:
        """One for each meaning, and for each token one for each part that it might fill."""
        pieces = [[self._numbers.get(piece, 0) for piece in pieces_of(token.word)] for token in tokens]
        words = self._weights["pieces.weight"][:, pieces].sum(axis=2)
        states = np.concatenate([self._run(words, "l0"), self._run(words[:, ::-1], "l0_reverse")[:, ::-1]], axis=2)
        meanings = self._linear(states.max(axis=1, keepdims=True), "meanings.{}")
        return meanings.mean(axis=0)[0], self._linear(states, "mentions.{}").mean(axis=0)

    def _run(self, words: Scores, direction: str) -> Scores:
        inputs = self._linear(words, f"gru.{{}}_ih_{direction}")
        size = inputs.shape[2] // 3
        states = [np.zeros((len(words), 1, size), np.float32)]
        for place in range(words.shape[1]):
            new, old = inputs[:, place : place + 1], self._linear(states[-1], f"gru.{{}}_hh_{direction}")
            gates = 0.5 + 0.5 * np.tanh(0.5 * (new + old)[..., : 2 * size])
            candidate = np.tanh(new[..., 2 * size :] + gates[..., :size] * old[..., 2 * size :])
            states.append(candidate + gates[..., size:] * (states[-1] - candidate))
        return np.concatenate(states[1:], axis=1)

    def _linear(self, x: Scores, name: str) -> Scores:
        # einsum keeps this off BLAS, whose idle threads would spin against the recogniser's.
        product = np.einsum("nti,noi->nto", x, self._weights[name.format("weight")])
        return np.asarray(product + self._weights[name.format("bias")][:, None])
