"""Reads the cards of one learnt deck, and nothing else."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from assistant.seeing.cards import Card, Corner, Image, Mark
from assistant.seeing.decks.deck import Deck, Picture
from assistant.seeing.decks.finding import CardFinder
from assistant.seeing.decks.networks import Looks, Matcher, likeness, straightened
from assistant.seeing.decks.outlines import Outline

# These were set with `python -m benchmarks.decks --tuning`. They are log odds, but for the first.
SURE, NONE_OF_THEM, LEAST_CARD = 0.85, 0.0, -1.0
# Two pictures are the same but for their colours above the first, and the same colours above the second.
SAME_SHAPE, SAME_COLOURS = 3.0, 0.0
ROUND_TURNS = 24
# A card is about this many times as long as an ordinary index, which is what distances on the table are measured in.
INDICES_IN_A_CARD = 8.0


class Found(NamedTuple):
    outline: Outline
    # The probability of each rank.
    ranks: Image
    is_a_card: float


def described(matcher: Matcher, pictures: Sequence[Picture]) -> tuple[Looks, Image]:
    """Every way up. The first of each picture's is upright, and the array says whose each is."""
    crops, owners = [], []
    for number, picture in enumerate(pictures):
        image = decoded(picture)
        middle, turns = np.array(image.shape[1::-1]) / 2, ROUND_TURNS if picture.is_round else 4
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * middle
        for turn in range(turns):
            spin = cv2.getRotationMatrix2D((0, 0), 360 * turn / turns, 1)[:, :2]
            crops.append(
                straightened(
                    image, middle - 0.5 + (corners @ spin if picture.is_round else np.roll(corners, -turn, axis=0))
                )
            )
        owners += [number] * turns
    return matcher.look(crops), np.array(owners)


def decoded(picture: Picture) -> Image:
    return np.asarray(cv2.imdecode(np.frombuffer(picture.jpeg, np.uint8), cv2.IMREAD_COLOR))


class DeckReader:
    def __init__(self, deck: Deck, finder: CardFinder | None = None) -> None:
        self.deck, self.ranks, self._finder = deck, deck.ranks, finder or CardFinder()
        self._known, owners = described(self._finder.matcher, deck.pictures)
        self._rank_of = np.array([self.ranks.index(each.rank) for each in deck.pictures])[owners]
        # A six is a nine upside down, so only upright pictures are compared, unless they have no way up.
        is_upright = np.diff(owners, prepend=-1) > 0
        is_compared = is_upright | np.array([each.is_round for each in deck.pictures])[owners]
        shape, colour = likeness(self._known.take(is_upright), self._known.take(is_compared))
        are_two_ranks = self._rank_of[is_upright, None] != self._rank_of[is_compared]
        self.colour_counts = bool((are_two_ranks & (shape > SAME_SHAPE) & (colour < SAME_COLOURS)).any())

    def read(self, image: Image) -> list[Card]:
        return self.cards_among(*self._finder.find(image), image)

    def cards_among(self, outlines: list[Outline], looks: Looks | None, image: Image) -> list[Card]:
        kept: list[Found] = []
        for found in sorted(self._weighed(outlines, looks), key=lambda each: -each.outline.scores.sum()):
            if found.ranks.max() >= SURE and all(_are_two_cards(found.outline, each.outline) for each in kept):
                kept.append(found)
        return sorted((self._card(each, image) for each in kept), key=lambda card: card.box)

    def marks(self, image: Image) -> list[Mark]:
        return [
            Mark(corner, found.ranks, None, float(found.outline.scores.max()), found.is_a_card)
            for found in self._weighed(*self._finder.find(image))
            for corner in _corners(found.outline)
        ]

    def _weighed(self, outlines: list[Outline], looks: Looks | None) -> list[Found]:
        if looks is None:
            return []
        shape, colour = likeness(looks, self._known)
        odds = -np.logaddexp(-shape, -colour) if self.colour_counts else shape
        best = [odds[:, self._rank_of == rank].max(axis=1) for rank in range(len(self.ranks))]
        ranks = np.exp(np.stack([*best, np.full(len(odds), NONE_OF_THEM)], axis=1).clip(-30, 30))
        ranks = ranks[:, :-1] / ranks.sum(axis=1, keepdims=True) * (looks.is_a_card > LEAST_CARD)[:, None]
        return list(map(Found, outlines, ranks, (1 / (1 + np.exp(-looks.is_a_card))).tolist()))

    def _card(self, found: Found, image: Image) -> Card:
        quad, limits = found.outline.quad, image.shape[1::-1]
        left, top, right, bottom = (
            np.clip([quad.min(axis=0), quad.max(axis=0)], 0, limits).round().astype(int).ravel().tolist()
        )
        rank, odds = self.ranks[found.ranks.argmax()], round(float(found.ranks.max()), 3)
        return Card(rank, None, (left, top, right, bottom), odds, _corners(found.outline))


def _corners(outline: Outline) -> tuple[Corner, ...]:
    """Each as if it were an index that reads along the edge, so that fans and groups are found as for any deck."""
    size = outline.length / INDICES_IN_A_CARD

    def corner(at: Image, down: Image) -> Corner:
        (x, y), (to_x, to_y) = at.tolist(), (at + size * down).tolist()
        return Corner((x, y), (to_x, to_y))

    if outline.is_round:
        return tuple(corner(outline.centre - way * size, way) for way in np.array([(0.0, 1.0), (0.0, -1.0)]))
    return tuple(corner(outline.quad[at], outline.way_down_at(at)) for at in range(4) if outline.scores[at])


def _are_two_cards(one: Outline, other: Outline) -> bool:
    """One card has one corner that points each way, so two that point the same way are of two cards."""
    apart, length = math.dist(one.centre, other.centre), min(one.length, other.length)
    if apart > 0.42 * max(one.length, other.length):
        return True
    if one.is_round or other.is_round:
        return one.is_round == other.is_round and apart > 0.14 * length
    is_inside = length < 0.75 * max(one.length, other.length)
    return not is_inside and any(
        mine.alignment(theirs) > 0.6 and math.dist(mine.rank_at, theirs.rank_at) > 0.06 * length
        for mine in _corners(one)
        for theirs in _corners(other)
    )
