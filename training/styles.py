"""Invents a deck: its paper, inks, lettering, pips and proportions."""

from dataclasses import dataclass

from assistant.seeing.cards import Image
from training import pips
from training.art import Art, Lettering
from training.chance import Chance, Colour

CARD_HEIGHT = 280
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
    hollow_pips: bool
    framed: bool

    @property
    def is_dark(self) -> bool:
        return max(self.paper) < 100


def invent_style(art: Art, chance: Chance) -> Style:
    paper, inks = _colours(chance)
    jumbo = chance.happens(0.16)
    height = chance.uniform(42, 78) if jumbo else chance.uniform(21, 40)
    deck = chance.choice(art.deck_lettering) if chance.happens(0.4) else {}
    return Style(
        width=chance.randint(175, 205),
        paper=paper,
        inks=inks,
        pips=pips.pip_set(art, chance),
        font=chance.choice(art.fonts),
        deck_lettering=deck,
        glyph_height=height,
        squeeze=chance.uniform(0.85, 1.35) if deck else chance.uniform(0.62, 1.1),
        stroke=chance.uniform(0.06, 0.17),
        pip_height=height * (chance.uniform(0.5, 0.85) if chance.happens(0.8) else chance.uniform(0.42, 1.1)),
        pip_squeeze=chance.uniform(0.8, 1.15),
        gap=height * chance.log_uniform(0.05, 0.36),
        margin=(chance.uniform(3, 13), chance.uniform(6, 19)),
        body_pip_height=chance.uniform(24, 40) if jumbo else chance.uniform(36, 58),
        four_corners=chance.happens(0.1 if jumbo else 0.35),
        hollow_pips=chance.happens(0.2 if max(paper) < 100 else 0.02),
        framed=chance.happens(0.5 if jumbo else 0.1),
    )


def _colours(chance: Chance) -> tuple[Colour, list[Colour]]:
    paper, black, red = chance.near((240, 243, 243), 12), chance.near((32, 28, 28), 24), chance.near((45, 35, 205), 32)
    if chance.happens(0.13):
        paper = chance.near((28, 26, 26), 22) if chance.happens(0.8) else chance.colour(0, 90)
        black = chance.near(chance.choice(((235, 235, 235), (185, 185, 185), GOLD, (230, 170, 70))), 20)
        red = chance.near(chance.choice(((60, 55, 225), (60, 55, 225), GOLD, black)), 25)
    elif chance.happens(0.15):
        paper = chance.near(chance.choice(((185, 220, 238), (200, 235, 245), (120, 200, 230), (200, 200, 200))), 15)
    elif chance.happens(0.12):
        green, blue, orange = (chance.near(colour, 30) for colour in (GREEN, BLUE, ORANGE))
        return paper, chance.choice(
            (
                [green, blue, red, black],
                [black, orange, red, green],
                [blue, orange, red, black],
                [green, orange, red, blue],
            )
        )
    return paper, [black, red, red, black]
