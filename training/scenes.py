"""Lays faces on a table, views them from some angle, and labels the indices that show."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from assistant.seeing.cards import Corner, Image
from training import effects, masks
from training.chance import Chance
from training.faces import INK_SAMPLES, Face
from training.layouts import Pose

# An index is readable when these shares of its rank and pip show, and hopeless with less of its rank than the last.
READABLE_RANK, READABLE_PIP, HOPELESS_RANK = 0.72, 0.4, 0.4
# Ink that ends up within this many grey levels of its paper has been wiped out by glare or darkness.
LEAST_CONTRAST = 8
SKINS = ((150, 175, 225), (120, 150, 205), (85, 115, 170), (50, 70, 110), (175, 190, 235))

Camera = Callable[[Image, float, Chance], Image]


@dataclass(frozen=True)
class Label:
    # The centres of the rank and of the pip.
    points: Image
    rank: int
    suit: int
    on_right: bool
    rank_shown: float
    pip_shown: float
    # Between the rank's ink and its paper in the finished picture, in the colour where it is greatest.
    contrast: float

    @property
    def corner(self) -> Corner:
        (rank_x, rank_y), (pip_x, pip_y) = self.points.tolist()
        return Corner((rank_x, rank_y), (pip_x, pip_y))

    @property
    def is_readable(self) -> bool:
        return self.rank_shown >= READABLE_RANK and self.pip_shown >= READABLE_PIP

    @property
    def is_wiped_out(self) -> bool:
        return self.contrast < LEAST_CONTRAST

    @property
    def is_hopeless(self) -> bool:
        return self.rank_shown < HOPELESS_RANK


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    labels: list[Label]

    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))

    def has_no_index_at(self, corner: Corner) -> bool:
        for label in self.labels:
            true = label.corner
            near = math.dist(corner.rank_at, true.rank_at) < true.size * 0.55
            if near and not label.is_hopeless and corner.alignment(true) > 0.6 and 0.55 < corner.size / true.size < 1.7:
                return False
        return True


def viewpoint(centre: tuple[float, float], card_height: float, chance: Chance, steepest: float) -> Image:
    """The projection from the table, in card heights, to the picture."""
    squash = chance.uniform(0.85, 1) if chance.happens(0.45) else chance.uniform(steepest, 0.9)
    tilt = np.array([[squash**-0.3, 0, 0], [0, squash**0.7, 0], [0, -(1 - squash) * chance.uniform(0, 0.22), 1]])
    zoom = np.diag([card_height, card_height, 1])
    return np.asarray(moved(*centre) @ zoom @ turned(chance.around(math.pi)) @ tilt @ turned(chance.around(math.pi)))


class Table:
    def __init__(self, picture: Image, chance: Chance) -> None:
        self._picture = picture
        self._chance = chance
        # Which card is on top at each pixel, counting from 1.
        self.top: Image = np.zeros(picture.shape[:2], np.uint8)
        self.laid: list[tuple[Face, Image]] = []
        self._shadow = chance.log_uniform(0.06, 0.6)
        self._shadow_offset = (chance.around(0.012), chance.around(0.012))

    def lay(self, face: Face, pose: Pose, view: Image) -> None:
        height, width = face.picture.shape[:2]
        centred = np.diag([1 / height, 1 / height, 1]) @ moved(-width / 2, -height / 2)
        matrix = view @ moved(*pose[:2]) @ turned(pose[2]) @ centred
        self.laid.append((face, matrix))
        outline = projected(np.array([(0, 0), (width, 0), (width, height), (0, height)]), matrix)
        left, top = np.maximum(outline.min(axis=0) - 6, 0).astype(int)
        right, bottom = np.minimum(outline.max(axis=0) + 6, self.top.shape[::-1]).astype(int)
        if right - left < 2 or bottom - top < 2:
            return
        scale = math.sqrt(cv2.contourArea(outline.astype(np.float32)) / (width * height))
        # Warping alone would skip pixels and break thin strokes.
        source = cv2.GaussianBlur(face.picture, (0, 0), 0.38 / scale) if scale < 0.75 else face.picture
        local, size = moved(-left, -top) @ matrix, (right - left, bottom - top)
        card = cv2.warpPerspective(source, local, size, borderMode=cv2.BORDER_REPLICATE)
        mask = cv2.warpPerspective(_card_shape(height, width) if face.shape is None else face.shape, local, size)
        offset = moved(*(value * height * scale for value in self._shadow_offset))[:2]
        shadow = cv2.GaussianBlur(cv2.warpAffine(mask, offset, size), (0, 0), 0.7 + scale * height / 280)
        window = self._picture[top:bottom, left:right]
        shaded = masks.painted(window, cv2.convertScaleAbs(shadow, alpha=self._shadow), (0, 0, 0))
        window[:] = masks.painted(shaded, mask, cv2.convertScaleAbs(card, alpha=self._chance.uniform(0.94, 1.02)))
        self.top[top:bottom, left:right][mask > 127] = len(self.laid)

    def add_finger(self, tip: tuple[float, float], card_height: float, turn: float | None = None) -> None:
        turn = self._chance.around(math.pi) if turn is None else turn
        width = max(3, card_height * self._chance.uniform(0.14, 0.24))
        base = (tip[0] + math.cos(turn) * card_height, tip[1] + math.sin(turn) * card_height)
        ends = (round(tip[0]), round(tip[1])), (round(base[0]), round(base[1]))
        mask = cv2.line(np.zeros_like(self.top), *ends, 255, round(width), cv2.LINE_AA)
        soft = cv2.blur(mask, (round(width * 0.6), round(width * 0.6)))
        skin = self._chance.near(self._chance.choice(SKINS), 20)
        finger = cv2.merge([cv2.convertScaleAbs(soft, alpha=value / 400, beta=value * 0.38) for value in skin])
        cv2.circle(finger, ends[0], round(width * 0.3), self._chance.near(skin, 35), cv2.FILLED, cv2.LINE_AA)
        self._picture = masks.painted(masks.painted(self._picture, soft // 2, (0, 0, 0)), mask, finger)
        self.top[mask > 127] = 0

    def photograph(self, index_size: float, mirrored: bool, camera: Camera = effects.photographed) -> Scene:
        clean = cv2.flip(self._picture, 1) if mirrored else self._picture
        picture = camera(clean, index_size, self._chance)
        labels = []
        height, width = self.top.shape
        for number, (face, matrix) in enumerate(self.laid, start=1):
            for index in face.indices:
                points = projected(index.points, matrix)
                x, y = np.rint(points[2:]).astype(int).T
                inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
                shown = inside & (self.top[y.clip(0, height - 1), x.clip(0, width - 1)] == number)
                if shown.any():
                    centres = points[:2] * (-1, 1) + (width - 1, 0) if mirrored else points[:2]
                    shares = float(shown[:INK_SAMPLES].mean()), float(shown[INK_SAMPLES:].mean())
                    contrast = _contrast(clean, picture, centres)
                    labels.append(Label(centres, face.rank, face.suit, index.on_right != mirrored, *shares, contrast))
        return Scene(effects.compressed(picture, self._chance), labels)


def _contrast(clean: Image, picture: Image, centres: Image) -> float:
    side = max(4, round(math.dist(*centres) * 0.7))
    before, after = (cv2.getRectSubPix(each, (side, side), tuple(centres[0].tolist())) for each in (clean, picture))
    dark = cv2.threshold(before.min(axis=2), 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    return max(abs(one - other) for one, other in zip(cv2.mean(after, dark), cv2.mean(after, ~dark), strict=True))


@cache
def _card_shape(height: int, width: int) -> Image:
    radius = height // 26
    shape = np.zeros((height, width), np.uint8)
    shape[radius + 1 : -radius - 1, radius + 1 : -radius - 1] = 255
    return cv2.blur(cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)), (3, 3))


def moved(x: float, y: float) -> Image:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float64)


def turned(turn: float) -> Image:
    return np.array([[math.cos(turn), -math.sin(turn), 0], [math.sin(turn), math.cos(turn), 0], [0, 0, 1]])


def projected(points: Image, matrix: Image) -> Image:
    return np.asarray(cv2.perspectiveTransform(points.astype(np.float64)[None], matrix)[0])
