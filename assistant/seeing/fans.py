"""Reads a fanned hand from left to right. Each card's odds are its mean in several views of the picture."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from assistant.game.rules import JOKER
from assistant.game.sightings import Face, Side
from assistant.seeing.cards import SUITS, Card, Corner, Image, Mark, Reader
from assistant.seeing.health import is_dark
from assistant.seeing.motion import thumbnail
from assistant.seeing.reader import FRAME_PIXELS, box_of, resized

# Each is a turn in degrees and a scale, so that its mistakes aren't the others'. The last are only for a doubt.
VIEWS, VIEWS_FOR_A_DOUBT = ((0, 1.0), (90, 0.8), (200, 0.62)), ((325, 1.3), (130, 0.45))
# These were set with `python -m benchmarks.fans --tuning`. A mark must be found in two views, with these odds.
LEAST_VIEWS, SURE_RANK, SURE_SUIT, LIKE_AN_INDEX = 2, 0.75, 0.7, 0.5
# Distances are in index sizes. Two readings nearer than this are of one mark.
SAME_MARK = 0.45
# How far to the right the next card's index may be, and how far above or below.
LEAST_STEP, MOST_STEP, MOST_RISE = 0.3, 5.0, 3.0
# The cosine of the widest angle between neighbours, and the most that their sizes differ by.
ALIGNMENT, SIZE_RATIO = 0.6, 1.6
# A step this many times the usual one has room for another card.
WIDE_STEP = 1.6
NEAR_THE_EDGE = 1.5
DIM_HIGHLIGHTS = 120
# What each card of a row that is sideways or upside down is worth, beside one of an upright row.
UPSIDE_DOWN = 0.3


class Fan(NamedTuple):
    # From left to right as their holder sees them, whichever way up the picture is.
    cards: tuple[Card, ...] = ()
    # There is something like a card among them that can't be read.
    has_a_doubt: bool = False
    # Where a card is likeliest to be hidden, if anything shows that.
    hidden: Side | None = None


@dataclass(eq=False)
class _Mark:
    """One corner index, with each view's reading of it."""

    corner: Corner
    names: tuple[str, ...]
    readings: list[Mark] = field(default_factory=list)
    # Its likeliest card, and how sure that is.
    face: Face = ("", None)
    odds: float = 0.0
    is_sure: bool = False
    is_like_an_index: bool = False

    def add(self, mark: Mark) -> None:
        self.readings.append(mark)
        weights = [each.weight for each in self.readings]
        ranks = np.average([each.ranks for each in self.readings], axis=0, weights=weights)
        rank, suit, suit_odds = self.names[ranks.argmax()], None, 1.0
        if mark.suits is not None and rank != JOKER:
            suits = np.average(np.array([each.suits for each in self.readings]), axis=0, weights=weights)
            suit, suit_odds = SUITS[suits.argmax()], float(suits.max())
        self.face, self.odds = (rank, suit), float(ranks.max())
        is_a_card = np.average([each.is_a_card for each in self.readings], weights=weights)
        self.is_like_an_index = bool(len(weights) >= LEAST_VIEWS and is_a_card >= LIKE_AN_INDEX)
        self.is_sure = self.is_like_an_index and self.odds >= SURE_RANK and suit_odds >= SURE_SUIT

    def is_the_card_of(self, other: "_Mark") -> bool:
        """Cards with no suit may be identical."""
        return self is other or (self.face == other.face and self.face[1] is not None)


def read_fan(reader: Reader, picture: Image) -> Fan:
    marks, is_dim = list[_Mark](), is_dark(thumbnail(picture), DIM_HIGHLIGHTS)
    for views in (VIEWS, VIEWS_FOR_A_DOUBT):
        for degrees, scale in views:
            view, back = _view(picture, degrees, scale)
            _gather(marks, reader.marks(view), back, reader.ranks)
        row = _longest_row([mark for mark in marks if mark.is_sure])
        if not _beside(row, marks) and all(len(mark.readings) > LEAST_VIEWS for mark in row) and not is_dim:
            break
        picture = _evenly_lit(picture)
    doubts = _beside(row, [mark for mark in marks if mark.is_like_an_index])
    cards = (Card(*mark.face, box_of(mark.corner, picture), round(mark.odds, 3), (mark.corner,)) for mark in row)
    return Fan(tuple(cards), bool(doubts), _where_one_is_hidden(row, doubts, picture))


def _evenly_lit(picture: Image) -> Image:
    light, *colour = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
    return cv2.cvtColor(cv2.merge([cv2.createCLAHE(3.0, (6, 6)).apply(light), *colour]), cv2.COLOR_YCrCb2BGR)


def _view(picture: Image, degrees: float, scale: float) -> tuple[Image, Image]:
    """With the matrix that takes its points back to the picture's."""
    height, width = picture.shape[:2]
    scale *= min(1, math.sqrt(FRAME_PIXELS / (height * width)))
    small = resized(picture, max(1, round(width * scale)), max(1, round(height * scale)))
    matrix = cv2.getRotationMatrix2D((small.shape[1] / 2, small.shape[0] / 2), degrees, 1)
    size = np.abs(matrix[:, :2]) @ small.shape[1::-1]
    matrix[:, 2] += (size - small.shape[1::-1]) / 2
    return cv2.warpAffine(small, matrix, np.ceil(size).astype(int)), cv2.invertAffineTransform(matrix) / scale


def _gather(marks: list[_Mark], indices: Sequence[Mark], back: Image, names: tuple[str, ...]) -> None:
    """Each view has one say about each mark. A six and a nine differ in which way up they are."""
    read: list[_Mark] = []
    for index in indices:
        seen = index.corner
        (x, y), (pip_x, pip_y) = ((back @ (*point, 1)).tolist() for point in (seen.rank_at, seen.pip_at))
        corner = Corner((x, y), (pip_x, pip_y))
        near = (each for each in marks if math.dist(each.corner.rank_at, (x, y)) < SAME_MARK * corner.size)
        if (mark := next((each for each in near if _is_alike(each.corner, corner)), None)) is None:
            marks.append(mark := _Mark(corner, names))
        if mark not in read:
            read.append(mark)
            mark.add(index)


def _is_alike(one: Corner, other: Corner) -> bool:
    return one.alignment(other) >= ALIGNMENT and abs(math.log(one.size / other.size)) <= math.log(SIZE_RATIO)


def _step(one: Corner, other: Corner) -> float | None:
    """How far apart they are, if `other` could be the next card to the right."""
    if not _is_alike(one, other):
        return None
    (across, along), (back_across, back_along) = one.offset_to(other.rank_at), other.offset_to(one.rank_at)
    right, rise = (across - back_across) / 2, abs(along - back_along) / 2
    return math.hypot(right, rise) if LEAST_STEP < right < MOST_STEP and rise < MOST_RISE else None


def _longest_row(marks: list[_Mark]) -> list[_Mark]:
    """Where every corner shows, the far ones make a row too, which is upside down and runs the other way."""

    def row_from(first: _Mark) -> list[_Mark]:
        row = [first]
        while True:
            others = (mark for mark in marks if not any(map(mark.is_the_card_of, row)))
            steps = [(step, mark) for mark in others if (step := _step(row[-1].corner, mark.corner))]
            if not steps:
                return row
            row.append(min(steps, key=lambda each: each[0])[1])

    def worth(row: list[_Mark]) -> float:
        upright = statistics.fmean(each.corner.down[1] for each in row)
        return (len(row) - 1) * (UPSIDE_DOWN + (1 - UPSIDE_DOWN) * max(0.0, upright))

    # The end of a sideways row may be more upright than the whole of it.
    rows = list(map(row_from, marks))
    return max((row for row in rows if not any(other[1:] == row for other in rows)), key=worth, default=[])


def _beside(row: list[_Mark], marks: list[_Mark]) -> list[_Mark]:
    """Those that lie like cards of the row, and aren't in it."""

    def is_beside(one: Corner, other: Corner) -> bool:
        is_above = _is_alike(one, other) and math.dist(one.rank_at, other.rank_at) < MOST_RISE * one.size
        return bool(_step(one, other) or _step(other, one) or is_above)

    left_out = (mark for mark in marks if not any(map(mark.is_the_card_of, row)))
    return [mark for mark in left_out if any(is_beside(mark.corner, each.corner) for each in row)]


def _where_one_is_hidden(row: list[_Mark], doubts: list[_Mark], picture: Image) -> Side | None:
    if len(row) < 2:
        return None
    corners, last = [mark.corner for mark in row], len(row) - 1
    if doubts:
        nearest = min(range(len(row)), key=lambda at: math.dist(corners[at].rank_at, doubts[0].corner.rank_at))
        return _side(nearest / last)
    steps = [math.dist(one.rank_at, other.rank_at) for one, other in pairwise(corners)]
    if max(steps) > WIDE_STEP * statistics.median_low(steps):
        return _side((steps.index(max(steps)) + 0.5) / last)
    height, width = picture.shape[:2]
    for (x, y), size in ((end.rank_at, end.size) for end in (corners[0], corners[-1])):
        if min(x, y, width - x, height - y) < NEAR_THE_EDGE * size:
            return "outside"
    return None


def _side(share: float) -> Side:
    return "left" if share < 1 / 3 else "right" if share > 2 / 3 else "middle"
