"""Tables, and the things on them that must not be taken for cards."""

import cv2
import numpy as np

from assistant.seeing.cards import Image
from training import masks
from training.art import Art
from training.chance import Chance

WOODS = ((60, 110, 170), (130, 175, 210), (30, 50, 90), (170, 200, 220))
CLOTHS = ((50, 110, 30), (25, 25, 25), (225, 225, 225), (150, 150, 150), (120, 60, 30), (40, 30, 130))


def background(height: int, width: int, art: Art, chance: Chance) -> Image:
    [make] = chance.choices((_wood, _cloth, _photo, _pattern, _drawing), (25, 25, 28, 12, 10))
    picture = make(height, width, art, chance)
    if chance.happens(0.3):
        picture = _with_print(picture, art, chance)
    if chance.happens(0.35):
        _add_clutter(picture, chance)
    return picture


def smooth_noise(height: int, width: int, rows: int, columns: int, chance: Chance) -> Image:
    return cv2.resize(chance.noise(rows, columns), (width, height), interpolation=cv2.INTER_CUBIC)


def _turned(picture: Image, height: int, width: int, zoom: float, chance: Chance) -> Image:
    centre = (chance.uniform(0.2, 0.8) * picture.shape[1], chance.uniform(0.2, 0.8) * picture.shape[0])
    matrix = cv2.getRotationMatrix2D(centre, chance.uniform(0, 360), zoom)
    matrix[:, 2] += (width / 2 - centre[0], height / 2 - centre[1])
    return cv2.warpAffine(picture, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)


def _shaded(colour: tuple[float, float, float], shade: Image) -> Image:
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=value) for value in colour])


def _wood(height: int, width: int, _: Art, chance: Chance) -> Image:
    rings = np.sin(smooth_noise(256, 256, chance.randint(4, 14), 3, chance) * chance.uniform(2, 12))
    grain = smooth_noise(256, 256, chance.randint(60, 220), chance.randint(4, 40), chance)
    shade = 1 + rings * chance.uniform(0.02, 0.22) + grain * chance.uniform(0.02, 0.22)
    return _turned(_shaded(chance.near(chance.choice(WOODS), 30), shade), height, width, chance.uniform(0.8, 2), chance)


def _cloth(height: int, width: int, _: Art, chance: Chance) -> Image:
    cell = chance.log_uniform(1.5, 12)
    shade = 1 + smooth_noise(height, width, int(height / cell), int(width / cell), chance) * chance.log_uniform(
        0.005, 0.3
    )
    return _shaded(chance.near(chance.choice(CLOTHS), 25) if chance.happens(0.7) else chance.colour(), shade)


def _photo(height: int, width: int, art: Art, chance: Chance) -> Image:
    picture = _turned(chance.choice(art.photos), height, width, chance.log_uniform(0.35, 1.5), chance)
    return np.ascontiguousarray(picture[..., chance.sample(range(3), 3)])


def _drawing(height: int, width: int, art: Art, chance: Chance) -> Image:
    drawing = chance.choice(chance.choice([*art.courts, art.backs]))
    return _turned(drawing, height, width, chance.log_uniform(0.6, 3), chance)


def _pattern(height: int, width: int, art: Art, chance: Chance) -> Image:
    """Keyboards, checked cloths, and cloths printed with hearts or blots."""
    ink = np.zeros((256, 256), np.uint8)
    picture = masks.flat(chance.near(chance.choice(CLOTHS), 40), 256, 256)
    step, kind, font = chance.randint(18, 52), chance.randrange(3), chance.choice(art.fonts)
    key = chance.near(chance.choice(CLOTHS[1:4]), 20)
    motif = masks.sized(chance.choice(chance.choice(art.pips)), step * 0.6, step * 0.6)
    for y in range(0, 256, step):
        for x in range(-(y // step % 2) * step // 2, 256, step):
            if kind == 0:
                cv2.rectangle(picture, (x + 2, y + 2), (x + step - 3, y + step - 3), key, cv2.FILLED)
                glyph = chance.choice(list(font.values()))
                motif = masks.sized(glyph, step * 0.4 * min(masks.aspect(glyph), 1.5), step * 0.4)
            masks.stamp(ink, motif, x + step * 0.45, y + step * 0.45)
    if kind == 2:
        ink = cv2.convertScaleAbs(np.clip(smooth_noise(256, 256, step, step, chance) * 3 - 1, 0, 1), alpha=255)
    colour = (255 - key[0], 255 - key[1], 255 - key[2]) if kind == 0 else chance.colour()
    return _turned(masks.painted(picture, ink, colour), height, width, chance.uniform(0.8, 1.8), chance)


def _with_print(picture: Image, art: Art, chance: Chance) -> Image:
    """Lays a page of text on the table: a newspaper, a score sheet, the lid of a box."""
    ink = np.zeros((200, 240), np.uint8)
    font, size = chance.choice(art.fonts), chance.log_uniform(8, 50)
    letters = chance.choice((list(font), list("0123456789"), list("AJQK2345678910OEDRSoe*")))
    scale = size / font["K"].shape[0]
    glyphs = [
        masks.sized(font[c], font[c].shape[1] * scale, font[c].shape[0] * scale) for c in chance.choices(letters, k=16)
    ]
    spacing = chance.log_uniform(0.08, 1.2) * size
    for y in np.arange(size, 200 - size / 2, size * chance.uniform(1.2, 2.2)):
        x = chance.uniform(6, 30)
        while x < 230 - size:
            glyph = chance.choice(glyphs)
            masks.stamp(ink, glyph, x + glyph.shape[1] / 2, float(y))
            x += glyph.shape[1] + spacing + size * chance.happens(0.15)
    paper, colour = chance.near((235, 235, 235), 20), chance.near(chance.choice(((30, 30, 30), (40, 40, 190))), 30)
    if chance.happens(0.3):
        paper, colour = chance.colour(0, 140), paper
    height, width = picture.shape[:2]
    matrix: Image = cv2.getRotationMatrix2D((120, 100), chance.uniform(0, 360), chance.uniform(0.9, 1.4))
    matrix[:, 2] += (chance.uniform(0, width) - 120, chance.uniform(0, height) - 100)
    page = masks.painted(masks.flat(paper, 200, 240), ink, colour)
    return cv2.warpAffine(page, matrix, (width, height), picture, borderMode=cv2.BORDER_TRANSPARENT)


def _add_clutter(picture: Image, chance: Chance) -> None:
    height, width = picture.shape[:2]
    for _ in range(chance.randint(2, 14)):
        centre = (chance.randrange(width), chance.randrange(height))
        axes = (int(chance.log_uniform(2, 70)), int(chance.log_uniform(2, 70)))
        colour = chance.colour() if chance.happens(0.5) else chance.near(chance.choice(CLOTHS[1:3]), 25)
        line, arc = chance.choice((cv2.FILLED, 1, 2, 4)), chance.choice((360, 360, 200))
        cv2.ellipse(picture, centre, axes, chance.uniform(0, 180), 0, arc, colour, line, cv2.LINE_AA)
