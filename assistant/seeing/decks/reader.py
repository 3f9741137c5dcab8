"""Reads the cards of one learnt deck, and nothing else."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from assistant.seeing.cards import Card, Corner, Image, Mark
from assistant.seeing.decks.correlation import LEEWAY, correlations, details
from assistant.seeing.decks.covering import cells_of, uncovered
from assistant.seeing.decks.deck import Deck, Picture
from assistant.seeing.decks.finding import Candidates, CardFinder
from assistant.seeing.decks.networks import Looks, Matcher, Quad, likeness, straightened
from assistant.seeing.decks.outlines import Outline
from assistant.seeing.decks.patterns import next_in_line

# These were set on decks like those of `python -m benchmarks.decks --tuning`. They are log odds, but for the first.
SURE, LEAST_CARD = 0.85, -1.0
# A card must fit better than the deck's own pictures fit one another, within these bounds.
NONE_OF_THEM = (-2.0, 4.0)
# What is asked for besides, for each step by which an outline's worth falls short of a clear card's.
DOUBT_COSTS = 0.6
# What it adds to a rank that a card lies against one that is surely of that rank.
COMPANY_WORTH = 1.5
# Two pictures are the same but for their colours above the first, and the same colours above the second.
SAME_SHAPE, SAME_COLOURS = 3.0, 0.0
# What each step of its fit adds to an outline's worth, and the worth of one that is a card in any case.
FIT_WORTH, CLEAR_CARD = 0.35, 3.5
MOST_BORROWED, WORTH_A_LOOK, LEAST_APART = 0.55, -3.0, 0.15
# A card with less than the first showing, and less sure than the second, is compared closely with so many likely ones.
COVERED, NO_CLOSER_LOOK, CLOSER_LOOKS = 0.7, 0.97, 5
CHANCE_CORRELATION, CORRELATION_WORTH = 0.5, 22.0
OWN_CELL = 0.5
ROUND_TURNS = 24
# A card is about this many times as long as an ordinary index, which is what distances on the table are measured in.
INDICES_IN_A_CARD = 8.0


class Found(NamedTuple):
    outline: Outline
    # The probability of each rank.
    ranks: Image
    is_a_card: float
    # The log odds of its likeliest picture against none of them.
    fit: float
    shown: Image
    ink: Image


def ways_up(pictures: Sequence[Picture]) -> Iterator[tuple[int, Image, Quad]]:
    """Each one's number and picture, with its corners every way up. The first of each is upright."""
    for number, picture in enumerate(pictures):
        image = decoded(picture)
        middle, turns = np.array(image.shape[1::-1]) / 2, ROUND_TURNS if picture.is_round else 4
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * middle
        for turn in range(turns):
            spin = cv2.getRotationMatrix2D((0, 0), 360 * turn / turns, 1)[:, :2]
            yield (
                number,
                image,
                middle - 0.5 + (corners @ spin if picture.is_round else np.roll(corners, -turn, axis=0)),
            )


def described(matcher: Matcher, pictures: Sequence[Picture]) -> tuple[Looks, Image]:
    """Every way up. The array says whose each is."""
    owners, crops = zip(
        *((number, straightened(image, quad)) for number, image, quad in ways_up(pictures)), strict=True
    )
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
        rivals = np.where(are_two_ranks, self._odds(shape, colour), -np.inf).max(axis=1)
        self._none_of_them = float(np.clip(np.median(rivals), *NONE_OF_THEM))
        self._details = [details(image, quad, LEEWAY) for _, image, quad in ways_up(deck.pictures)]
        sizes = [decoded(each).shape[:2] for each in deck.pictures]
        self.shape = float(np.median([min(size) / max(size) for size in sizes]))
        self.is_round = 2 * sum(each.is_round for each in deck.pictures) > len(deck.pictures)

    def read(self, image: Image) -> list[Card]:
        return self.cards_among(self.candidates_in(image), image)

    def candidates_in(self, image: Image) -> Candidates:
        return self._finder.find(image, self)

    def credit(self, looks: Looks) -> Image:
        return np.asarray(
            FIT_WORTH * (likeness(looks, self._known)[0].max(axis=1) - self._none_of_them - 3).clip(-8, 4)
        )

    def cards_among(self, candidates: Candidates, image: Image) -> list[Card]:
        cards = (self._card(each, image) for each in self._one_of_each(candidates, image) if each.ranks.max() >= SURE)
        return sorted(cards, key=lambda card: card.box)

    def marks(self, image: Image) -> list[Mark]:
        return [
            Mark(corner, found.ranks, None, float(found.outline.scores.max()), found.is_a_card)
            for found in self._one_of_each(self.candidates_in(image), image)
            for corner in _corners(found.outline)
        ]

    def _one_of_each(self, candidates: Candidates, image: Image) -> list[Found]:
        """The likely cards show which parts of one another are covered, and are then weighed again."""
        outlines, looks, whole = candidates
        if looks is None:
            return []
        covered = looks._replace(shown=looks.shown * uncovered(outlines, [outlines[at] for at in whole]))
        likely = _chosen(
            self._weighed(outlines, covered, self._odds(*likeness(covered, self._known)), []), WORTH_A_LOOK
        )
        if not likely:
            return []
        looks = looks.take([outlines.index(each.outline) for each in likely])
        outlines = [each.outline for each in likely]
        if more := next_in_line([each.outline for each in likely if each.fit > 0]):
            looks = looks.plus(self._finder.matcher.look([straightened(image, each.quad) for each in more]))
            outlines += more
        looks = looks._replace(
            shown=looks.shown * uncovered(outlines, [each.outline for each in likely if each.fit > 0])
        )
        odds = self._odds(*likeness(looks, self._known))
        for at, found in enumerate(self._weighed(outlines, looks, odds, [])):
            if found.ranks.max() < NO_CLOSER_LOOK and looks.shown[at].mean() < COVERED:
                best = np.argsort(-odds[at])[:CLOSER_LOOKS]
                fits = correlations(
                    details(image, found.outline.quad), looks.shown[at], [self._details[each] for each in best]
                )
                odds[at, best] += CORRELATION_WORTH * (np.array(fits) - CHANCE_CORRELATION).clip(0)
        return _chosen(self._weighed(outlines, looks, odds, self._weighed(outlines, looks, odds, [])), 0)

    def _odds(self, shape: Image, colour: Image) -> Image:
        return -np.logaddexp(-shape, -colour - shape) if self.colour_counts else shape

    def _weighed(self, outlines: list[Outline], looks: Looks, odds: Image, read: list[Found]) -> list[Found]:
        best = np.stack([odds[:, self._rank_of == rank].max(axis=1) for rank in range(len(self.ranks))], axis=1)
        centres, worths = np.array([each.centre for each in outlines]), np.array([each.worth for each in outlines])
        company = np.zeros_like(best)
        for found in (each for each in read if each.ranks.max() >= SURE):
            gaps = np.linalg.norm(centres - found.outline.centre, axis=1)
            company[(gaps > 0) & (gaps < found.outline.length), found.ranks.argmax()] = 1
        none = self._none_of_them + DOUBT_COSTS * (CLEAR_CARD - worths).clip(0)
        # Company makes up for a faint likeness, but never chooses between two pictures.
        none -= COMPANY_WORTH * company[np.arange(len(best)), best.argmax(axis=1)]
        ranks = np.exp(np.column_stack([best, none]).clip(-30, 30))
        ranks = ranks[:, :-1] / ranks.sum(axis=1, keepdims=True) * (looks.is_a_card > LEAST_CARD)[:, None]
        fits, is_a_card = (best.max(axis=1) - none).tolist(), (1 / (1 + np.exp(-looks.is_a_card))).tolist()
        return list(map(Found, outlines, ranks, is_a_card, fits, looks.shown, looks.ink))

    def _card(self, found: Found, image: Image) -> Card:
        quad, limits = found.outline.quad, image.shape[1::-1]
        left, top, right, bottom = (
            np.clip([quad.min(axis=0), quad.max(axis=0)], 0, limits).round().astype(int).ravel().tolist()
        )
        rank, odds = self.ranks[found.ranks.argmax()], round(float(found.ranks.max()), 3)
        return Card(rank, None, (left, top, right, bottom), odds, _corners(found.outline))


def _chosen(rivals: list[Found], least_fit: float) -> list[Found]:
    """A clear card that is none of the deck's still keeps its corners from any rival."""
    kept: list[Found] = []
    for found in sorted(rivals, key=lambda each: -each.outline.worth - FIT_WORTH * min(max(each.fit, -3), 8)):
        if found.fit > least_fit or found.outline.worth > CLEAR_CARD:
            near = [each for each in kept if math.dist(each.outline.centre, found.outline.centre) < each.outline.length]
            if all(_are_two_cards(found.outline, each.outline) for each in near) and not _is_borrowed(found, near):
                kept.append(found)
    return kept


def _is_borrowed(found: Found, others: list[Found]) -> bool:
    """Whether most of what it is known by is another card's."""
    if not (others := [each for each in others if each.fit > 0]):
        return False
    theirs = np.concatenate([cells_of(each.outline.quad[None])[0, each.shown > OWN_CELL] for each in others])
    gaps = np.abs(cells_of(found.outline.quad[None])[0, :, None] - theirs).max(axis=2).min(axis=1, initial=np.inf)
    evidence = found.shown * found.ink
    return bool(evidence[gaps < 0.06 * found.outline.length].sum() > MOST_BORROWED * evidence.sum())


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
    """A border or a sleeve gives a card a second outline, close to the first."""
    if one.hits & other.hits:
        return False
    apart, (shorter, longer) = math.dist(one.centre, other.centre), sorted((one.length, other.length))
    if apart > 0.42 * longer:
        return True
    moved = np.linalg.norm(one.quad[:, None] - other.quad, axis=2).min(axis=1).max()
    return bool(shorter > 0.75 * longer and (apart if one.is_round else moved) > LEAST_APART * longer)
