"""Whether every unseen card can be given a slot of its own. A set of slots is the bits of an int."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Cards(NamedTuple):
    """One rank's unseen cards: one in each of the `needed` sets, and `others` more, no two in one `spare` set."""

    needed: Sequence[int]
    spare: Sequence[int] = ()
    others: int = 0


def can_place(ranks: Iterable[Cards]) -> bool:
    placing, ranks = _Placing(), list(ranks)
    return all(placing.add(slots) for cards in ranks for slots in cards.needed) and all(
        placing.add_some(cards.spare, cards.others) for cards in ranks if cards.others
    )


def slots_for(windows: Sequence[int]) -> list[int] | None:
    """A different slot from each window."""
    placing = _Placing()
    if not all(map(placing.add, windows)):
        return None
    by_window = placing.slots_by_window()
    return [by_window[window].pop() for window in windows]


class _Placing:
    """Kuhn's augmenting paths, with one more kind of step: a card may swap its spare set for an unused one."""

    def __init__(self) -> None:
        # For each slot that is taken: the set that its card was placed by, and its rank's unused sets if it may swap.
        self._holders: dict[int, tuple[int, list[int] | None]] = {}
        self._taken = self._seen = 0
        self._ranks_tried: set[int] = set()

    def add(self, slots: int) -> bool:
        self._seen = 0
        return self._place(slots, None)

    def add_some(self, spare: Sequence[int], count: int) -> bool:
        unused = list(spare)
        for _ in range(count):
            self._seen = 0
            self._ranks_tried.clear()
            if not self._place_by_another_set(unused):
                return False
        return True

    def slots_by_window(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for slot, (window, _) in self._holders.items():
            found.setdefault(window, []).append(slot)
        return found

    def _place(self, slots: int, unused: list[int] | None) -> bool:
        if free := slots & ~self._taken:
            self._taken |= free & -free
            self._holders[free & -free] = slots, unused
            return True
        to_try = slots & ~self._seen
        self._seen |= slots
        while to_try:
            slot = to_try & -to_try
            to_try ^= slot
            if self._move(*self._holders[slot]):
                self._holders[slot] = slots, unused
                return True
        return False

    def _move(self, slots: int, unused: list[int] | None) -> bool:
        if self._place(slots, unused):
            return True
        if unused is None or not self._place_by_another_set(unused):
            return False
        unused.append(slots)
        return True

    def _place_by_another_set(self, unused: list[int]) -> bool:
        if id(unused) in self._ranks_tried:
            return False
        self._ranks_tried.add(id(unused))
        # A free slot anywhere is quicker to find than a path from the first set.
        chosen = next((slots for slots in unused if slots & ~self._taken), None)
        for slots in unused if chosen is None else [chosen]:
            if self._place(slots, unused):
                unused.remove(slots)
                return True
        return False
