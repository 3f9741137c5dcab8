"""A plain deck for tests, lettered in Pillow's own font, which the reader was not trained on."""

import math
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont

from assistant.seeing.cards import SUITS, Image
from simulation.camera.picture_deck import DRAWINGS, picture_face

WIDTH, HEIGHT = 250, 350
INKS = {"clubs": (25, 25, 25), "diamonds": (200, 30, 40), "hearts": (200, 30, 40), "spades": (25, 25, 25)}
FAN_DEGREES = 15
# A fan turns about a point this far below the middle of its cards.
PIVOT = 150
_BODY = [
    (90, 85),
    (160, 85),
    (90, 265),
    (160, 265),
    (90, 145),
    (160, 145),
    (90, 205),
    (160, 205),
    (125, 115),
    (125, 235),
]


def named(names: str) -> list[tuple[str, str]]:
    """The ranks and suits of cards written like "Ks 10h". A picture's suit is never drawn."""
    names = " ".join(f"{name}s" if name in DRAWINGS else name for name in names.split())
    return [(name[:-1], next(suit for suit in SUITS if suit[0] == name[-1])) for name in names.split()]


@cache
def face(rank: str, suit: str, four_corners: bool = False) -> PIL.Image.Image:
    """A rank of "back" gives the card's back, "joker" a joker, and a drawing's name a picture card."""
    if rank in DRAWINGS:
        return picture_face(rank)
    card = PIL.Image.new("RGBA", (WIDTH, HEIGHT))
    ImageDraw.Draw(card).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 14, (245, 244, 238), (150, 150, 150), 2)
    pen, ink = ImageDraw.Draw(card), INKS[suit]
    if rank == "back":
        for inset in range(14, WIDTH // 2, 12):
            pen.rectangle((inset, inset, WIDTH - inset, HEIGHT - inset), outline=(40, 60, 160), width=7)
        return card
    for _ in range(2):
        pen = ImageDraw.Draw(card)
        for x in (29, WIDTH - 29)[: 1 + four_corners]:
            if rank == "joker":
                font = ImageFont.load_default(30)
                for row, letter in enumerate("JOKER"):
                    pen.text((x - 4, 24 + 27 * row), letter, ink, font, "mm", stroke_width=1)
            else:
                pen.bitmap((x - 22, 6), _glyph(rank), ink)
                _pip(pen, suit, x, 77, 15)
        card = card.rotate(180)
    pen = ImageDraw.Draw(card)
    for x, y in _BODY[: int(rank)] if rank.isdigit() else [(125, 175)] * (rank != "joker"):
        _pip(pen, suit, x, y, 21)
    return card


def giant_face(rank: str, suit: str, height: int = 130) -> PIL.Image.Image:
    """As on a low-vision deck: the pip is beside the rank, and there is nothing else."""
    card = face("joker", suit).copy()
    ImageDraw.Draw(card).rectangle((8, 8, WIDTH - 9, HEIGHT - 9), (245, 244, 238))
    for _ in range(2):
        pen, font = ImageDraw.Draw(card), ImageFont.load_default(height)
        pen.text((14, 20 + height / 2.5), rank, INKS[suit], font, "lm", stroke_width=3)
        _pip(pen, suit, 24 + font.getlength(rank) + height / 4, 20 + height / 2.5, height / 4)
        card = card.rotate(180)
    return card


def fan(cards: Sequence[tuple[str, str]], height: int, squared: bool = False, four_corners: bool = False) -> Image:
    """Cards of the given height, fanned or squared up, as blue, green, red and alpha."""
    side = HEIGHT * 2 + 60
    sprite = PIL.Image.new("RGBA", (side, side))
    for number, (rank, suit) in enumerate(cards):
        degrees = ((len(cards) - 1) / 2 - number) * (0.3 if squared else FAN_DEGREES)
        card = face(rank, suit, four_corners).rotate(degrees, PIL.Image.Resampling.BILINEAR, expand=True)
        x, y = -PIVOT * math.sin(math.radians(degrees)), PIVOT * (1 - math.cos(math.radians(degrees)))
        sprite.alpha_composite(card, (round((side - card.width) / 2 + x), round((side - card.height) / 2 + y)))
    sprite = sprite.crop(sprite.getbbox())
    size = (sprite.width * height // HEIGHT, sprite.height * height // HEIGHT)
    return cv2.cvtColor(np.asarray(sprite.resize(size, PIL.Image.Resampling.LANCZOS)), cv2.COLOR_RGBA2BGRA)


def _glyph(rank: str) -> PIL.Image.Image:
    """A ten is squeezed to fit the corner, as on a real card."""
    glyph = PIL.Image.new("L", (64 if rank == "10" else 44, 60))
    ImageDraw.Draw(glyph).text((glyph.width / 2, 30), rank, 255, ImageFont.load_default(48), "mm", stroke_width=1)
    return glyph.resize((44, 60), PIL.Image.Resampling.LANCZOS)


def _pip(pen: ImageDraw.ImageDraw, suit: str, x: float, y: float, radius: float) -> None:
    def shape(points: Sequence[tuple[float, float]]) -> None:
        pen.polygon([(x + across * radius, y + down * radius) for across, down in points], INKS[suit])

    def disc(across: float, down: float, size: float) -> None:
        pen.circle((x + across * radius, y + down * radius), size * radius, INKS[suit])

    if suit == "diamonds":
        shape([(0, -1), (0.75, 0), (0, 1), (-0.75, 0)])
    elif suit == "clubs":
        for across, down, size in ((0, -0.58, 0.4), (-0.55, 0.17, 0.4), (0.55, 0.17, 0.4), (0, 0, 0.22)):
            disc(across, down, size)
    else:
        lobes, tip = (-0.5, 1) if suit == "hearts" else (0.25, -1)
        disc(-0.43, lobes, 0.45)
        disc(0.43, lobes, 0.45)
        shape([(-0.82, lobes + tip * 0.22), (0, lobes), (0.82, lobes + tip * 0.22), (0, tip)])
    if suit in ("clubs", "spades"):
        shape([(0, 0.1), (0.28, 1), (-0.28, 1)])


def fanned(names: str) -> Image:
    """A hand written like "Ks 10h", as a phone would see it in front of a plain wall."""
    picture, sprite = np.full((540, 960, 3), (112, 104, 96), np.uint8), fan(named(names), 270)
    top, left = (540 - len(sprite)) // 2, (960 - sprite.shape[1]) // 2
    np.copyto(picture[top:, left:][: len(sprite), : sprite.shape[1]], sprite[..., :3], where=sprite[..., 3:] > 127)
    return picture


def held_up(rank: str, suit: str = "spades", left: int = 220, *, is_giant: bool = False) -> Image:
    """One card in front of a plain wall, as a laptop's camera would see it."""
    picture, card = PIL.Image.new("RGB", (640, 480), (96, 104, 112)), (giant_face if is_giant else face)(rank, suit)
    card = card.resize((200, 280), PIL.Image.Resampling.LANCZOS).rotate(4, PIL.Image.Resampling.BILINEAR, True)
    picture.paste(card, (left, 90), card)
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
