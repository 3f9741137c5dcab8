"""Runs the gist model: a two-way LSTM of two layers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from assistant.language.tokens import Token

LAYERS, STEM_LETTERS = 2, 4
Scores = NDArray[np.float32]


def pieces_of(token: Token) -> tuple[str, str, str, str]:
    """A word's start and end carry over to forms that it has never met, such as "catched"."""
    word = token.word
    return word, f"{word[:STEM_LETTERS]}-", f"-{word[-2:]}", "+NAME" if "player" in token.values else "+"


class GistNetwork:
    def __init__(self, path: Path) -> None:
        with safe_open(path, "numpy") as file:
            self._numbers = {piece: number for number, piece in enumerate(file.metadata()["pieces"].split(" "))}
            self._weights = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118

    def scores(self, tokens: Sequence[Token]) -> tuple[Scores, Scores]:
        pieces = [[self._numbers.get(piece, 0) for piece in pieces_of(token)] for token in tokens]
        states = self._weights["pieces.weight"][pieces].sum(axis=1)
        for layer in range(LAYERS):
            forwards, backwards = self._run(states, f"l{layer}"), self._run(states[::-1], f"l{layer}_reverse")
            states = np.concatenate([forwards, backwards[::-1]], axis=1)
        return self._linear(states.max(axis=0), "labels.{}"), self._linear(states, "mentions.{}")

    def _run(self, words: Scores, direction: str) -> Scores:
        inputs = self._linear(words, f"lstm.{{}}_ih_{direction}")
        size = inputs.shape[1] // 4
        states, memory = [np.zeros(size, np.float32)], np.zeros(size, np.float32)
        for new in inputs:
            sums = (new + self._linear(states[-1], f"lstm.{{}}_hh_{direction}")).reshape(4, size)
            let_in, kept, _, let_out = 0.5 + 0.5 * np.tanh(0.5 * sums)
            memory = kept * memory + let_in * np.tanh(sums[2])
            states.append(let_out * np.tanh(memory))
        return np.stack(states[1:])

    def _linear(self, x: Scores, name: str) -> Scores:
        # einsum keeps this off BLAS, whose idle threads would spin against the recogniser's.
        product = np.einsum("...i,oi->...o", x, self._weights[name.format("weight")])
        return np.asarray(product + self._weights[name.format("bias")])
