"""Compares the little that shows of a covered card with a known one, in more detail than the matcher sees."""

import cv2
import numpy as np

from assistant.seeing.cards import Image
from assistant.seeing.decks.networks import GRID, SQUARE, Quad, straightened

# The known card has a margin, in which the best fit is looked for. The card's own edge is left out.
SIDE, LEEWAY, EDGE = 96, 5, 5


def details(picture: Image, quad: Quad, margin: int = 0) -> Image:
    """Its colours less those around them, so that light and shade cancel."""
    card = straightened(picture, quad, SQUARE * SIDE + margin - 0.5, (SIDE + 2 * margin,) * 2)
    card = cv2.GaussianBlur(card.astype(np.float32), (0, 0), 1)
    around = cv2.blur(card, (11, 11))
    return np.asarray((card - around) / (cv2.transform(around, np.full((1, 3), 1 / 3))[..., None] + 25))


def correlations(seen: Image, shown: Image, known: list[Image]) -> list[float]:
    """With each, over the cells that show."""
    weights = np.zeros((SIDE, SIDE), np.float32)
    inner = cv2.resize(shown.reshape(GRID, GRID).astype(np.float32), (SIDE + 2 * LEEWAY,) * 2)
    weights[EDGE:-EDGE, EDGE:-EDGE] = (2 * inner - 0.6).clip(0, 1)[
        LEEWAY + EDGE : -LEEWAY - EDGE, LEEWAY + EDGE : -LEEWAY - EDGE
    ]
    left, top, width, height = cv2.boundingRect((weights > 0.1).astype(np.uint8))
    if not width:
        return [0.0] * len(known)
    seen, weights = (each[top : top + height, left : left + width] for each in (seen, weights))
    weighed = seen * weights[..., None]
    energy = float((weighed * seen).sum())

    def best_fit(other: Image) -> float:
        other = other[top : top + height + 2 * LEEWAY, left : left + width + 2 * LEEWAY]
        theirs = cv2.matchTemplate(cv2.transform(other * other, np.ones((1, 3))), weights, cv2.TM_CCORR).clip(0)
        return float((cv2.matchTemplate(other, weighed, cv2.TM_CCORR) / np.sqrt(energy * theirs + 0.05)).max())

    return list(map(best_fit, known))
