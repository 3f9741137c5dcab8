"""Draws suit pips in endless variety, since real decks differ most in their clubs and spades."""

import cv2
import numpy as np

from assistant.seeing.cards import Image
from training import masks
from training.art import Art
from training.chance import Chance

CANVAS = 128


def pip_set(art: Art, chance: Chance) -> list[Image]:
    """One pip for each suit."""
    drawers = (_club, _diamond, _heart, _spade)
    pips = [
        masks.trimmed(draw(chance)) if chance.happens(0.5) else chance.choice(known)
        for draw, known in zip(drawers, art.pips, strict=True)
    ]
    weight = chance.choice((0, 0, 0, 1, 2))
    return [
        masks.bent(masks.thickened(masks.sized(pip, 56 * masks.aspect(pip), 56), weight, weight), chance, 0.14)
        for pip in pips
    ]


def _fill(canvas: Image, right_side: Image) -> Image:
    """Fills a shape given by its right half, in a square from -1 to 1."""
    outline = np.vstack([right_side, right_side[::-1] * (-1, 1)])
    return cv2.fillPoly(canvas, [((outline * 0.8 + 1) * CANVAS / 2).astype(np.int32)], 255, cv2.LINE_AA)


def _blank() -> Image:
    return np.zeros((CANVAS, CANVAS), np.uint8)


def _curve(*points: tuple[float, float]) -> Image:
    """A cubic Bezier curve."""
    t = np.linspace(0, 1, 16)[:, None]
    return np.asarray(np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ np.array(points))


def _heart_side(chance: Chance) -> Image:
    cleft, widest, width = chance.uniform(-0.7, -0.35), chance.uniform(-0.55, -0.3), chance.uniform(0.75, 1)
    lobe = _curve((0, cleft), (chance.uniform(0.05, 0.25), -1.15), (width, -1.15), (width, widest))
    flank = _curve(
        (width, widest),
        (width, chance.uniform(-0.05, 0.2)),
        (chance.uniform(0.1, 0.5), chance.uniform(0.35, 0.6)),
        (0, 1),
    )
    return np.vstack([lobe, flank])


def _with_stem(canvas: Image, chance: Chance) -> Image:
    neck, foot, end = chance.uniform(0.02, 0.11), chance.uniform(0.13, 0.48), chance.uniform(0.88, 1.1)
    return _fill(canvas, _curve((neck, 0), (neck, 0.5), (chance.uniform(neck, foot * 0.8), 0.85), (foot, end)))


def _heart(chance: Chance) -> Image:
    return _fill(_blank(), _heart_side(chance))


def _spade(chance: Chance) -> Image:
    height = chance.uniform(0.72, 0.88)
    return _with_stem(
        _fill(_blank(), _heart_side(chance) * (chance.uniform(0.8, 1), -height) + (0, height - 1)), chance
    )


def _diamond(chance: Chance) -> Image:
    t = np.linspace(0, 1, 16)
    hollow = chance.uniform(0.95, 1.4)
    upper = np.stack([t**hollow * chance.uniform(0.62, 0.95), -((1 - t) ** hollow)], axis=1)
    return _fill(_blank(), np.vstack([upper, upper[::-1] * (1, -1)]))


def _club(chance: Chance) -> Image:
    canvas = _blank()
    radius = chance.uniform(0.33, 0.55)
    spread, drop = chance.uniform(max(radius * 0.95, 0.45), 0.62), chance.uniform(0.05, 0.3)
    turn = np.linspace(0, 2 * np.pi, 32)
    leaf = np.stack([np.cos(turn), np.sin(turn)], axis=1) * radius
    for centre in ((0, radius - 1), (spread, drop)):
        points = leaf + centre
        for side in (points, points * (-1, 1)):
            cv2.fillPoly(canvas, [((side * 0.8 + 1) * CANVAS / 2).astype(np.int32)], 255, cv2.LINE_AA)
    waist = chance.uniform(0.04, 0.25)
    _fill(canvas, np.array([(waist, -0.5), (waist, drop - waist), (spread, drop - waist), (spread, drop + 0.08)]))
    return _with_stem(canvas, chance)
