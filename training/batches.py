"""Cuts scenes into examples for each network."""

import dataclasses
import math
from collections.abc import Sequence

import cv2
import numpy as np

from assistant.seeing.cards import GLYPHS, Corner, Image
from assistant.seeing.networks import (
    CELL,
    CROP_INDEX_SIZE,
    CROP_RANK_AT,
    TYPICAL_SIZE,
    UNSKEWED,
    Skew,
    as_strips,
    crop,
    crop_to_picture,
)
from training.chance import Chance
from training.faces import STRANGE
from training.invented import INDEX_SIZES, SCENE_SIZE
from training.mining import Lesson
from training.scenes import Label, Scene

FINDER_BATCH, FINDER_WINDOW = 16, 160
CLASSIFIER_BATCH = 128
NO_INDEX = STRANGE + 1
# Torch's losses skip this class.
UNKNOWN = -100
SUIT_NEEDS_PIP = 0.55
# Taking only some of a scene's indices keeps a batch varied.
INDICES_PER_SCENE = 5


def finder_batch(scenes: Sequence[Scene], chance: Chance) -> list[Image]:
    """Pictures, then for each cell: the target maps, the weight of its heat, and the weight of its geometry."""
    examples = [_finder_example(chance.choice(scenes), chance) for _ in range(FINDER_BATCH)]
    return [np.stack(part) for part in zip(*examples, strict=True)]


def _finder_example(scene: Scene, chance: Chance) -> tuple[Image, ...]:
    left, top = (chance.randint(0, SCENE_SIZE - FINDER_WINDOW) for _ in range(2))
    picture = scene.picture()[top : top + FINDER_WINDOW, left : left + FINDER_WINDOW]
    turns = chance.randrange(4)
    cells = FINDER_WINDOW // CELL
    xs, ys = np.meshgrid(*[(np.arange(cells, dtype=np.float32) + 0.5) * CELL] * 2)
    maps = np.zeros((6, cells, cells), np.float32)
    heat_weight, geometry_weight = np.ones_like(xs), np.zeros_like(xs)
    for label in scene.labels:
        points = label.points - (left, top)
        for _ in range(turns):
            points = points[:, ::-1] * (1, -1) + (0, FINDER_WINDOW - 1)
        corner = dataclasses.replace(label, points=points).corner
        (x, y), size = corner.rank_at, corner.size
        if label.is_hopeless or not (-size < x < FINDER_WINDOW + size and -size < y < FINDER_WINDOW + size):
            continue
        distance = np.hypot(xs - x, ys - y)
        if not label.is_readable or label.is_wiped_out or points.min() < 2 or points.max() > FINDER_WINDOW - 3:
            heat_weight[distance < max(size * 0.5, 6)] = 0
            continue
        heat = np.exp(-0.5 * (distance**2 - distance.min() ** 2) / max(size * 0.17, 2.4) ** 2)
        near = (heat > 0.3) & (heat > maps[0])
        maps[0] = np.maximum(maps[0], heat)
        for channel, value in enumerate(
            ((x - xs[near]) / CELL, (y - ys[near]) / CELL, math.log(size / TYPICAL_SIZE), *corner.down), start=1
        ):
            maps[channel][near] = value
        geometry_weight[near] = heat[near] / max(heat[near].sum(), 1)
    return as_strips(np.rot90(picture, turns)), maps, heat_weight, geometry_weight


def classifier_batch(scenes: Sequence[Scene], lessons: Sequence[Lesson], chance: Chance) -> list[Image]:
    """Crops, then their ranks, suits, sides and shifts."""
    examples: list[tuple[Image, int, int, int, Image]] = []
    while len(examples) < CLASSIFIER_BATCH:
        number = chance.randrange(len(scenes))
        scene, lesson = scenes[number], lessons[number]
        picture = scene.picture()
        for label in chance.sample(lesson.indices, min(len(lesson.indices), INDICES_PER_SCENE)):
            corner = _jittered(label.corner, chance)
            suit = label.suit if label.pip_shown >= SUIT_NEEDS_PIP and label.suit >= 0 else UNKNOWN
            skew = _skew(chance, (*GLYPHS, "")[label.rank])
            shifts = _shifts(corner, skew, label)
            examples.append((crop(picture, corner, skew), label.rank, suit, label.on_right, shifts))
        wrong = chance.sample(lesson.mistakes, min(len(lesson.mistakes), 2))
        if chance.happens(0.3 if wrong else 0.6):
            wrong.append(_decoy(scene, chance))
        for corner in [_jittered(corner, chance) for corner in wrong]:
            if scene.has_no_index_at(corner):
                examples.append((crop(picture, corner, _skew(chance)), NO_INDEX, UNKNOWN, 0, np.zeros(4, np.float32)))
    return [np.stack(part) for part in zip(*examples[:CLASSIFIER_BATCH], strict=True)]


def _pointing(start: tuple[float, float], size: float, turn: float) -> Corner:
    return Corner(start, (start[0] + size * math.cos(turn), start[1] + size * math.sin(turn)))


def _jittered(corner: Corner, chance: Chance) -> Corner:
    """As far off as the finder may be at first, or as near as a second look is."""
    error = chance.choice((0.04, 0.07, 0.13))
    x, y = (value + chance.gauss(0, error * 0.8) * corner.size for value in corner.rank_at)
    turn = math.atan2(corner.down[1], corner.down[0]) + chance.gauss(0, error * 1.5)
    return _pointing((x, y), corner.size * math.exp(chance.gauss(0, error * 1.1)), turn)


def _skew(chance: Chance, rank: str = "") -> Skew:
    """Steeper views than the scenes have, the wide tens of many European decks, and narrow queens."""
    if chance.happens(0.3 if rank == "Q" else 0.55):
        return UNSKEWED
    return math.exp(chance.gauss({"10": -0.2, "Q": 0.22}.get(rank, -0.02), 0.15)), chance.gauss(0, 0.17)


def _decoy(scene: Scene, chance: Chance) -> Corner:
    """An index that is mostly covered or is taken the wrong way round, or any other spot."""
    covered = [label for label in scene.labels if label.is_hopeless and label.pip_shown > 0.3]
    if covered and chance.happens(0.4):
        return chance.choice(covered).corner
    if scene.labels and chance.happens(0.6):
        true = chance.choice(scene.labels).corner
        return _pointing(
            chance.choice((true.rank_at, true.pip_at)), true.size * chance.uniform(0.8, 1.6), chance.around(math.pi)
        )
    spot = (chance.uniform(20, SCENE_SIZE - 20), chance.uniform(20, SCENE_SIZE - 20))
    return _pointing(spot, chance.log_uniform(*INDEX_SIZES), chance.around(math.pi))


def _shifts(corner: Corner, skew: Skew, label: Label) -> Image:
    to_crop = np.asarray(cv2.invertAffineTransform(crop_to_picture(corner, skew)))
    in_crop = label.points @ to_crop[:, :2].T + to_crop[:, 2]
    return np.asarray((in_crop - CROP_RANK_AT) / CROP_INDEX_SIZE - np.array([(0, 0), (0, 1)]), np.float32).ravel()
