"""The classic way to read cards: find each card's outline, flatten it, and match its corner against templates.

The templates are generic, as they must be for a reader that is given no calibration.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from assistant.seeing.cards import RANKS, Image
from training import masks
from training.art import Art

FLAT_WIDTH, FLAT_HEIGHT = 300, 420
CORNER_WIDTH, CORNER_HEIGHT = 58, 84
TEMPLATE_SIZE = (24, 36)
LEAST_CARD_SHARE = 0.003
LEAST_CORRELATION = 0.62


class ContourReader:
    def __init__(self, art: Art) -> None:
        glyphs = [
            (rank, glyph) for lettering in art.deck_lettering for rank, glyph in lettering.items() if rank in RANKS
        ]
        self._ranks = [rank for rank, _ in glyphs]
        self._templates = np.stack([_normalised(glyph) for _, glyph in glyphs])

    def read(self, image: Image) -> list[str]:
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        ranks = []
        for outline in _outlines(grey):
            correlation, rank = max(self._match(corner) for corner in _corners(grey, outline))
            if correlation > LEAST_CORRELATION:
                ranks.append(rank)
        return ranks

    def _match(self, corner: Image) -> tuple[float, str]:
        _, ink = cv2.threshold(corner, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
        marks = [
            (int(top), number)
            for number, (left, top, width, height, _) in enumerate(stats)
            if number and 18 < height < 70 and top > 0 and left > 0 and left + width < CORNER_WIDTH
        ]
        if not marks:
            return 0.0, ""
        # The rank is the highest mark, or the highest two for a ten.
        glyph = np.isin(labels, [number for top, number in marks if top < min(marks)[0] + 8]).astype(np.uint8) * 255
        correlations = self._templates @ _normalised(masks.trimmed(glyph))
        return float(correlations.max()), self._ranks[int(correlations.argmax())]


def _outlines(grey: Image) -> Iterator[Image]:
    """Four-sided shapes that are lighter than the table, or failing that are ringed by edges."""
    smooth = cv2.GaussianBlur(grey, (5, 5), 0)
    light = cv2.threshold(smooth, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)[1]
    edges = cv2.dilate(cv2.Canny(smooth, 30, 90), np.ones((3, 3), np.uint8))
    found: list[Image] = []
    for mask in (light, edges):
        for contour in sorted(
            cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea, reverse=True
        ):
            if cv2.contourArea(contour) < LEAST_CARD_SHARE * grey.size:
                break
            hull = cv2.convexHull(contour)
            if (
                len(cv2.approxPolyDP(hull, 0.025 * cv2.arcLength(hull, True), True)) != 4
                or cv2.contourArea(hull) > 0.8 * grey.size
            ):
                continue
            outline = np.asarray(cv2.approxPolyN(hull, 4), np.float32).reshape(4, 2)
            centre = tuple(outline.mean(axis=0).tolist())
            if all(cv2.pointPolygonTest(other, centre, False) < 0 for other in found):
                found.append(outline)
                yield outline


def _corners(grey: Image, outline: Image) -> Iterator[Image]:
    """The top left corner, with the card each of the four ways up."""
    if cv2.contourArea(outline, oriented=True) < 0:
        outline = outline[::-1]
    flat = np.array([(0, 0), (FLAT_WIDTH, 0), (FLAT_WIDTH, FLAT_HEIGHT), (0, FLAT_HEIGHT)], np.float32)
    for turns in range(4):
        matrix = cv2.getPerspectiveTransform(np.roll(outline, turns, axis=0), flat)
        yield cv2.warpPerspective(grey, matrix, (CORNER_WIDTH + 3, CORNER_HEIGHT + 3))[3:, 3:]


def _normalised(glyph: Image) -> Image:
    pixels = cv2.GaussianBlur(masks.sized(glyph, *TEMPLATE_SIZE), (0, 0), 1.2).astype(np.float32).ravel()
    pixels -= pixels.mean()
    return np.asarray(pixels / (np.linalg.norm(pixels) + 1e-6))
