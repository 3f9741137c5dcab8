"""Lets the cards that are read clearly settle the indices that aren't. One deck holds each card once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant.seeing.cards import SUITS
from assistant.seeing.merging import fit_one_card
from assistant.seeing.networks import IndexReading

# The indices of each card that has been read, by its rank and suit.
Read = Mapping[tuple[int, int], Sequence[IndexReading]]

# These were set with `python -m benchmarks.cards`. The odds of a card that has been read somewhere else...
READ_ELSEWHERE = 0.03
# ...and of the one that three others of its rank are waiting for.
FOURTH_CARD = 20.0
# An index that is surer than this stands, wherever it is.
SURE_RANK = 0.99


def reconsidered(index: IndexReading, cards: Read) -> IndexReading:
    ranks, suit = index.ranks.copy(), int(index.suits.argmax())
    no_index = max(0.0, 1 - float(ranks.sum()))
    for rank in range(len(ranks)):
        if (rank, suit) in cards:
            ranks[rank] *= 1 if any(fit_one_card(index, other) for other in cards[rank, suit]) else READ_ELSEWHERE
        elif sum((rank, other) in cards for other in range(len(SUITS))) == len(SUITS) - 1:
            ranks[rank] *= FOURTH_CARD
    return replace(index, ranks=ranks / (ranks.sum() + no_index + 1e-9))


def is_another_cards_corner(card: tuple[int, int], cards: Read) -> bool:
    """Half of an eight looks like a three, but it lies just where the rest of the eight says that a corner is."""
    index, *more = cards[card]
    if more or index.ranks.max() >= SURE_RANK:
        return False
    return any(
        other.ranks.max() >= SURE_RANK and fit_one_card(index, other)
        for (_, suit), indices in cards.items()
        for other in indices
        if suit == card[1]
    )
