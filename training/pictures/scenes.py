"""The scenes that are trained on: a few cards of a newly invented deck, and a photo of each to know it by."""

from dataclasses import dataclass

import cv2
import numpy as np

from assistant.seeing.cards import Image
from assistant.seeing.decks.networks import SQUARE, Quad
from training import effects, masks
from training.art import Art
from training.backgrounds import background
from training.chance import Chance
from training.faces import Face
from training.layouts import Pose, arrange
from training.pictures.designs import PictureDeck
from training.pictures.drawings import Drawings
from training.scenes import Table, projected, viewpoint

SCENE_SIDE, PHOTO_SIDE, PHOTO_MARGIN = 384, 128, 12
CARD_HEIGHTS, STEEPEST = (75, 330), 0.5
PHOTO_QUAD = SQUARE * (PHOTO_SIDE - 2 * PHOTO_MARGIN) + PHOTO_MARGIN
# Which card is on top is kept at this much less detail.
TOP_STEP = 2
NOBODY = -1
# Points just inside a card's first corner, and along each edge from it, as shares of its sides.
_BY_A_CORNER = np.array([(0.05, 0.04), (0.1, 0.03), (0.04, 0.08), (0.04, 0.14), (0.16, 0.03)])
_ALL_OVER = np.array([(x, y) for x in np.linspace(0.2, 0.8, 4) for y in np.linspace(0.2, 0.8, 4)])


@dataclass(frozen=True)
class Laid:
    quad: Quad
    # Its number among the scene's ranks, and among its designs. A card's back is nobody's.
    rank: int
    design: int
    shown: tuple[float, ...]


@dataclass(frozen=True)
class Photo:
    jpeg: bytes
    rank: int
    design: int


@dataclass(frozen=True)
class PictureScene:
    jpeg: bytes
    # Which card is on top at each place, counting from 1, as a PNG.
    top: bytes
    cards: list[Laid]
    photos: list[Photo]
    is_round: bool


def decoded(data: bytes, manner: int = cv2.IMREAD_UNCHANGED) -> Image:
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), manner))


def quad_of(face: Face, matrix: Image) -> Quad:
    height, width = face.picture.shape[:2]
    return projected(np.array([(0, 0), (width, 0), (width, height), (0, height)]), matrix).astype(np.float32)


def corners_shown(top: Image, number: int, quad: Quad, *, is_round: bool = False) -> tuple[float, ...]:
    """How much shows near each corner. For a round card, each is the share of the whole."""
    if is_round:
        return (share_shown(top, number, quad, _ALL_OVER),) * 4
    return tuple(share_shown(top, number, np.roll(quad, -first, axis=0), _BY_A_CORNER) for first in range(4))


def share_shown(top: Image, number: int, quad: Quad, points: Image) -> float:
    x, y = np.rint(projected(points, cv2.getPerspectiveTransform(SQUARE, quad))).astype(int).T
    inside = (x >= 0) & (x < top.shape[1]) & (y >= 0) & (y < len(top))
    return float(np.mean(inside & (top[y.clip(0, len(top) - 1), x.clip(0, top.shape[1] - 1)] == number)))


def poses_for(count: int, chance: Chance) -> list[Pose]:
    if chance.happens(0.1):
        return [(chance.around(0.02), chance.around(0.02), chance.around(0.04)) for _ in range(count)]
    return arrange(count, chance.uniform(0.14, 0.26), chance)


def picture_scene(art: Art, drawings: Drawings, chance: Chance) -> PictureScene:
    deck = PictureDeck(art, drawings, chance)
    first = deck.new_design()
    ranks = [first, deck.near_miss(first), deck.new_design()]
    designs = [*enumerate(ranks), (0, deck.recoloured(first))]
    faces = [deck.paint(design) for _, design in designs]
    table = Table(background(SCENE_SIDE, SCENE_SIDE, art, chance), chance)
    card_height, numbers = chance.log_uniform(*CARD_HEIGHTS), list[int]()
    for _ in range(0 if chance.happens(0.03) else 1 + (card_height < 200) + 2 * (card_height < 120)):
        count, same = chance.choice((1, 2, 2, 3, 4, 4, 4, 6)), chance.choice((0, 0, 1, 2, 3, None, None))
        centre = (SCENE_SIDE * (0.5 + chance.around(0.36 if card_height < 200 else 0.12)) for _ in range(2))
        view = viewpoint((next(centre), next(centre)), card_height, chance, STEEPEST)
        for pose in poses_for(count, chance):
            numbers.append(NOBODY if chance.happens(0.04) else chance.randrange(len(faces)) if same is None else same)
            table.lay(deck.back() if numbers[-1] == NOBODY else faces[numbers[-1]], pose, view)
    for _ in range(chance.choice((0, 0, 1, 2))):
        table.add_finger((chance.uniform(0, SCENE_SIDE), chance.uniform(0, SCENE_SIDE)), card_height)
    quads = [quad_of(*laid) for laid in table.laid]
    shown = [corners_shown(table.top, at, quad, is_round=deck.is_round) for at, quad in enumerate(quads, start=1)]
    their_ranks = [NOBODY if number == NOBODY else designs[number][0] for number in numbers]
    cards = list(map(Laid, quads, their_ranks, numbers, shown))
    photos = [Photo(_photo(face, chance), designs[number][0], number) for number, face in enumerate(faces)]
    top = cv2.imencode(".png", table.top[::TOP_STEP, ::TOP_STEP])[1].tobytes()
    return PictureScene(table.photograph(card_height / 9, mirrored=False).jpeg, top, cards, photos, deck.is_round)


def _photo(face: Face, chance: Chance) -> bytes:
    """Straightened already. A card that fills its photo has nothing round it, and may be cut a little."""
    inner, margins = PHOTO_SIDE - 2 * PHOTO_MARGIN, (PHOTO_MARGIN,) * 4
    card = masks.sized(face.picture, inner, inner)
    picture = cv2.copyMakeBorder(card, *margins, cv2.BORDER_REPLICATE)
    if face.shape is not None and chance.happens(0.65):
        mask = cv2.copyMakeBorder(masks.sized(face.shape, inner, inner), *margins, cv2.BORDER_CONSTANT)
        picture = masks.painted(masks.flat(chance.colour(), PHOTO_SIDE, PHOTO_SIDE), mask, picture)
    if chance.happens(0.25):
        turn = chance.around(np.pi)
        reaches = [[chance.uniform(42, 55)], [110]]
        tip, root = np.rint(PHOTO_SIDE / 2 + np.array([np.cos(turn), np.sin(turn)]) * reaches).astype(int).tolist()
        cv2.line(picture, tip, root, chance.near((120, 150, 205), 50), chance.randint(14, 22), cv2.LINE_AA)
    return effects.compressed(effects.photographed(picture, 8, chance), chance)
