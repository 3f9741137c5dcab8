"""Rarer things on real cards and tables, and the faults of the worst cameras."""

import cv2
import numpy as np

from assistant.seeing.cards import Image
from training import effects, masks
from training.art import Art
from training.backgrounds import WOODS, smooth_noise
from training.chance import Chance, Colour
from training.faces import Face
from training.styles import Style


def decorate(cards: list[Face], style: Style, art: Art, chance: Chance) -> None:
    """Adds a rule or a pale cut edge round every card, a texture to the paper, and a maker's name to the aces."""
    rule = chance.near(chance.choice(((150, 150, 150), (235, 235, 235), style.inks[0])), 25)
    inset, line = chance.choice((1, 1, 2, int(min(style.margin) * 0.6))), chance.randint(1, 3)
    is_ruled, is_textured = chance.happens(0.6 if style.is_dark else 0.3), chance.happens(0.15)
    for card in cards:
        height, width = card.picture.shape[:2]
        if is_ruled:
            cv2.rectangle(card.picture, (inset, inset), (width - 1 - inset, height - 1 - inset), rule, line)
        if is_textured:
            texture = smooth_noise(height, width, chance.randint(8, 90), chance.randint(8, 70), chance) * 9
            card.picture[:] = cv2.add(card.picture, cv2.merge([texture] * 3), dtype=cv2.CV_8U)
        if card.rank == 0 and not style.is_bare and chance.happens(0.5):
            _add_small_print(card.picture, style.inks[card.suit], art, chance)


def rough_table(size: int, chance: Chance) -> Image:
    """Oak with open grain, carpet or cork: full of dark flecks that can pass for a rank and a pip."""
    rows = chance.randint(25, 130)
    columns = rows if chance.happens(0.4) else chance.randint(5, 30)
    flecks = smooth_noise(size, size, rows, columns, chance) + smooth_noise(size, size, 120, 120, chance) * 0.4
    flecks += smooth_noise(size, size, 9, 4, chance) * 0.6
    depth = np.clip(flecks * chance.uniform(0.4, 1.2), 0, 1) * chance.uniform(120, 240)
    wood = masks.flat(chance.near(chance.choice((*WOODS, (150, 160, 165))), 30), size, size)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), chance.uniform(0, 180), 1.2)
    return cv2.warpAffine(masks.painted(wood, depth, (10, 15, 25)), turn, (size, size), borderMode=cv2.BORDER_REFLECT)


def harsh_camera(picture: Image, index_size: float, chance: Chance) -> Image:
    if chance.happens(0.03):
        picture = _behind_stripes(picture, index_size, chance)
    if chance.happens(0.12):
        # A lens blurs before the sensor clips, so bright paper eats thin strokes.
        soft = cv2.GaussianBlur(picture, (0, 0), max(0.4, index_size * chance.uniform(0.015, 0.05)))
        picture = cv2.convertScaleAbs(soft, alpha=chance.uniform(1.1, 1.45))
    picture = effects.photographed(picture, index_size, chance)
    if index_size > 14 and chance.happens(0.15):
        # The reader enlarges small pictures, JPEG blocks and all.
        height, width = picture.shape[:2]
        scale = chance.uniform(max(0.5, 10 / index_size), 0.85)
        small = cv2.resize(picture, (round(width * scale), round(height * scale)), interpolation=cv2.INTER_AREA)
        decoded = cv2.imdecode(np.frombuffer(effects.compressed(small, chance), np.uint8), cv2.IMREAD_COLOR)
        picture = cv2.resize(np.asarray(decoded), (width, height))
    return picture


def _behind_stripes(picture: Image, index_size: float, chance: Chance) -> Image:
    """The shadow of a blind, a net, or a screen's moire."""
    size = len(picture)
    lines = np.zeros((size * 2, size * 2), np.uint8)
    step = max(4, round(index_size * chance.log_uniform(0.3, 1.5)))
    lines[::step] = 255
    if chance.happens(0.5):
        lines[:, ::step] = 255
    turn = cv2.getRotationMatrix2D((size, size), chance.uniform(0, 180), 1) - np.array([[0, 0, size / 2]] * 2)
    shade = cv2.convertScaleAbs(cv2.warpAffine(lines, turn, (size, size)), alpha=chance.uniform(0.3, 0.9))
    return masks.painted(picture, shade, chance.colour(0, 120))


def _add_small_print(picture: Image, colour: Colour, art: Art, chance: Chance) -> None:
    ink, letters = np.zeros(picture.shape[:2], np.uint8), list(chance.choice(art.fonts).values())
    for y in chance.sample((62, 190, 208, 226), 2):
        size = chance.uniform(8, 18)
        for x in np.arange(62, picture.shape[1] - 58, size * 0.8):
            masks.stamp(ink, masks.sized(chance.choice(letters), size * 0.7, size), float(x), y)
    picture[:] = masks.painted(picture, ink, colour)
