"""Cuts the one card out of a photo, and checks that it can be told from the rest of its deck."""

import math
from typing import Literal, NamedTuple

import cv2
import numpy as np

from assistant.seeing.aiming import DIM_HIGHLIGHTS, is_blurred
from assistant.seeing.cards import Image
from assistant.seeing.decks.deck import Deck, Picture
from assistant.seeing.decks.finding import CardFinder
from assistant.seeing.decks.networks import Quad, likeness, straightened
from assistant.seeing.decks.outlines import Outline
from assistant.seeing.decks.reader import SAME_COLOURS, SAME_SHAPE
from assistant.seeing.decks.ways_up import described, ways_up
from assistant.seeing.health import is_dark
from assistant.seeing.motion import thumbnail

Trouble = Literal["no_card", "two_cards", "too_dark", "blurred", "too_far", "covered"]
KEPT_LENGTH, LEAST_LENGTH, QUALITY = 320, 80, 92
# Another card that is this long beside the nearest isn't just lying on the table behind it.
AS_NEAR = 0.6
LEAST_SHOWN, NEARLY_AS_CLEAR = 0.5, 1.2
# A card that fills its photo has no outline, so the photo must at least have a card's proportions and something on it.
LONGEST_SHAPE, LEAST_CONTRAST = 1.9, 18
CAMERA_SHAPES = (3 / 4, 9 / 16)


class CardShown(NamedTuple):
    jpeg: bytes
    is_round: bool

    def called(self, name: str) -> Picture:
        return Picture(name, self.jpeg, self.is_round)


def card_in(finder: CardFinder, photo: Image, *, may_fill_it: bool) -> CardShown | Trouble:
    if is_dark(thumbnail(photo), DIM_HIGHLIGHTS // 2):
        return "too_dark"
    outlines, looks, whole = finder.find(photo)
    cards = [(outlines[at], float(looks.shown[at].mean())) for at in whole if looks]
    if may_fill_it and _has_been_cut(photo):
        cards = [each for each in cards if not _is_a_drawing(each[0], photo)]
    if not cards:
        return _filling(finder, photo) if may_fill_it else "blurred" if is_blurred(photo) else "no_card"
    # The largest that is nearly as clear as any, since a drawing may have a frame, and the table other cards.
    clearest = max(each.worth for each, _ in cards)
    cards = [each for each in cards if each[0].worth > clearest - NEARLY_AS_CLEAR]
    card, shown = max(cards, key=lambda each: each[0].length * each[0].worth)
    if any(other.length > AS_NEAR * card.length and card.depth_of(other.centre) < 0.15 for other, _ in cards):
        return "two_cards"
    if card.length < LEAST_LENGTH:
        return "too_far"
    return (
        _kept(photo, _upright(card.quad), is_round=card.is_round)
        if shown >= LEAST_SHOWN * (0.8 if card.is_round else 1)
        else "covered"
    )


def lookalike(finder: CardFinder, deck: Deck, new: Picture) -> str | None:
    """The rank of any other picture that it can't be told from, even by its colours."""
    if not (others := [each for each in deck.pictures if each.rank != new.rank]):
        return None
    ways = [each for each in ways_up(others) if not each.is_mirrored]
    seen, known = (described(finder.matcher, each) for each in (ways_up([new])[:1], ways))
    shape, colour = (each[0] for each in likeness(seen, known))
    is_the_same = (shape > SAME_SHAPE) & (colour > SAME_COLOURS)
    return others[ways[np.where(is_the_same, shape, -np.inf).argmax()].number].rank if is_the_same.any() else None


def _has_been_cut(photo: Image) -> bool:
    shape = min(photo.shape[:2]) / max(photo.shape[:2])
    return shape > 1 / LONGEST_SHAPE and all(abs(shape - each) > 0.01 for each in CAMERA_SHAPES)


def _is_a_drawing(found: Outline, photo: Image) -> bool:
    """A ball or a kite on a card that fills its photo has an outline too."""
    share = cv2.contourArea(found.quad.astype(np.float32)) / math.prod(photo.shape[:2])
    is_skewed = abs(found.way_down_at(0) @ found.way_down_at(1)) > 0.35
    return bool(is_skewed or share < (0.6 if found.is_round else 0.12))


def _filling(finder: CardFinder, photo: Image) -> CardShown | Trouble:
    height, width = photo.shape[:2]
    whole = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
    if max(height, width) < LEAST_LENGTH:
        return "too_far"
    if (
        max(height, width) > LONGEST_SHAPE * min(height, width)
        or finder.matcher.look([straightened(photo, whole)]).is_a_card[0] < 0
    ):
        return "blurred" if is_blurred(photo) else "no_card"
    return _kept(photo, whole, is_round=False)


def _upright(quad: Quad) -> Quad:
    return np.roll(
        quad,
        -int(
            np.argmax([(quad[(at + 1) % 4] - quad[at])[0] / math.dist(quad[(at + 1) % 4], quad[at]) for at in range(4)])
        ),
        axis=0,
    )


def _kept(photo: Image, quad: Quad, *, is_round: bool) -> CardShown | Trouble:
    sides = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1).reshape(2, 2).mean(axis=0)
    width, height = (
        (KEPT_LENGTH, KEPT_LENGTH) if is_round else np.rint(KEPT_LENGTH * sides / sides.max()).astype(int).tolist()
    )
    card = straightened(
        photo, quad, np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5, (width, height)
    )
    middle = cv2.GaussianBlur(card[height // 10 : -height // 10, width // 10 : -width // 10], (0, 0), 1.5)
    if cv2.morphologyEx(middle, cv2.MORPH_GRADIENT, np.ones((9, 9), np.uint8)).max() < LEAST_CONTRAST:
        return "no_card"
    if is_blurred(card, min(KEPT_LENGTH // 2, round(sides.max() / 2))):
        return "blurred"
    if is_round:
        # Whatever was behind it is none of ours to keep.
        card[
            cv2.circle(np.ones((height, width), np.uint8), (width // 2, height // 2), width // 2, 0, cv2.FILLED) > 0
        ] = 128
    return CardShown(cv2.imencode(".jpg", card, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes(), is_round)
