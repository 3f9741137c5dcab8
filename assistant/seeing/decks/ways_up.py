"""A learnt picture, every way that it may be seen."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from assistant.seeing.cards import Image
from assistant.seeing.decks.deck import Picture
from assistant.seeing.decks.networks import Looks, Matcher, Quad, straightened

ROUND_TURNS = 24


class Way(NamedTuple):
    """A picture, one way up."""

    number: int
    image: Image
    quad: Quad
    turn: int
    is_mirrored: bool


def ways_up(pictures: Sequence[Picture]) -> list[Way]:
    """Some cameras mirror their pictures."""
    ways = []
    for number, picture in enumerate(pictures):
        image = decoded(picture)
        middle, turns = np.array(image.shape[1::-1]) / 2, ROUND_TURNS if picture.is_round else 4
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * middle
        for turn in range(turns):
            spin = cv2.getRotationMatrix2D((0, 0), 360 * turn / turns, 1)[:, :2]
            quad = middle - 0.5 + (corners @ spin if picture.is_round else np.roll(corners, -turn, axis=0))
            ways += [Way(number, image, quad, turn, False), Way(number, image, quad[::-1], turn, True)]
    return ways


def described(matcher: Matcher, ways: Sequence[Way]) -> Looks:
    return matcher.look([straightened(each.image, each.quad) for each in ways])


def decoded(picture: Picture) -> Image:
    return np.asarray(cv2.imdecode(np.frombuffer(picture.jpeg, np.uint8), cv2.IMREAD_COLOR))
