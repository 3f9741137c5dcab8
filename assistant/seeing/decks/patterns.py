"""Guesses where cards lie whose corners weren't found: a fan or a row goes on as it began."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from assistant.seeing.decks.outlines import Outline

MOST_GUESSES, WORTH, SCORE = 24, -0.5, 0.3


def next_in_line(cards: Sequence[Outline]) -> list[Outline]:
    guesses: list[Outline] = []
    pairs = sorted(itertools.permutations(cards, 2), key=lambda pair: math.dist(pair[0].centre, pair[1].centre))
    for one, other in pairs:
        if len(guesses) >= MOST_GUESSES or math.dist(one.centre, other.centre) > 1.5 * one.length:
            continue
        first, second = (each.quad @ np.array([1, 1j]) for each in (one, other))
        first = min((np.roll(first, turn) for turn in range(4)), key=lambda each: abs(np.angle(_step(each, second))))
        step, shift = np.exp(1j * np.angle(_step(first, second))), second.mean() - first.mean()
        halfway = first.mean() + shift / (1 + step**0.5), step**-0.5
        for centre, turn in ((second.mean() + shift * step, step), halfway):
            corners = centre + (second - second.mean()) * turn
            quad = np.column_stack([corners.real, corners.imag])
            # Only a corner that was found tells where this card begins.
            scores = np.where(other.scores > 0, SCORE, 0)
            guess = Outline(quad, scores, frozenset([-1 - len(guesses)]), WORTH, other.is_round)
            if all(math.dist(guess.centre, each.centre) > 0.3 * abs(shift) for each in (*cards, *guesses)):
                guesses.append(guess)
    return guesses[:MOST_GUESSES]


def _step(first: np.ndarray, second: np.ndarray) -> complex:
    return complex(np.vdot(first - first.mean(), second - second.mean()))
