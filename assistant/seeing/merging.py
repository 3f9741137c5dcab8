"""Works out which corner indices are on the same physical card.

One deck holds each rank and suit once, so the suit mostly settles it. Where a suit is in doubt, geometry decides.
"""

import math
from collections.abc import Sequence

import numpy as np

from assistant.seeing.cards import SUITS
from assistant.seeing.networks import IndexReading

# However sure the classifier is, an unfamiliar pip may be the other one of its colour.
SUIT_MIX_UPS = np.array(
    [[0.97, 0.001, 0.001, 0.028], [0.001, 0.97, 0.028, 0.001], [0.001, 0.028, 0.97, 0.001], [0.028, 0.001, 0.001, 0.97]]
)
# Costs are negative log odds.
FITTING_COST = -1.1
# An unlikely fit overrules only a doubtful suit, since steep views bend a card's shape. A clash overrules a sure one.
UNLIKELY_COST = 1.5
CLASHING_COST = 5.0
BEAM = 24

# Corners of one card, in index sizes: from a jumbo deck's to a small index seen at a slant.
CARD_WIDTHS = (1.2, 11.0)
CARD_LENGTHS = (1.5, 16.0)
# Cosines. Perspective turns a card's far corners a little; more than this and they are on two cards.
SURELY_PARALLEL, POSSIBLY_PARALLEL = 0.96, 0.6
MOST_SIZE_RATIO = 2.6
SURE_OF_SIDE = 0.9
# Two left corners nearer than this are in a fan. Further apart, one may be a right corner misjudged.
FAN_SPACING = 3.0


def physical_cards(indices: Sequence[IndexReading]) -> dict[int, list[int]]:
    """Shares the indices of one rank among the four suits, in the likeliest way. Gives their numbers by suit."""
    pair_costs = [[_pair_cost(index, other) for other in indices[:number]] for number, index in enumerate(indices)]
    beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for index, costs in zip(indices, pair_costs, strict=True):
        suit_costs = (-np.log(index.suits @ SUIT_MIX_UPS)).tolist()
        beam = sorted(
            (total + suit_costs[suit] + _joining_cost(costs, suits, suit), (*suits, suit))
            for total, suits in beam
            for suit in range(len(SUITS))
        )[:BEAM]
        beam = [way for way in beam if way[0] < beam[0][0] + CLASHING_COST]
    cards: dict[int, list[int]] = {}
    for number, suit in enumerate(beam[0][1]):
        cards.setdefault(suit, []).append(number)
    return cards


def fit_one_card(first: IndexReading, second: IndexReading) -> bool:
    return _pair_cost(first, second) == FITTING_COST


def _joining_cost(pair_costs: list[float], suits: tuple[int, ...], suit: int) -> float:
    costs = [cost for cost, other in zip(pair_costs, suits, strict=True) if other == suit]
    return max(costs) if any(cost > 0 for cost in costs) else sum(costs)


def _pair_cost(first: IndexReading, second: IndexReading) -> float:
    """What it costs to put two indices on one card."""
    one, other = first.corner, second.corner
    alignment = one.alignment(other)
    if abs(alignment) < POSSIBLY_PARALLEL or abs(math.log(one.size / other.size)) > math.log(MOST_SIZE_RATIO):
        return UNLIKELY_COST
    (across, along), (back_across, back_along) = one.offset_to(other.rank_at), other.offset_to(one.rank_at)
    width, length = (abs(across) + abs(back_across)) / 2, (along + back_along) / 2
    if alignment > 0:
        left, right = (first, second) if across > 0 else (second, first)
        same_side = left.on_right > SURE_OF_SIDE or right.on_right < 1 - SURE_OF_SIDE
        narrowest = FAN_SPACING if same_side else CARD_WIDTHS[0]
        if width < narrowest:
            return CLASHING_COST
        if width > CARD_WIDTHS[1] or abs(along) > width * 1.5:
            return UNLIKELY_COST
        fits = left.on_right < 0.5 < right.on_right
    else:
        # A slanted view shears the card, which can bring the far corner level with this one.
        if length < -1 or not CARD_LENGTHS[0] < math.hypot(width, length) < CARD_LENGTHS[1]:
            return UNLIKELY_COST
        diagonal = (first.on_right > 0.5) == (second.on_right > 0.5)
        inward = -across if first.on_right > 0.5 else across
        fits = 0.3 * length < inward < 1.1 * length if diagonal else width < 0.1 * length
    return FITTING_COST if fits and abs(alignment) > SURELY_PARALLEL else 0.0
