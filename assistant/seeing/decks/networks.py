"""Runs the two networks: the outliner finds any card's corners, and the matcher describes a straightened card."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import cv2
import numpy as np

from assistant.seeing.cards import Image
from assistant.seeing.networks import CELL, session_for

COARSEST_STRIDE = 32
# The outliner gives an edge's length as the logarithm of a multiple of this.
TYPICAL_EDGE = 80.0
# The matcher sees a card as a square of this side, with a margin, and describes it in a grid of cells.
CROP_SIDE, MARGIN, GRID = 80, 4, 10
SHAPE_SIZE, COLOUR_SIZE = 20, 4
CELL_MIDDLES = (np.stack(np.meshgrid(np.arange(GRID), np.arange(GRID)), axis=2).reshape(-1, 2) + 0.5) * CROP_SIDE / GRID
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
# A card's corners in its crop, clockwise from the top left.
CROP_CORNERS = SQUARE * (CROP_SIDE - 2 * MARGIN) + MARGIN - 0.5
# What a match is worth before any evidence, and what each step in the logarithm of the evidence adds, in log odds.
SHAPE_PRIOR, EVIDENCE_WORTH, COLOUR_PRIOR = -6.0, 6.0, 6.0

# Four points, clockwise as the picture shows them.
Quad = Image


class Hit(NamedTuple):
    """A card's corner with the two edges that leave it, clockwise. Or a round card's centre, with two diameters."""

    at: Image
    across: Image
    down: Image
    score: float
    is_round: bool


class Outliner:
    def __init__(self, path: Path) -> None:
        self._session = session_for(path)

    def hits(self, picture: Image, least_score: float) -> list[Hit]:
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(
            picture, 0, -height % COARSEST_STRIDE, 0, -width % COARSEST_STRIDE, cv2.BORDER_REPLICATE
        )
        [[maps]] = self._session.run(None, {"pictures": padded[None]})
        found = []
        for is_round, logits in enumerate(maps[:2]):
            heat = 1 / (1 + np.exp(-logits))
            for row, column in np.argwhere((heat > least_score) & (heat == cv2.dilate(heat, np.ones((3, 3))))).tolist():
                shift, across, down, lengths = maps[2:, row, column].reshape(4, 2)
                across, down = (
                    each * TYPICAL_EDGE * np.exp(length) / (np.hypot(*each) + 1e-6)
                    for each, length in zip((across, down), lengths, strict=True)
                )
                at = (shift + np.array((column, row)) + 0.5) * CELL
                found.append(Hit(at, across, down, float(heat[row, column]), bool(is_round)))
        return found


class Looks(NamedTuple):
    """Several cards, each described cell by cell. Training gives it tensors in place of arrays."""

    shapes: Any
    colours: Any
    # How much each cell tells, and how surely it shows this card and not what covers it.
    ink: Any
    shown: Any
    # The log odds that the crop is of one whole card, well placed, and how far each corner should move in it.
    is_a_card: Any
    shifts: Any

    def take(self, rows: Any) -> Self:
        return type(self)(*(each[rows] for each in self))

    def plus(self, more: Self) -> Self:
        return type(self)(*map(np.concatenate, zip(self, more, strict=True)))


class Matcher:
    def __init__(self, path: Path) -> None:
        self._session = session_for(path)

    def look(self, crops: Sequence[Image]) -> Looks:
        return Looks(*self._session.run(None, {"crops": np.stack(crops)}))


def likeness(seen: Looks, known: Looks, maths: Any = np) -> tuple[Any, Any]:
    """For each pair: the log odds of the same picture in any colours, and that the colours are the same too.

    Only the cells that show count, so a covered card has less evidence for it, and nothing against it.
    """
    inked = seen.shown * seen.ink
    total = inked.sum(1)[:, None] + seen.shown @ known.ink.T

    def unlike(one: Any, other: Any) -> Any:
        """Summed over the cells, each weighed by the ink of both."""

        def flat(weights: Any, cells: Any) -> Any:
            return (weights[..., None] * cells).reshape(len(cells), GRID * GRID * cells.shape[2])

        alike = flat(inked, one) @ other.reshape(len(other), -1).T + flat(seen.shown, one) @ flat(known.ink, other).T
        return total - alike

    against = unlike(seen.shapes, known.shapes) / (total + 1) ** 0.5
    evidence = (maths.minimum(seen.ink[:, None], known.ink) @ seen.shown[..., None])[..., 0]
    other_colours = unlike(seen.colours, known.colours) / (total + 1)
    return SHAPE_PRIOR + EVIDENCE_WORTH * maths.log1p(evidence) - 8 * against, COLOUR_PRIOR - 40 * other_colours


def straightened(
    picture: Image, quad: Quad, corners: Image = CROP_CORNERS, size: tuple[int, int] = (CROP_SIDE, CROP_SIDE)
) -> Image:
    """A large card is halved first, so that thin strokes survive."""
    quad = quad.astype(np.float32)
    if (scale := np.sqrt(cv2.contourArea(quad) / cv2.contourArea(corners))) > 1.7:
        reach, limits = 0.1 * np.ptp(quad, axis=0), np.array(picture.shape[1::-1])
        (left, top), (right, bottom) = (
            np.clip(quad.min(axis=0) - reach, 0, limits - 1).astype(int),
            np.clip(quad.max(axis=0) + reach, 1, limits).astype(int),
        )
        picture = picture[top : max(bottom, top + 1), left : max(right, left + 1)]
        quad -= np.array((left, top), np.float32)
        while scale > 1.7:
            picture, quad, scale = cv2.pyrDown(picture), quad / 2, scale / 2
    return cv2.warpPerspective(
        picture, cv2.getPerspectiveTransform(quad, corners), size, borderMode=cv2.BORDER_REPLICATE
    )


def shifted(quad: Quad, shifts: Image) -> Quad:
    """The shifts are in the crop, as shares of its side."""
    back = cv2.getPerspectiveTransform(CROP_CORNERS, quad.astype(np.float32))
    return np.asarray(cv2.perspectiveTransform((CROP_CORNERS + CROP_SIDE * shifts.reshape(4, 2))[None], back)[0])
