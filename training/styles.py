"""Invents a deck: its paper, inks, lettering, pips and proportions."""

import colorsys
from dataclasses import dataclass, replace

from assistant.seeing.cards import Image
from training import pips
from training.art import Art, Lettering
from training.chance import Chance, Colour

CARD_HEIGHT = 280
LETTERINGS = ("1VDR", "1VDR", "AVDR", "ABDK", "ABVH", "ABVH", "EBDK", "EBDK", "1BVH")
GREEN, BLUE, ORANGE, GOLD = (60, 130, 25), (170, 80, 30), (25, 140, 230), (85, 175, 215)


@dataclass(frozen=True)
class Style:
    """Lengths are in pixels of a face."""

    width: int
    paper: Colour
    # One for each suit.
    inks: list[Colour]
    pips: list[Image]
    font: Lettering
    deck_lettering: Lettering
    glyph_height: float
    # Glyph width as a multiple of the lettering's own, and the thinnest stroke as a fraction of glyph height.
    squeeze: float
    stroke: float
    pip_height: float
    pip_squeeze: float
    gap: float
    margin: tuple[float, float]
    body_pip_height: float
    four_corners: bool
    # A pip with no rank in the other two corners.
    lone_pips: bool
    # From 0 for a hollow pip to 1 for a solid one.
    pip_filling: float
    framed: bool
    # What stands for the ace, jack, queen and king.
    letters: str = "AJQK"
    # The pip is beside the rank, and not under it.
    is_side_by_side: bool = False
    # There is nothing on a card but its indices, or one large pip.
    is_bare: bool = False

    @property
    def is_dark(self) -> bool:
        return max(self.paper) < 100


def invent_style(art: Art, chance: Chance) -> Style:
    paper, inks = _colours(chance)
    jumbo = chance.happens(0.16)
    height = chance.uniform(42, 78) if jumbo else chance.uniform(21, 40)
    deck = chance.choice(art.deck_lettering) if chance.happens(0.35) else {}
    return Style(
        width=chance.randint(175, 205),
        paper=paper,
        inks=inks,
        pips=pips.pip_set(art, chance),
        font=chance.choice(art.fonts),
        deck_lettering=deck,
        glyph_height=height,
        squeeze=chance.uniform(0.8, 1.4) if deck else chance.uniform(0.55, 1.12),
        stroke=chance.uniform(0.045, 0.18),
        pip_height=height * (chance.uniform(0.5, 0.85) if chance.happens(0.75) else chance.uniform(0.4, 1.25)),
        pip_squeeze=chance.uniform(0.8, 1.15),
        gap=height * chance.log_uniform(0.04, 0.42),
        margin=(chance.uniform(3, 13), chance.uniform(6, 19)),
        body_pip_height=chance.uniform(24, 40) if jumbo else chance.uniform(34, 62),
        four_corners=chance.happens(0.1 if jumbo else 0.35),
        lone_pips=chance.happens(0.06),
        pip_filling=chance.choice((0, 0.3, 0.6)) if chance.happens(0.25 if max(paper) < 100 else 0.05) else 1,
        framed=chance.happens(0.5 if jumbo else 0.1),
    )


def any_style(art: Art, giant_share: float, chance: Chance) -> Style:
    """It may be another country's, or made for low vision."""
    style = replace(invent_style(art, chance), letters=chance.choice(LETTERINGS) if chance.happens(0.45) else "AJQK")
    return giant(style, chance) if chance.happens(giant_share) else replace(style, is_side_by_side=chance.happens(0.03))


def giant(style: Style, chance: Chance) -> Style:
    is_side_by_side = chance.happens(0.8)
    height = chance.uniform(42, 105 if is_side_by_side else 76)
    return replace(
        style,
        glyph_height=height,
        stroke=chance.uniform(0.1, 0.22),
        pip_height=min(height * chance.uniform(0.5, 0.95), 68),
        gap=height * chance.uniform(0.04, 0.32),
        four_corners=False,
        lone_pips=False,
        framed=False,
        is_side_by_side=is_side_by_side,
        is_bare=height > 70 or chance.happens(0.6),
    )


def _colours(chance: Chance) -> tuple[Colour, list[Colour]]:
    paper, black, red = chance.near((240, 243, 243), 12), chance.near((32, 28, 28), 24), chance.near((45, 35, 205), 32)
    is_dark = chance.happens(0.18)
    if is_dark:
        paper = chance.near((26, 24, 24), 22) if chance.happens(0.8) else chance.colour(0, 90)
        black = chance.near(chance.choice(((235, 235, 235), (185, 185, 185), GOLD, (230, 170, 70))), 20)
        red = chance.near(chance.choice(((60, 55, 225), (45, 45, 175), GOLD, black)), 25)
    elif chance.happens(0.16):
        paper = chance.near(chance.choice(((185, 220, 238), (200, 235, 245), (120, 200, 230), (200, 200, 200))), 20)
    inks = [black, red, red, black]
    if chance.happens(0.12):
        inks = [_any_ink(chance, is_dark) for _ in inks]
    elif chance.happens(0.08):
        dark, bright = _any_ink(chance, is_dark), _any_ink(chance, is_dark)
        inks = [dark, bright, bright, dark]
    elif chance.happens(0.14) and not is_dark:
        green, blue, orange = (chance.near(colour, 30) for colour in (GREEN, BLUE, ORANGE))
        inks = chance.choice(([green, blue, red, black], [black, orange, red, green], [blue, orange, red, black]))
    fading = chance.uniform(0.1, 0.45) if chance.happens(0.15) else 0
    return paper, [_mixed(ink, paper, fading) for ink in inks]


def _any_ink(chance: Chance, is_on_dark: bool) -> Colour:
    brightness = chance.uniform(160 if is_on_dark else 90, 245)
    return colorsys.hsv_to_rgb(chance.random(), chance.uniform(0.4, 1), brightness)


def _mixed(one: Colour, other: Colour, share: float) -> Colour:
    blue, green, red = (first + (second - first) * share for first, second in zip(one, other, strict=True))
    return blue, green, red
