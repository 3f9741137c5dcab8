import numpy as np
import pytest

from assistant.seeing.cards import RANKS, SUITS, Corner
from assistant.seeing.context import is_another_cards_corner, reconsidered
from assistant.seeing.networks import IndexReading

SPADES = SUITS.index("spades")


def index(odds, suit="spades", at=(0, 0), on_right=0.0):
    ranks = np.array([odds.get(rank, 0.0) for rank in RANKS])
    suits = np.array([float(each == suit) for each in SUITS])
    return IndexReading(Corner(at, (at[0], at[1] + 20)), ranks, suits, on_right)


def read(*indices):
    return {(int(each.ranks.argmax()), int(each.suits.argmax())): [each] for each in indices}


def test_a_card_that_is_read_elsewhere_is_ruled_out():
    cards = read(index({"8": 1}, at=(900, 0)))
    assert reconsidered(index({"Q": 0.45, "8": 0.5}), cards).ranks[RANKS.index("Q")] > 0.85


@pytest.mark.parametrize(("suit", "is_settled"), [("spades", True), ("hearts", False)])
def test_only_the_missing_suit_makes_a_fourth_card_likelier(suit, is_settled):
    cards = read(*(index({"K": 1}, each, at=(30 * place, 500)) for place, each in enumerate(SUITS[:SPADES])))
    assert (reconsidered(index({"K": 0.4}, suit), cards).ranks.max() > 0.9) == is_settled


@pytest.mark.parametrize(
    ("three", "is_a_corner"),
    [
        (index({"3": 0.9}, at=(120, 0), on_right=1), True),
        (index({"3": 0.999}, at=(120, 0), on_right=1), False),
        (index({"3": 0.9}, "hearts", at=(120, 0), on_right=1), False),
        (index({"3": 0.9}, at=(30, 0)), False),
    ],
)
def test_half_an_eight_is_no_three(three, is_a_corner):
    cards = read(three, index({"8": 1}))
    assert is_another_cards_corner(next(iter(cards)), cards) == is_a_corner
