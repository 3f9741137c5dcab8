"""A child's deck for tests: flat drawings that the reader was not trained on, in the middle and two corners."""

import math
from collections.abc import Callable
from functools import cache

import PIL.Image
from PIL import ImageDraw

WIDTH, HEIGHT, SIDE = 250, 350, 200
Pen = ImageDraw.ImageDraw
DARK, BLUE, RED, GREEN, GOLD, BROWN = "#222222", "#2f6fd0", "#d8352c", "#2c9a48", "#f0b010", "#8a5424"


def _fish(pen: Pen) -> None:
    pen.polygon([(130, 100), (198, 45), (198, 155)], BLUE)
    pen.ellipse((2, 50, 150, 150), BLUE)
    pen.circle((38, 90), 11, "white")


def _star(pen: Pen) -> None:
    turns = [(math.pi * at / 5, 40 if at % 2 else 99) for at in range(10)]
    pen.polygon([(100 + reach * math.sin(turn), 105 - reach * math.cos(turn)) for turn, reach in turns], GOLD, DARK, 5)


def _boat(pen: Pen) -> None:
    pen.polygon([(4, 140), (196, 140), (160, 192), (40, 192)], BROWN)
    pen.polygon([(105, 4), (105, 130), (180, 130)], RED)
    pen.polygon([(92, 40), (92, 130), (35, 130)], BLUE)


def _tree(pen: Pen) -> None:
    pen.rectangle((86, 150, 114, 198), BROWN)
    for top in (2, 40, 78):
        pen.polygon([(100, top), (60 - top * 0.6, top + 80), (140 + top * 0.6, top + 80)], GREEN)


def _house(pen: Pen) -> None:
    pen.rectangle((28, 90, 172, 196), GOLD, DARK, 5)
    pen.polygon([(2, 92), (100, 6), (198, 92)], RED)
    pen.rectangle((48, 130, 88, 196), BROWN)
    pen.rectangle((112, 115, 152, 155), BLUE)


def _moon(pen: Pen) -> None:
    pen.circle((100, 100), 95, "#5a48a8")
    pen.circle((145, 80), 78, (0, 0, 0, 0))


def _flower(pen: Pen) -> None:
    pen.line((100, 100, 100, 199), GREEN, 12)
    for turn in (math.pi * at / 3 for at in range(6)):
        pen.circle((100 + 46 * math.cos(turn), 70 + 46 * math.sin(turn)), 24, "#e0489a")
    pen.circle((100, 70), 22, GOLD)


def _car(pen: Pen) -> None:
    pen.rounded_rectangle((45, 45, 150, 110), 20, None, RED, 12)
    pen.rounded_rectangle((2, 95, 198, 145), 14, RED)
    for x in (48, 152):
        pen.circle((x, 148), 25, DARK)


def _key(pen: Pen) -> None:
    pen.circle((100, 45), 42, None, BROWN, 17)
    pen.line((100, 85, 100, 198), BROWN, 18)
    for y in (150, 188):
        pen.line((100, y, 150, y), BROWN, 18)


def _cat(pen: Pen) -> None:
    pen.polygon([(18, 90), (22, 6), (85, 55), (115, 55), (178, 6), (182, 90)], DARK)
    pen.ellipse((10, 45, 190, 195), DARK)
    for x in (62, 138):
        pen.circle((x, 108), 17, GOLD)
    pen.polygon([(86, 140), (114, 140), (100, 160)], "white")


def _umbrella(pen: Pen) -> None:
    pen.pieslice((2, 8, 198, 190), 180, 360, GREEN)
    pen.line((100, 95, 100, 175), DARK, 10)
    pen.arc((55, 150, 105, 198), 0, 180, DARK, 10)


def _ladder(pen: Pen) -> None:
    for x in (55, 145):
        pen.line((x, 0, x, 199), BLUE, 14)
    for y in range(25, 200, 50):
        pen.line((55, y, 145, y), BLUE, 12)


def _snowman(pen: Pen) -> None:
    pen.circle((100, 143), 54, None, DARK, 8)
    pen.circle((100, 62), 34, None, DARK, 8)
    pen.rectangle((72, 0, 128, 32), DARK)
    pen.line((8, 85, 55, 120), BROWN, 9)
    pen.line((192, 85, 145, 120), BROWN, 9)


DRAWINGS: dict[str, Callable[[Pen], None]] = {
    each.__name__[1:]: each
    for each in (_fish, _star, _boat, _tree, _house, _moon, _flower, _car, _key, _cat, _umbrella, _ladder, _snowman)
}


@cache
def picture_face(name: str) -> PIL.Image.Image:
    card, drawing = PIL.Image.new("RGBA", (WIDTH, HEIGHT)), PIL.Image.new("RGBA", (SIDE, SIDE))
    ImageDraw.Draw(card).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 14, (248, 245, 232), (150, 150, 150), 2)
    DRAWINGS[name](ImageDraw.Draw(drawing))
    for _ in range(2):
        card.alpha_composite(drawing.resize((52, 52), PIL.Image.Resampling.LANCZOS), (10, 14))
        card = card.rotate(180)
    card.alpha_composite(drawing.resize((170, 170), PIL.Image.Resampling.LANCZOS), (40, 90))
    return card
