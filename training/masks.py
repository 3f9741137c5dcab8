"""Small operations on masks: one-channel pictures in which 255 is ink."""

import cv2
import numpy as np

from assistant.seeing.cards import Image
from training.chance import Chance, Colour


def trimmed(mask: Image) -> Image:
    left, top, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[top : top + height, left : left + width] if width else mask


def sized(picture: Image, width: float, height: float) -> Image:
    method = cv2.INTER_AREA if height < picture.shape[0] * 0.65 else cv2.INTER_LINEAR
    return cv2.resize(picture, (max(2, round(width)), max(2, round(height))), interpolation=method)


def aspect(picture: Image) -> float:
    return float(picture.shape[1] / picture.shape[0])


def stamp(page: Image, mask: Image, x: float, y: float) -> None:
    """Adds ink to a page, centred on a point."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    part = mask[max(0, -top) : max(0, page.shape[0] - top), max(0, -left) : max(0, page.shape[1] - left)]
    target = page[max(0, top) :, max(0, left) :][: part.shape[0], : part.shape[1]]
    np.maximum(target, part, out=target)


def painted(picture: Image, mask: Image, paint: Image | Colour) -> Image:
    """The picture with a colour, or another picture, laid on it through a mask."""
    weight = mask.astype(np.float32) * np.float32(1 / 255)
    layer = flat(paint, *picture.shape[:2]) if isinstance(paint, tuple) else paint
    return cv2.blendLinear(layer, picture, weight, 1 - weight)


def flat(colour: Colour, height: int, width: int) -> Image:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, cv2.FILLED)


def thickened(mask: Image, across: int, down: int) -> Image:
    return cv2.dilate(np.pad(mask, max(across, down)), np.ones((down + 1, across + 1), np.uint8))


def thinned(mask: Image, across: int) -> Image:
    """Narrows the upright strokes, but keeps a trace of every stroke so that hairlines survive."""
    padded = np.pad(mask, across)
    return cv2.addWeighted(cv2.erode(padded, np.ones((1, across + 1), np.uint8)), 0.7, padded, 0.3, 0)


def stroke_width(mask: Image) -> float:
    """Twice the area over the perimeter, which is the width of a long thin stroke."""
    solid = np.pad((mask > 127).astype(np.uint8), 1)
    perimeter = np.count_nonzero(cv2.morphologyEx(solid, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    return 2 * int(np.count_nonzero(solid)) / max(int(perimeter), 1)


def outlined(mask: Image, line: int) -> Image:
    padded = np.pad(mask, 1)
    return cv2.subtract(padded, cv2.erode(padded, np.ones((2 * line + 1, 2 * line + 1), np.uint8)))


def bent(mask: Image, chance: Chance, amount: float) -> Image:
    """The shape with its waist moved and its sides bowed, as another designer might have drawn it."""
    padded = np.pad(mask, 6)
    height, width = padded.shape
    xs, ys = np.linspace(-1, 1, width, dtype=np.float32), np.linspace(-1, 1, height, dtype=np.float32)[:, None]
    taper = 1 + chance.around(amount) * ys + chance.around(amount) * (ys**2 - 0.4)
    across = (xs * taper + 1) * (width - 1) / 2
    down = (ys + chance.around(amount) * (1 - ys**2) + 0 * xs + 1) * (height - 1) / 2
    return trimmed(cv2.remap(padded, across, down, cv2.INTER_LINEAR))
