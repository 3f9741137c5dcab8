"""Paints the faces, backs and jokers of an invented deck."""

from dataclasses import dataclass

import cv2
import numpy as np

from assistant.game.rules import JOKER
from assistant.seeing.cards import GLYPHS, RANKS, Image
from training import glyphs, masks
from training.art import COURTS, Art
from training.chance import Chance
from training.styles import CARD_HEIGHT, Style

INK_SAMPLES = 24
# The class of an index that is none of those that are read.
STRANGE = len(GLYPHS)
# Where no pip is under the rank, the index is taken to end this many heights of the rank below its middle.
REACH_WITH_NO_PIP_UNDER = 1.2
# The pips in the top half of each number card, and those on its middle line, from -1 to 1 across and down.
_SIDES = [(-1, -1), (1, -1)]
_FOUR_ROWS: list[tuple[float, float]] = [*_SIDES, (-1, -1 / 3), (1, -1 / 3)]
_PIP_PLACES: dict[str, tuple[list[tuple[float, float]], list[tuple[float, float]]]] = {
    "A": ([], [(0, 0)]),
    "2": ([(0, -1)], []),
    "3": ([(0, -1)], [(0, 0)]),
    "4": ([*_SIDES], []),
    "5": ([*_SIDES], [(0, 0)]),
    "6": ([*_SIDES], [(-1, 0), (1, 0)]),
    "7": ([*_SIDES], [(-1, 0), (1, 0), (0, -0.5)]),
    "8": ([*_SIDES, (0, -0.5)], [(-1, 0), (1, 0)]),
    "9": (_FOUR_ROWS, [(0, 0)]),
    "10": ([*_FOUR_ROWS, (0, -2 / 3)], []),
}


@dataclass(frozen=True)
class PrintedIndex:
    # The centres of the rank and the pip, then INK_SAMPLES points on the ink of each, to tell how much is covered.
    points: Image
    on_right: bool


@dataclass(frozen=True)
class Face:
    picture: Image
    rank: int = -1
    suit: int = -1
    indices: tuple[PrintedIndex, ...] = ()
    # Its outline as a mask, if it isn't an ordinary card's.
    shape: Image | None = None


def index_points(glyph: Image, glyph_at: tuple[float, float], pip: Image, pip_at: tuple[float, float]) -> Image:
    def on_ink(mask: Image, centre: tuple[float, float]) -> Image:
        ink = np.argwhere(mask > mask.max() // 2)
        spread = ink[np.linspace(0, len(ink) - 1, INK_SAMPLES).astype(int)]
        return np.asarray((spread - np.array(mask.shape) / 2)[:, ::-1] + centre)

    return np.vstack([glyph_at, pip_at, on_ink(glyph, glyph_at), on_ink(pip, pip_at)])


def with_opposites(indices: list[PrintedIndex], width: int, height: int) -> tuple[PrintedIndex, ...]:
    return (*indices, *(PrintedIndex((width - 1, height - 1) - index.points, index.on_right) for index in indices))


def paint_face(
    rank: int,
    suit: int,
    style: Style,
    art: Art,
    chance: Chance,
    *,
    glyph: Image | None = None,
    pip: Image | None = None,
) -> Face:
    """The face's own rank is its glyph's class. With another `glyph` or `pip` in its index, it is a strange one."""
    name, is_strange = RANKS[rank], glyph is not None or pip is not None
    letter = dict(zip("AJQK", style.letters, strict=True)).get(name, name)
    glyph = glyphs.rank_glyph(letter, style.font, style.deck_lettering, chance) if glyph is None else glyph
    width = min(masks.aspect(glyph) * style.squeeze, chance.uniform(0.7, 1.25) if name == "10" else 1.05)
    glyph = glyphs.reweighted(glyph, width, style.stroke)
    glyph = masks.sized(glyph, style.glyph_height * masks.aspect(glyph), style.glyph_height)
    pip = _pip(style, suit, style.pip_height) if pip is None else masks.sized(pip, style.pip_height, style.pip_height)

    column = max(glyph.shape[1], pip.shape[1])
    x, y = style.margin[0] + column / 2, style.margin[1] + style.glyph_height / 2
    ink = np.zeros((CARD_HEIGHT, style.width), np.uint8)
    indices = []
    for centre in (x, style.width - x)[: 1 + (style.four_corners and not style.is_side_by_side)]:
        pip_at = (centre + chance.around(1.5), y + style.glyph_height / 2 + style.gap + style.pip_height / 2)
        if style.is_side_by_side:
            beside = centre + glyph.shape[1] / 2 + style.gap + pip.shape[1] / 2
            pip_at = (min(beside, style.width - pip.shape[1] / 2 - 3), y + chance.around(0.4) * (len(glyph) - len(pip)))
        masks.stamp(ink, glyph, centre, y)
        masks.stamp(ink, pip, *pip_at)
        points = index_points(glyph, (centre, y), pip, pip_at)
        if style.is_side_by_side:
            points[1] = centre, y + REACH_WITH_NO_PIP_UNDER * style.glyph_height
        indices.append(PrintedIndex(points, centre != x))

    if not style.four_corners and style.lone_pips:
        masks.stamp(ink, pip, style.width - x, y)

    picture = masks.flat(style.paper, CARD_HEIGHT, style.width)
    inset = int(min(style.margin[0] + column + chance.uniform(1, 7), style.width * 0.38))
    if style.is_bare:
        name = "A" if style.glyph_height < 70 and style.is_side_by_side and chance.happens(0.5) else ""
    elif name in COURTS:
        _add_picture(picture, chance.choice(art.courts[suit]), inset, style, chance)
        if chance.happens(0.6):
            big = _pip(style, suit, style.body_pip_height * chance.uniform(0.7, 1))
            side = chance.choice((1, 1, -1))
            masks.stamp(
                ink,
                big,
                style.width / 2 - side * (style.width / 2 - inset - chance.uniform(-3, 5) - big.shape[1] / 2),
                chance.uniform(30, 60),
            )
    elif style.framed:
        _add_frame(picture, inset, chance.randint(18, 45), style, chance)
    ink = _with_body(ink, name, _pip(style, suit, style.body_pip_height), inset, chance)
    printed = (STRANGE, -1) if is_strange else (GLYPHS.index(letter), suit)
    return Face(
        masks.painted(picture, ink, style.inks[suit]), *printed, with_opposites(indices, style.width, CARD_HEIGHT)
    )


def paint_back(style: Style, art: Art, chance: Chance) -> Face:
    picture = masks.flat(style.paper, CARD_HEIGHT, style.width)
    edge = chance.randint(1, 14)
    pattern = chance.choice(art.backs if chance.happens(0.75) else art.photos)[..., chance.sample(range(3), 3)]
    picture[edge:-edge, edge:-edge] = masks.sized(pattern, style.width - 2 * edge, CARD_HEIGHT - 2 * edge)
    return Face(picture)


def paint_joker(style: Style, art: Art, chance: Chance) -> Face:
    """Its index is the top of its word. A lone letter with no pip is no index."""
    picture, drawing = masks.flat(style.paper, CARD_HEIGHT, style.width), chance.choice(art.jokers)
    _add_picture(picture, drawing[25:-25, 42:-42], 40, style, chance)
    ink = np.zeros((CARD_HEIGHT, style.width), np.uint8)
    word = chance.choice(("JOKER",) * 6 + ("JOLLY", "Joker", "A", "2", "7", "K", "SKIP", "WILD", "HERO"))
    height = chance.uniform(13, 24) if len(word) > 2 else chance.uniform(22, 34)
    x, top, step = style.margin[0] + 12, style.margin[1] + height / 2, height * chance.uniform(1.05, 1.6)
    for row, letter in enumerate(word):
        glyph = masks.sized(style.font[letter], height * min(masks.aspect(style.font[letter]), 1.1), height)
        masks.stamp(ink, glyph, x, top + row * step)
    picture = masks.painted(picture, cv2.max(ink, cv2.flip(ink, -1)), chance.choice(style.inks))
    if not word.startswith("J"):
        return Face(picture)
    block = np.full((round(2 * step), round(height * 0.7)), 255, np.uint8)
    index = PrintedIndex(index_points(block, (x, top + step / 2), block, (x, top + 2.5 * step)), on_right=False)
    return Face(picture, GLYPHS.index(JOKER), -1, with_opposites([index], style.width, CARD_HEIGHT))


def _pip(style: Style, suit: int, height: float) -> Image:
    pip = style.pips[suit]
    if style.pip_filling < 1:
        pip = cv2.max(masks.outlined(pip, 5), np.pad(cv2.convertScaleAbs(pip, alpha=style.pip_filling), 1))
    return masks.sized(pip, height * min(masks.aspect(pip) * style.pip_squeeze, 1.3), height)


def _with_body(ink: Image, rank: str, pip: Image, inset: int, chance: Chance) -> Image:
    """Adds the large pips, and repeats the top half upside down."""
    halves, middles = _PIP_PLACES.get(rank, ([], []))
    centre_x, centre_y = ink.shape[1] / 2, CARD_HEIGHT / 2
    reach_x = max(12, centre_x - inset - pip.shape[1] / 2 + chance.uniform(-6, 3))
    reach_y = centre_y - pip.shape[0] / 2 - chance.uniform(9, 42)
    for x, y in halves:
        masks.stamp(ink, pip, centre_x + x * reach_x, centre_y + y * reach_y)
    ink = cv2.max(ink, cv2.flip(ink, -1))
    if rank == "A" and chance.happens(0.4):
        pip = masks.sized(pip, pip.shape[1] * 2, pip.shape[0] * 2)
    for x, y in middles:
        masks.stamp(ink, pip, centre_x + x * reach_x, centre_y + y * reach_y)
    return ink


def _add_picture(picture: Image, drawing: Image, inset: int, style: Style, chance: Chance) -> None:
    top = chance.randint(12, 36)
    window = picture[top:-top, inset:-inset]
    drawing = masks.sized(drawing, window.shape[1], window.shape[0])
    if chance.happens(0.5):
        drawing = cv2.flip(drawing, 1)
    if style.is_dark:
        window[:] = cv2.add(window, 255 - drawing[..., ::-1])
    else:
        window[:] = cv2.multiply(window, np.ascontiguousarray(drawing), scale=1 / 255)
    if chance.happens(0.6):
        _add_frame(picture, inset, top, style, chance)


def _add_frame(picture: Image, inset: int, top: int, style: Style, chance: Chance) -> None:
    colour = chance.choice((*style.inks, chance.colour(0, 200)))
    cv2.rectangle(picture, (inset, top), (style.width - inset, CARD_HEIGHT - top), colour, chance.randint(1, 2))
