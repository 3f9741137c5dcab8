"""Chooses among rival outlines, so that each card is counted once."""

import math
from typing import NamedTuple

import numpy as np

from assistant.seeing.cards import Image
from assistant.seeing.decks.covering import cells_of
from assistant.seeing.decks.outlines import Outline

# What each step of its fit adds to an outline's worth, and the worth of one that is a card in any case.
FIT_WORTH, CLEAR_CARD = 0.35, 3.5
# Two cards' corners are at least this share of their length apart.
LEAST_APART = 0.15
# A cell is a card's own if it shows this surely, and at most this share of another's evidence may lie on such cells.
OWN_CELL, MOST_BORROWED = 0.5, 0.55


class Found(NamedTuple):
    outline: Outline
    # The probability of each rank.
    ranks: Image
    is_a_card: float
    # The log odds of its likeliest picture against none of them.
    fit: float
    shown: Image
    ink: Image


def chosen(rivals: list[Found], least_fit: float) -> list[Found]:
    """A clear card that is none of the deck's still keeps its corners from any rival."""
    kept: list[Found] = []
    for found in sorted(rivals, key=lambda each: -each.outline.worth - FIT_WORTH * min(max(each.fit, -3), 8)):
        if found.fit > least_fit or found.outline.worth > CLEAR_CARD:
            near = [each for each in kept if math.dist(each.outline.centre, found.outline.centre) < each.outline.length]
            if all(_are_two_cards(found.outline, each.outline) for each in near) and not _is_borrowed(found, near):
                kept.append(found)
    return kept


def _is_borrowed(found: Found, others: list[Found]) -> bool:
    """Whether most of what it is known by is another card's."""
    if not (others := [each for each in others if each.fit > 0]):
        return False
    mine, *cells = cells_of(np.array([each.outline.quad for each in (found, *others)])) @ np.array([1, 1j])
    theirs = np.concatenate([places[each.shown > OWN_CELL] for places, each in zip(cells, others, strict=True)])
    gaps = np.abs(mine[:, None] - theirs).min(axis=1, initial=np.inf)
    evidence = found.shown * found.ink
    return bool(evidence[gaps < 0.065 * found.outline.length].sum() > MOST_BORROWED * evidence.sum())


def _are_two_cards(one: Outline, other: Outline) -> bool:
    """A border or a sleeve gives a card a second outline, close to the first."""
    if one.hits & other.hits:
        return False
    apart, (shorter, longer) = math.dist(one.centre, other.centre), sorted((one.length, other.length))
    if apart > 0.42 * longer:
        return True
    moved = np.linalg.norm(one.quad[:, None] - other.quad, axis=2).min(axis=1).max()
    return bool(shorter > 0.75 * longer and (apart if one.is_round else moved) > LEAST_APART * longer)
