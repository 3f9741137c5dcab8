"""Finds each card in a picture and describes it. Covered ones are looked for only if the deck is known."""

from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from assistant.files import MODELS
from assistant.seeing.cards import Image
from assistant.seeing.decks.networks import Looks, Matcher, Outliner, shifted, straightened
from assistant.seeing.decks.outlines import Outline, Sketch

USUAL_SHAPE, MOST_OUTLINES = 0.7, 110
# A crop whose corners should move by more than this share of its side is looked at again.
WELL_PLACED, MOVING_COSTS = 0.04, 0.4
# The log odds that a crop is a card's, below which it is given up, and what each adds to an outline's worth.
HOPELESS, ODDS_WORTH = -3.0, 0.3
WORTH_OF_A_WHOLE_CARD, LEAST_SHOWN, CLASH_COSTS = 2.2, 0.4, 1.8


class Sought(Protocol):
    """A deck that is being looked for. Its shape is a card's width over its height."""

    shape: float
    is_round: bool

    def credit(self, looks: Looks) -> Image:
        """What each one's likeness to its cards adds to that outline's worth."""


class Candidates(NamedTuple):
    """Those that share a corner are rivals."""

    outlines: list[Outline]
    looks: Looks | None
    # The numbers of those that are surely cards, with three corners or more in view.
    whole: list[int]


class CardFinder:
    def __init__(self, weights: Path = MODELS / "cards") -> None:
        self._outliner, self.matcher = Outliner(weights / "outliner.onnx"), Matcher(weights / "matcher.onnx")

    def find(self, picture: Image, deck: Sought | None = None) -> Candidates:
        sketch = Sketch(self._outliner, picture, deck.shape if deck else USUAL_SHAPE)
        square, round_ = (not deck.is_round, deck.is_round) if deck else (True, True)
        outlines = [*(sketch.whole_cards() if square else []), *(sketch.round_cards() if round_ else [])]
        outlines = sorted(outlines, key=lambda each: -each.worth)[:MOST_OUTLINES]
        first, whole = self._looked_at(picture, outlines), list[int]()
        # A row of cards can pass for one long card, but for none of the deck's.
        worths = [each.worth for each in outlines] + (deck.credit(first) if deck and first else np.zeros(len(outlines)))
        for number in np.argsort(-worths).tolist():
            outline = outlines[number]
            if any(_clash(outline, outlines[at]) for at in whole):
                outline.worth -= CLASH_COSTS
            elif worths[number] >= WORTH_OF_A_WHOLE_CARD and first and first.shown[number].mean() > LEAST_SHOWN:
                whole.append(number)
        covered = sketch.covered_cards([outlines[at] for at in whole]) if deck else []
        covered = [each for each in covered if each.is_round == round_]
        covered = sorted(covered, key=lambda each: -each.worth)[:MOST_OUTLINES]
        second = self._looked_at(picture, covered)
        return Candidates(outlines + covered, first.plus(second) if first and second else first or second, whole)

    def _looked_at(self, picture: Image, outlines: list[Outline]) -> Looks | None:
        """It adds to their worths, and adds a rival for each whose card seems to be a little way off."""
        if not outlines:
            return None
        looks = self.matcher.look([straightened(picture, each.quad) for each in outlines])
        is_astray = (np.abs(looks.shifts).max(axis=1) > WELL_PLACED) & (looks.is_a_card > HOPELESS)
        moved = [
            replace(each, quad=shifted(each.quad, shifts), worth=each.worth - MOVING_COSTS)
            for each, shifts in compress(zip(outlines, looks.shifts, strict=True), is_astray)
        ]
        if moved:
            looks = looks.plus(self.matcher.look([straightened(picture, each.quad) for each in moved]))
            outlines += moved
        for outline, odds in zip(outlines, looks.is_a_card.clip(-6, 3).tolist(), strict=True):
            outline.worth += ODDS_WORTH * odds
        return looks


def _clash(one: Outline, better: Outline) -> bool:
    """Corners of several cards in a fan can pass for those of one."""
    return bool(one.hits & better.hits) or better.depth_of(one.centre) > 0
