"""Places the cards where players ask for exact ones, so that limits on a card and on its rank must both hold.

That is no longer a matching problem. So the cards are placed by their own limits, and wherever a rank's limit is then
broken, each way of mending it is tried in turn.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from operator import or_

from assistant.game.deduction.placing import Cards, slots_for
from assistant.game.deduction.tally import Pile, Subject, Tally
from assistant.game.rules import JOKER, SUITS

# Starting from the last move's answer, and from nothing.
QUICK_TRIES, MOST_TRIES = 12, 400

Windows = dict[Subject, int]


def placed(
    cards: Mapping[Subject, Cards], tallies: Mapping[Subject, Tally], hands: Sequence[int], live: int, hints: Windows
) -> Windows | None:
    """None if the cards can't be placed. Otherwise the choices that were made, as `hints` for the next move."""
    windows: Windows = {}
    piles: dict[str, Sequence[Pile]] = {}
    for subject, tally in tallies.items():
        rank, (needed, spare, others) = subject.rank, cards[subject]
        if subject.suit:
            windows |= {subject: reduce(or_, needed or spare, 0)} if needed or others else {}
        elif tally.is_all_in_its_piles and all(tallies.get(Subject(rank, suit), tally).is_whole for suit in SUITS):
            piles[rank] = tally.piles
            windows |= {Subject(rank, str(number)): live for number in range(tally.unseen) if rank == JOKER}
    found = None
    with suppress(_GaveUp):
        hinted = {card: window & hints.get(card, -1) or window for card, window in windows.items()}
        found = _Search(piles, hands, QUICK_TRIES).narrowed(hinted)
    try:
        found = _Search(piles, hands, MOST_TRIES).narrowed(windows) if found is None else found
    except _GaveUp:
        # In doubt, nobody is suspected.
        return {}
    return None if found is None else {card: window for card, window in found.items() if window != windows[card]}


class _GaveUp(Exception):
    pass


class _Search:
    def __init__(self, piles: Mapping[str, Sequence[Pile]], hands: Sequence[int], most_tries: int) -> None:
        self._piles, self._hands, self._tries_left = piles, hands, most_tries

    def narrowed(self, windows: Windows) -> Windows | None:
        """Windows within these in which every limit was met, or None if there are none."""
        self._tries_left -= 1
        if self._tries_left < 0:
            raise _GaveUp
        if (slots := slots_for(list(windows.values()))) is None:
            return None
        by_rank: dict[str, Windows] = {}
        for card, slot in zip(windows, slots, strict=True):
            by_rank.setdefault(card.rank, {})[card] = slot
        broken = (mends for rank, piles in self._piles.items() for mends in self._mends(piles, by_rank.get(rank, {})))
        # The limit with the fewest ways out shows a dead end soonest.
        options = [[(card, windows[card] & limit) for card, limit in each if windows[card] & limit] for each in broken]
        if not options:
            return windows
        tries = (self.narrowed(windows | {card: window}) for card, window in min(options, key=len))
        return next((found for found in tries if found is not None), None)

    def _mends(self, piles: Sequence[Pile], placed: Windows) -> Iterator[list[tuple[Subject, int]]]:
        """For each hand that breaks a limit: every card that could move to mend it, and where to."""
        for pile, hand in zip(piles, self._hands, strict=True):
            held = sorted(slot for slot in placed.values() if slot & hand)
            for place, window in enumerate(pile.windows):
                in_time = hand & (1 << window.bit_length()) - 1
                if window >= 0 and not (place < len(held) and held[place] & in_time):
                    yield [(card, in_time) for card, slot in placed.items() if not slot & in_time]
                    break
                if place < len(held) and not held[place] & window:
                    too_soon = hand & ~window & (in_time if window >= 0 else hand)
                    yield [(card, ~too_soon) for card, slot in placed.items() if slot & too_soon]
                    break
