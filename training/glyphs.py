"""Varies rank glyphs in the ways that card makers do: narrow tens, tails on queens, heavy and light strokes."""

import cv2
import numpy as np

from assistant.seeing.cards import Image
from training import masks
from training.art import Lettering
from training.chance import Chance

HEIGHT = 56
_STRANGE = (*"CFGLMNOPSTUWXYZ0aefhmnrtuwxy$*?&", "11", "12", "13", "14", "15", "20", "21")


def rank_glyph(rank: str, font: Lettering, deck: Lettering, chance: Chance) -> Image:
    """The deck's own glyph if it has one, or else one made from the font."""
    if rank == "Q" and chance.happens(0.45):
        return _queen(font, chance)
    if rank in deck:
        glyph = deck[rank]
    elif rank == "10":
        glyph = _ten(font, chance)
    elif rank == "1" and chance.happens(0.15):
        glyph = font["I"]
    else:
        glyph = font[rank]
    glyph = _standard(glyph)
    if rank == "J" and not deck and chance.happens(0.3):
        glyph = _jack(masks.stroke_width(glyph), chance)
    if rank == "3" and chance.happens(0.15):
        glyph = _flat_topped_three(masks.stroke_width(glyph), chance)
    if rank == "7" and chance.happens(0.15):
        glyph = _with_flourish(glyph, chance)
    return masks.bent(glyph, chance, 0.13)


def strange_glyph(font: Lettering, symbols: list[Image], chance: Chance) -> Image:
    """One that is no rank in any deck that is read."""
    if chance.happens(0.4):
        return _standard(chance.choice(symbols))
    parts = [_standard(font[each]) for each in chance.choice(_STRANGE)]
    return masks.bent(np.hstack([np.pad(part, ((0, 0), (2, 2))) for part in parts]), chance, 0.13)


def reweighted(glyph: Image, width: float, stroke: float) -> Image:
    """The glyph squeezed to a width, with its strokes brought towards a thickness. Both are fractions of its height."""
    squeezed = masks.sized(glyph, HEIGHT * width, HEIGHT)
    extra = round(min(stroke * HEIGHT, width * HEIGHT * 0.24) - masks.stroke_width(squeezed))
    if extra < -3:
        return masks.trimmed(masks.thinned(squeezed, min(-extra // 2, 3)))
    return masks.trimmed(masks.thickened(squeezed, extra, extra * 2 // 3)) if extra > 0 else squeezed


def _standard(glyph: Image) -> Image:
    return masks.sized(glyph, HEIGHT * masks.aspect(glyph), HEIGHT)


def _ten(font: Lettering, chance: Chance) -> Image:
    zero = _standard(font["0"] if chance.happens(0.6) and not _is_marked(font["0"]) else font["O"])
    zero = masks.sized(zero, HEIGHT * chance.uniform(0.45, 0.7), HEIGHT)
    bar = np.full((HEIGHT, max(3, round(masks.stroke_width(zero) * 1.15))), 255, np.uint8)
    one = bar if chance.happens(0.45) else _standard(font["1"])
    return np.hstack([one, np.zeros((HEIGHT, chance.randint(3, 11)), np.uint8), zero])


def _is_marked(zero: Image) -> bool:
    """Programmers' fonts put a dot or slash in the zero."""
    return bool(zero[zero.shape[0] // 2, zero.shape[1] // 2] > 60)


def _rounded_box(width: int, height: int, radius: int) -> Image:
    box = np.zeros((height, width), np.uint8)
    box[radius:-radius, radius:-radius] = 255
    return cv2.dilate(box, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1)))


def _jack(stroke: float, chance: Chance) -> Image:
    canvas, line = np.zeros((80, 80), np.uint8), max(4, round(stroke))
    radius, serif = chance.randint(9, 15), chance.choice((0, 7, 11))
    cv2.line(canvas, (50, 12), (50, 66 - radius), 255, line)
    cv2.ellipse(canvas, (50 - radius, 66 - radius), (radius, radius), 0, 0, 180, 255, line, cv2.LINE_AA)
    cv2.line(canvas, (50 - 2 * radius, 66 - radius), (50 - 2 * radius, 66 - radius - chance.randint(0, 9)), 255, line)
    cv2.line(canvas, (50 - serif, 12), (50 + chance.choice((0, serif, serif)), 12), 255, line - 1)
    return masks.trimmed(canvas)


def _flat_topped_three(stroke: float, chance: Chance) -> Image:
    canvas, line = np.zeros((80, 80), np.uint8), max(4, round(stroke))
    radius, waist = chance.randint(14, 18), chance.randint(30, 38)
    top = np.array([(40 - radius, 10 + chance.choice((0, 8))), (40 - radius, 10), (38 + radius, 10), (36, waist)])
    cv2.polylines(canvas, [top], False, 255, line, cv2.LINE_AA)
    reach = (68 - waist) // 2
    cv2.ellipse(canvas, (40, waist + reach), (radius, reach), 0, -100, chance.randint(140, 175), 255, line, cv2.LINE_AA)
    return masks.trimmed(canvas)


def _with_flourish(seven: Image, chance: Chance) -> Image:
    """A bar through the stem, as in much of Europe, or a foot under it."""
    row = int(len(seven) * chance.choice((chance.uniform(0.45, 0.58), 0.95)))
    stem, reach = int(seven[row].argmax()) + 2, int(seven.shape[1] * chance.uniform(0.22, 0.38))
    line = max(2, round(masks.stroke_width(seven) * 0.7))
    return cv2.line(seven.copy(), (stem - reach, row), (stem + reach, row), 255, line)


def _queen(font: Lettering, chance: Chance) -> Image:
    width = chance.randint(24, 52)
    bowl = masks.sized(font["O"], width, HEIGHT)
    if chance.happens(0.4):
        bowl = masks.outlined(_rounded_box(width, HEIGHT, chance.randint(9, width // 2 - 1)), chance.randint(4, 7))
    # Points are fractions of the bowl.
    slash = (
        (chance.uniform(0.3, 0.62), chance.uniform(0.55, 0.9)),
        (0.72, chance.uniform(0.8, 1)),
        (chance.uniform(0.85, 1.2), chance.uniform(0.98, 1.2)),
    )
    wave = (
        (chance.uniform(-0.25, 0.2), chance.uniform(0.62, 0.85)),
        (chance.uniform(0.35, 0.6), chance.uniform(0.62, 0.85)),
        (chance.uniform(0.75, 0.95), chance.uniform(0.9, 1.08)),
        (chance.uniform(1, 1.3), chance.uniform(0.88, 1.1)),
    )
    hook = (
        (chance.uniform(0.4, 0.6), chance.uniform(0.75, 0.98)),
        (chance.uniform(0.5, 0.7), chance.uniform(1.08, 1.25)),
        (chance.uniform(0.75, 1.1), chance.uniform(1.08, 1.25)),
    )
    foot = ((0.5, 0.95), (chance.uniform(1.15, 1.35), chance.uniform(0.93, 1.03)))
    tail = np.array(chance.choice((slash, slash, wave, wave, hook, hook, foot))) * (width, HEIGHT) + 20
    line = max(3, round(masks.stroke_width(bowl) * chance.uniform(0.7, 1.1)))
    return masks.trimmed(cv2.polylines(np.pad(bowl, 20), [tail.astype(np.int32)], False, 255, line, cv2.LINE_AA))
