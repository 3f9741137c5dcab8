"""Invents a picture deck: cartoons, numerals, letters or plain shapes, on cards that may be round or sleeved."""

import math
import string
from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.seeing.cards import Image
from training import masks
from training.art import Art
from training.chance import Chance, Colour
from training.faces import Face
from training.pictures.drawings import Drawings

HEIGHT = 210
FILLS = ("solid", "striped", "hollow")


@dataclass(frozen=True, eq=False)
class Design:
    """Two designs are of one rank if they differ only in their colours."""

    # A drawing with its own colours, or a mask.
    motif: Image
    sign: str
    caption: str
    count: int
    fill: str
    ink: Colour
    paper: Colour
    # The order of the drawing's channels.
    channels: tuple[int, ...] = (0, 1, 2)


class PictureDeck:
    def __init__(self, art: Art, drawings: Drawings, chance: Chance) -> None:
        self._chance, self._font = chance, chance.choice(art.fonts)
        self._family = chance.choice(drawings.families)
        [self.kind] = chance.choices(("pictures", "numerals", "letters", "shapes"), (58, 14, 8, 20))
        self.is_round = chance.happens(0.1)
        self.width = HEIGHT if self.is_round or chance.happens(0.05) else round(HEIGHT * chance.uniform(0.6, 0.76))
        self.colours_vary = chance.happens(0.6 if self.kind == "numerals" else 0.12)
        is_plain = self.kind == "shapes"
        self._paper = chance.near((240, 243, 243), 14) if chance.happens(0.85 if is_plain else 0.45) else None
        self._paper = self._paper or (self._bright() if chance.happens(0.4) else None)
        self._border = chance.choice((0, 0, chance.randint(4, 13)))
        self._border_colour = chance.near((245, 245, 245), 10) if chance.happens(0.6) else chance.colour()
        self._corners = (
            0 if self.is_round or chance.happens(0.85 if is_plain else 0.25) else chance.choice((1, 2, 2, 2, 4))
        )
        self._corners_have_signs = self.kind in ("numerals", "letters") or chance.happens(0.4)
        self._corner_size, self._motif_size = chance.uniform(22, 42), chance.uniform(0.55, 0.95)
        self._has_a_caption = not is_plain and chance.happens(0.45)
        self._scenery = chance.choice((None, None, None, chance.choice(art.photos))) if not is_plain else None
        self._sleeve = chance.randint(3, 7) if chance.happens(0.12) and not self.is_round else 0
        self._shape = self._outline(chance.choice((2, 7, 9, 12, 18)) if not self._sleeve else 1)
        self._signs = (
            chance.sample(string.ascii_uppercase, 26)
            if self.kind == "letters"
            else chance.sample([str(n) for n in range(1, 27)], 26)
        )
        self._signs = self._signs if self.kind != "numerals" else chance.sample([str(n) for n in range(1, 14)], 13) * 2
        self._backs = art.backs

    def new_design(self) -> Design:
        chance, sign = self._chance, self._signs.pop()
        self._signs.insert(0, sign)
        count = chance.randint(1, 3) if self.kind == "shapes" else 1
        caption = "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 8)))
        design = Design(self._motif(), sign, caption, count, chance.choice(FILLS), (0, 0, 0), (0, 0, 0))
        return replace(self.recoloured(design), channels=(0, 1, 2), paper=self._paper or self._bright())

    def recoloured(self, design: Design) -> Design:
        """Its ink, its paper, its drawing, or all of them."""
        chance = self._chance
        is_a_drawing = design.motif.ndim == 3
        paper = self._bright() if self._paper is None or (is_a_drawing and chance.happens(0.5)) else self._paper
        ink = chance.colour(0, 230)
        while max(ink) - min(ink) < 90 or math.dist(ink, design.ink) < 120 or np.mean(paper) - np.mean(ink) < 45:
            ink = chance.colour(0, 230)
        channels = (
            chance.choice(((1, 2, 0), (2, 0, 1), (2, 1, 0)))
            if paper == design.paper or chance.happens(0.4)
            else design.channels
        )
        return replace(design, ink=ink, paper=paper, channels=channels)

    def near_miss(self, design: Design) -> Design:
        """Another rank, which differs in as little as a real deck's may."""
        chance, other = self._chance, self.new_design()
        if self.kind == "shapes" and chance.happens(0.65):
            if chance.happens(0.4):
                return replace(design, count=chance.choice([each for each in (1, 2, 3) if each != design.count]))
            return replace(design, fill=chance.choice([each for each in FILLS if each != design.fill]))
        if self.kind in ("numerals", "letters"):
            return replace(design, sign=other.sign, caption=other.caption)
        return replace(design, motif=other.motif, sign=other.sign, caption=other.caption)

    def paint(self, design: Design) -> Face:
        width, edge = self.width, self._border + self._sleeve
        picture = masks.flat(design.paper, HEIGHT, width)
        if self._scenery is not None:
            picture = cv2.addWeighted(
                picture, 0.65, masks.sized(self._scenery[::6, ::6].copy(), width, HEIGHT), 0.35, 0
            )
        room = (width - 2 * edge) * self._motif_size * (0.8 if self.is_round else 1)
        self._add_the_middle(picture, design, room)
        if self._has_a_caption:
            self._put(
                picture, self._word(design.caption), design, (width / 2, HEIGHT * 0.84 - edge / 2), width * 0.55, 17
            )
        size = self._corner_size
        for corner in range(self._corners):
            small = self._word(design.sign) if self._corners_have_signs else self._filled(design)
            turned = picture if corner % 2 == 0 else picture[::-1, ::-1].copy()
            x = edge + 5 + size / 2
            self._put(turned, small, design, (x if corner < 2 else width - x, edge + 6 + size / 2), size, size)
            picture = turned if corner % 2 == 0 else turned[::-1, ::-1].copy()
        return self._finished(picture)

    def corner_marks(self) -> list[tuple[float, float, float, float]]:
        """The left, top, right and bottom of each, as shares of the card."""
        edge, size = self._border + self._sleeve + 5, self._corner_size
        left, top, right, bottom = edge / self.width, edge / HEIGHT, (edge + size) / self.width, (edge + size) / HEIGHT
        across, down = ((left, right), (1 - right, 1 - left)), ((top, bottom), (1 - bottom, 1 - top))
        places = ((0, 0), (1, 1), (1, 0), (0, 1))[: self._corners]
        return [(across[x][0], down[y][0], across[x][1], down[y][1]) for x, y in places]

    def back(self) -> Face:
        return self._finished(masks.sized(self._chance.choice(self._backs), self.width, HEIGHT))

    def _finished(self, picture: Image) -> Face:
        edge, last = self._border + self._sleeve, (self.width - 1, HEIGHT - 1)
        if self._border and self.is_round:
            cv2.circle(picture, (HEIGHT // 2, HEIGHT // 2), HEIGHT // 2, self._border_colour, 2 * edge, cv2.LINE_AA)
        elif self._border:
            cv2.rectangle(picture, (0, 0), last, self._border_colour, 2 * edge)
        if self._sleeve:
            cv2.rectangle(picture, (0, 0), last, (185, 185, 180), 2 * self._sleeve)
            shine = np.zeros(picture.shape[:2], np.uint8)
            ends = [(self._chance.randrange(self.width), y) for y in (-20, HEIGHT + 20)]
            cv2.line(shine, ends[0], ends[1], self._chance.randint(20, 130), self._chance.randint(8, 40))
            picture = masks.painted(picture, cv2.blur(shine, (15, 15)), (255, 255, 255))
        return Face(picture, shape=self._shape)

    def _add_the_middle(self, picture: Image, design: Design, room: float) -> None:
        middle = (self.width / 2, HEIGHT * (0.45 if self._has_a_caption else 0.5))
        if self.kind == "shapes":
            for number in range(design.count):
                y = HEIGHT / 2 + (number - (design.count - 1) / 2) * HEIGHT * 0.26
                self._put(picture, self._filled(design), design, (middle[0], y), room * 0.85, HEIGHT * 0.22)
        elif self.kind == "pictures":
            self._put(picture, design.motif, design, middle, room, min(room * 1.15, HEIGHT * 0.62))
        else:
            self._put(picture, self._word(design.sign), design, (middle[0], HEIGHT * 0.36), room, room * 0.55)
            self._put(picture, design.motif, design, (middle[0], HEIGHT * 0.66), room * 0.4, room * 0.35)

    def _put(
        self, picture: Image, art: Image, design: Design, at: tuple[float, float], width: float, height: float
    ) -> None:
        scale = min(width / art.shape[1], height / art.shape[0])
        art = masks.sized(art, art.shape[1] * scale, art.shape[0] * scale)
        left, top = max(0, round(at[0] - art.shape[1] / 2)), max(0, round(at[1] - art.shape[0] / 2))
        window = picture[top : top + art.shape[0], left : left + art.shape[1]]
        art = art[: window.shape[0], : window.shape[1]]
        paint = design.ink if art.ndim == 2 else np.ascontiguousarray(art[..., design.channels])
        window[:] = masks.painted(np.ascontiguousarray(window), art if art.ndim == 2 else art[..., 3], paint)

    def _filled(self, design: Design) -> Image:
        if self.kind != "shapes" or design.fill == "solid":
            return design.motif
        inside = np.pad(design.motif, 1)
        stripes = (np.arange(inside.shape[1]) % 5 < 1.5 * (design.fill == "striped")).astype(np.uint8)
        return cv2.max(masks.outlined(design.motif, 3), inside * stripes)

    def _motif(self) -> Image:
        chance = self._chance
        if self.kind != "shapes":
            return chance.choice(self._family)
        turns = np.linspace(0, 2 * np.pi, chance.choice((3, 4, 4, 5, 6, 8, 10, 48, 48, 48, 48)), endpoint=False)
        waves = sum(
            chance.around(0.22) * np.cos(order * turns + chance.around(3)) for order in (2, 3, 4) if chance.happens(0.6)
        )
        reach = 1 + waves - 0.45 * (len(turns) in (8, 10)) * (np.arange(len(turns)) % 2)
        turns, squash = turns + chance.choice((0, 0, math.pi / 4, math.pi / 2)), chance.choice((1, 0.5, 0.45))
        points = np.stack([np.cos(turns) * reach, np.sin(turns) * reach * squash], axis=1) * 52 + 90
        return masks.trimmed(cv2.fillPoly(np.zeros((180, 180), np.uint8), [points.astype(np.int32)], 255, cv2.LINE_AA))

    def _word(self, text: str) -> Image:
        tallest = max(len(self._font[each]) for each in text)
        return np.hstack([np.pad(self._font[each], ((tallest - len(self._font[each]), 0), (2, 2))) for each in text])

    def _bright(self) -> Colour:
        return self._chance.colour(125, 255)

    def _outline(self, radius: int) -> Image:
        shape = np.zeros((HEIGHT, self.width), np.uint8)
        if self.is_round:
            return cv2.circle(shape, (HEIGHT // 2, HEIGHT // 2), HEIGHT // 2 - 2, 255, cv2.FILLED, cv2.LINE_AA)
        shape[radius + 1 : -radius - 1, radius + 1 : -radius - 1] = 255
        return cv2.blur(cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)), (2, 2))
