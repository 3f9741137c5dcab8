"""Reads the cards of one learnt deck, and nothing else."""

import numpy as np

from assistant.seeing.cards import Card, Corner, Image, Mark
from assistant.seeing.decks.choosing import CLEAR_CARD, FIT_WORTH, Found, chosen
from assistant.seeing.decks.correlation import LEEWAY, correlations, details
from assistant.seeing.decks.covering import uncovered
from assistant.seeing.decks.deck import Deck
from assistant.seeing.decks.finding import Candidates, CardFinder
from assistant.seeing.decks.networks import Looks, likeness, straightened
from assistant.seeing.decks.outlines import Outline
from assistant.seeing.decks.patterns import next_in_line
from assistant.seeing.decks.ways_up import decoded, described, ways_up

# These were set on decks like those of `python -m benchmarks.decks --tuning`. They are log odds, but for the first.
SURE, LEAST_CARD = 0.85, -1.0
# A card must fit better than the deck's own pictures fit one another, within these bounds.
NONE_OF_THEM = (-2.0, 4.0)
# What is asked for besides, for each step by which an outline's worth falls short of a clear card's.
DOUBT_COSTS = 0.6
# What it adds to a rank that a card lies against one that is surely of that rank.
COMPANY_WORTH = 1.5
# Two pictures are the same but for their colours above the first, and the same colours above the second.
SAME_SHAPE, SAME_COLOURS = 6.5, 1.5
# An outline that fits this badly at first may yet prove to be a card.
WORTH_A_LOOK = -3.0
# A card with less than the first showing, and less sure than the second, is compared closely with so many likely ones.
COVERED, NO_CLOSER_LOOK, CLOSER_LOOKS = 0.7, 0.97, 5
CHANCE_CORRELATION, CORRELATION_WORTH = 0.5, 22.0
COLOUR_WORTH = 4.0
# A b is a d in a mirror, so a picture that fits unmirrored comes first.
MIRROR_COSTS = 2.5
# A card is about this many times as long as an ordinary index, which is what distances on the table are measured in.
INDICES_IN_A_CARD = 8.0


class DeckReader:
    def __init__(self, deck: Deck, finder: CardFinder | None = None) -> None:
        self.deck, self.ranks, self._finder = deck, deck.ranks, finder or CardFinder()
        ways = ways_up(deck.pictures)
        self._known = described(self._finder.matcher, ways)
        self._rank_of = np.array([self.ranks.index(deck.pictures[each.number].rank) for each in ways])
        self._costs = np.array([MIRROR_COSTS * each.is_mirrored for each in ways])
        # A six is a nine upside down, so only upright pictures are compared, unless they have no way up.
        is_upright = np.array([not (each.turn or each.is_mirrored) for each in ways])
        is_compared = is_upright | np.array(
            [deck.pictures[each.number].is_round and not each.is_mirrored for each in ways]
        )
        shape, colour = likeness(self._known.take(is_upright), self._known.take(is_compared))
        are_two_ranks = self._rank_of[is_upright, None] != self._rank_of[is_compared]
        self.colour_counts = bool((are_two_ranks & (shape > SAME_SHAPE) & (colour < SAME_COLOURS)).any())
        rivals = np.where(are_two_ranks, self._odds(shape, colour), -np.inf).max(axis=1)
        self._none_of_them = float(np.clip(np.sort(rivals)[len(rivals) * 3 // 4], *NONE_OF_THEM))
        self._details = [details(each.image, each.quad, LEEWAY) for each in ways]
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
        likely = chosen(self._weighed(outlines, covered, self._fits(covered), []), WORTH_A_LOOK)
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
        odds = self._fits(looks)
        for at, found in enumerate(self._weighed(outlines, looks, odds, [])):
            if found.ranks.max() < NO_CLOSER_LOOK and looks.shown[at].mean() < COVERED:
                best = np.argsort(-odds[at])[:CLOSER_LOOKS]
                fits = correlations(
                    details(image, found.outline.quad), looks.shown[at], [self._details[each] for each in best]
                )
                odds[at, best] += CORRELATION_WORTH * (np.array(fits) - CHANCE_CORRELATION).clip(0)
        return chosen(self._weighed(outlines, looks, odds, self._weighed(outlines, looks, odds, [])), 0)

    def _fits(self, looks: Looks) -> Image:
        return np.asarray(self._odds(*likeness(looks, self._known)) - self._costs)

    def _odds(self, shape: Image, colour: Image) -> Image:
        return shape - COLOUR_WORTH * np.logaddexp(0, -colour) if self.colour_counts else shape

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


def _corners(outline: Outline) -> tuple[Corner, ...]:
    """Each as if it were an index that reads along the edge, so that fans and groups are found as for any deck."""
    size = outline.length / INDICES_IN_A_CARD

    def corner(at: Image, down: Image) -> Corner:
        (x, y), (to_x, to_y) = at.tolist(), (at + size * down).tolist()
        return Corner((x, y), (to_x, to_y))

    if outline.is_round:
        return tuple(corner(outline.centre - way * size, way) for way in np.array([(0.0, 1.0), (0.0, -1.0)]))
    return tuple(corner(outline.quad[at], outline.way_down_at(at)) for at in range(4) if outline.scores[at])
