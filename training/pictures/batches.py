"""Cuts scenes into examples for the outliner and the matcher."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from assistant.seeing.cards import Image
from assistant.seeing.decks.networks import (
    CELL_MIDDLES,
    CROP_CORNERS,
    CROP_SIDE,
    GRID,
    SQUARE,
    TYPICAL_EDGE,
    Quad,
    straightened,
)
from assistant.seeing.networks import CELL
from training.chance import Chance
from training.pictures.scenes import NOBODY, PHOTO_QUAD, SCENE_SIDE, TOP_STEP, PictureScene, decoded
from training.scenes import projected

OUTLINER_BATCH, WINDOW = 12, SCENE_SIDE // TOP_STEP
SEEN_IN_A_BATCH, SEEN_IN_A_SCENE = 44, 6
# A crop is of a card that is seen, or known, or badly placed, or very badly placed, or of no card.
SEEN, KNOWN, ASTRAY, LOST, NO_CARD = range(5)
# How far what shows of a card is from its place, as a share of the crop, if it is astray and if it is lost.
ASTRAY_BY, LOST_BY = 0.055, 0.1
# With less of it showing, a card can't be known.
LEAST_SHOWN = 0.1


def _axes(quad: Quad) -> tuple[Image, Image, Image]:
    """A round card has no way up, so its diameters are the pair that a pure stretch gives."""
    sides = np.stack([quad[1] + quad[2] - quad[0] - quad[3], quad[2] + quad[3] - quad[0] - quad[1]], axis=1) / 2
    left, lengths, _ = np.linalg.svd(sides)
    stretch = left * lengths @ left.T
    return quad.mean(axis=0), stretch[:, 0], stretch[:, 1]


def outliner_batch(scenes: Sequence[PictureScene], chance: Chance) -> list[Image]:
    """Pictures, then for each cell: the target maps, the weight of its heat, and the weight of its geometry."""
    examples = [_outliner_example(chance.choice(scenes), chance) for _ in range(OUTLINER_BATCH)]
    return [np.stack(part) for part in zip(*examples, strict=True)]


def _outliner_example(scene: PictureScene, chance: Chance) -> tuple[Image, ...]:
    turns, cells = chance.randrange(4), WINDOW // CELL
    picture = decoded(scene.jpeg, cv2.IMREAD_REDUCED_COLOR_2)[..., chance.sample(range(3), 3)]
    picture = np.rot90(picture, turns)
    xs, ys = np.meshgrid(*[(np.arange(cells, dtype=np.float32) + 0.5) * CELL] * 2)
    maps, heat_weight, geometry_weight = np.zeros((10, cells, cells), np.float32), np.ones_like(xs), np.zeros_like(xs)
    for card in scene.cards:
        quad = (card.quad + 0.5) / TOP_STEP - 0.5
        for _ in range(turns):
            quad = quad[:, ::-1] * (1, -1) + (0, WINDOW - 1)
        for first, shown in enumerate(card.shown[: 1 if scene.is_round else 4]):
            rolled = quad[np.arange(first, first + 4) % 4]
            at, across, down = (
                _axes(rolled) if scene.is_round else (rolled[0], rolled[1] - rolled[0], rolled[3] - rolled[0])
            )
            if not shown or min(at) < 0 or max(at) > WINDOW - 1:
                continue
            distance, spread = np.hypot(xs - at[0], ys - at[1]), 6.0 if scene.is_round else 2.6
            if shown < (0.4 if scene.is_round else 0.75):
                heat_weight[distance < 2 * spread] = 0
                continue
            heat, kind = np.exp(-0.5 * (distance**2 - distance.min() ** 2) / spread**2), int(scene.is_round)
            near = (heat > 0.3) & (heat >= maps[kind])
            maps[kind] = np.maximum(maps[kind], heat)
            lengths = np.hypot(*across), np.hypot(*down)
            geometry = (*(across / lengths[0]), *(down / lengths[1]), *np.log(np.array(lengths) / TYPICAL_EDGE))
            for channel, value in enumerate(((at[0] - xs[near]) / CELL, (at[1] - ys[near]) / CELL, *geometry), start=2):
                maps[channel][near] = value
            geometry_weight[near] = heat[near] / max(heat[near].sum(), 1)
    return np.ascontiguousarray(picture), maps, heat_weight, geometry_weight


def matcher_batch(scenes: Sequence[PictureScene], chance: Chance) -> list[Image]:
    """Crops of what is seen and then of what is known; for each, which cells show, its shifts, and what it is.

    What it is: its scene, its way up, its rank, its design, and its role.
    """
    examples: list[tuple[Image, Image, Image, tuple[int, ...]]] = []
    seen = 0
    while seen < SEEN_IN_A_BATCH:
        scene = scenes[number := chance.randrange(len(scenes))]
        found = _matcher_examples(scene, chance)
        examples += [(*each[:3], (number, *each[3])) for each in found]
        seen += sum(each[3][-1] != KNOWN for each in found)
    return [np.stack(part) for part in zip(*examples, strict=True)]


def _matcher_examples(scene: PictureScene, chance: Chance) -> list[tuple[Image, Image, Image, tuple[int, ...]]]:
    picture, top, channels = decoded(scene.jpeg), decoded(scene.top), chance.sample(range(3), 3)
    first = max(
        chance.sample(range(4), 4), key=lambda at: sum(card.shown[at] > 0.7 for card in scene.cards) * chance.random()
    )
    usable = [
        (number, card)
        for number, card in enumerate(scene.cards, start=1)
        if card.shown[first] > (0.3 if scene.is_round else 0.7)
    ]
    turn, examples = chance.around(math.pi) * scene.is_round, []
    for number, card in chance.sample(usable, min(len(usable), SEEN_IN_A_SCENE)):
        corners = np.array(card.shown) > 0.7
        true = _turned(np.roll(card.quad, -first, axis=0), turn + chance.around(0.14) * scene.is_round)
        is_rough = chance.happens(0.15)
        errors = [
            0.015 if is_shown and not scene.is_round else 0.09 if is_rough else 0.025
            for is_shown in np.roll(corners, -first)
        ]
        quad = _jittered(
            _guessed(true, chance, is_round=scene.is_round) if chance.happens(0.3) else true, errors, chance
        )
        to_crop = cv2.getPerspectiveTransform(quad, CROP_CORNERS)
        mine = cv2.warpPerspective(
            (top == number).astype(np.float32), to_crop @ np.diag([TOP_STEP, TOP_STEP, 1]), (CROP_SIDE, CROP_SIDE)
        )
        shown, shifts = (
            cv2.resize(mine, (GRID, GRID), interpolation=cv2.INTER_AREA).ravel(),
            (projected(true, to_crop) - CROP_CORNERS) / CROP_SIDE,
        )
        if shown.mean() >= LEAST_SHOWN:
            moves = (
                projected(
                    CELL_MIDDLES, cv2.getPerspectiveTransform(CROP_CORNERS, projected(true, to_crop).astype(np.float32))
                )
                - CELL_MIDDLES
            )
            error = np.average(np.linalg.norm(moves, axis=1), weights=shown) / CROP_SIDE
            role = LOST if error > LOST_BY else ASTRAY if error > ASTRAY_BY else SEEN
            examples.append(
                (straightened(picture, quad), shown, shifts.clip(-0.4, 0.4), (first, card.rank, card.design, role))
            )
    for photo in scene.photos if examples else ():
        true = _turned(np.roll(PHOTO_QUAD, -first, axis=0), turn)
        # A photo may be cut inside the card's edge.
        quad = _jittered(
            true + (true.mean(axis=0) - true) * chance.choice((0, 0, 0, chance.uniform(0, 0.1))), [0.01] * 4, chance
        )
        shifts = (projected(true, cv2.getPerspectiveTransform(quad, CROP_CORNERS)) - CROP_CORNERS) / CROP_SIDE
        examples.append(
            (
                straightened(decoded(photo.jpeg), quad),
                np.ones(GRID * GRID),
                shifts,
                (first, photo.rank, photo.design, KNOWN),
            )
        )
    if chance.happens(0.5):
        middle, reach = np.array([chance.uniform(80, SCENE_SIDE - 80) for _ in range(2)]), chance.log_uniform(40, 190)
        quad = _turned((SQUARE * 2 - 1) * (reach * chance.uniform(0.6, 1), reach) + middle, chance.around(math.pi))
        if all(np.linalg.norm(card.quad.mean(axis=0) - middle) > 0.3 * reach for card in scene.cards):
            examples.append(
                (straightened(picture, quad), np.zeros(GRID * GRID), np.zeros((4, 2)), (0, NOBODY, NOBODY, NO_CARD))
            )
    return [
        (crop[..., channels], shown.astype(np.float32), shifts.astype(np.float32).ravel(), what)
        for crop, shown, shifts, what in examples
    ]


def _turned(quad: Quad, turn: float) -> Quad:
    """About its own middle, in the card's own plane."""
    spin = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    return projected((SQUARE - 0.5) @ spin + 0.5, cv2.getPerspectiveTransform(SQUARE, quad.astype(np.float32))).astype(
        np.float32
    )


def _guessed(quad: Quad, chance: Chance, *, is_round: bool) -> Quad:
    """As the outliner may have it: with the wrong lengths, or from a corner of the card's drawing."""
    stretch = np.exp([chance.gauss(0, 0.22), chance.gauss(0, 0.22)])
    square: Image
    if is_round:
        square = (SQUARE - 0.5) * stretch**0.4 * math.exp(chance.gauss(-0.05, 0.2)) + 0.5
    elif chance.happens(0.2):
        square = SQUARE * stretch * 0.55 + (chance.uniform(0, 0.45), chance.uniform(0, 0.45))
    else:
        square = SQUARE * stretch
    return projected(square, cv2.getPerspectiveTransform(SQUARE, quad.astype(np.float32))).astype(np.float32)


def _jittered(quad: Quad, errors: Sequence[float], chance: Chance) -> Quad:
    moves = np.array([[chance.gauss(0, error), chance.gauss(0, error)] for error in errors]).clip(-0.2, 0.2)
    return projected(SQUARE + moves, cv2.getPerspectiveTransform(SQUARE, quad.astype(np.float32))).astype(np.float32)
