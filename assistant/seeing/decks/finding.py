"""Finds each card in a picture and describes it, with no idea of which deck it is from."""

from pathlib import Path

import numpy as np

from assistant.files import MODELS
from assistant.seeing.cards import Image
from assistant.seeing.decks.networks import Looks, Matcher, Outliner, shifted, straightened
from assistant.seeing.decks.outlines import Outline, outlines_in

MOST_CARDS = 90
# A crop whose corners should move by more than this share of its side is looked at again.
WELL_PLACED = 0.02


class CardFinder:
    def __init__(self, weights: Path = MODELS / "cards") -> None:
        self._outliner, self.matcher = Outliner(weights / "outliner.onnx"), Matcher(weights / "matcher.onnx")

    def find(self, picture: Image) -> tuple[list[Outline], Looks | None]:
        outlines = sorted(outlines_in(self._outliner, picture), key=lambda each: -each.scores.sum())[:MOST_CARDS]
        if not outlines:
            return [], None
        looks = self.matcher.look([straightened(picture, each.quad) for each in outlines])
        again = []
        for number, outline in enumerate(outlines):
            # A corner that was found is placed better already.
            shifts = (
                looks.shifts[number].reshape(4, 2) * np.where(outline.is_round | (outline.scores == 0), 1, 0.4)[:, None]
            )
            if np.abs(shifts).max() > WELL_PLACED and looks.is_a_card[number] > -3:
                outline.quad = shifted(outline.quad, shifts)
                again.append(number)
        if again:
            second = self.matcher.look([straightened(picture, outlines[number].quad) for number in again])
            for whole, part in zip(looks, second, strict=True):
                whole[again] = part
        return outlines, looks
