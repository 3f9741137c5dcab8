"""All that has been said and shown of one rank, as limits on the slots that its unseen cards can be in.

A slot is a card that entered a hand face down. A hand holds, of a rank, its slots of that rank plus what it has openly
been given, less what it has openly parted with. So "at least n now" gives the nth such card a deadline, and "at most n
now" means that the one after it came later. Each card thus has a window: a set of one player's slots.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from assistant.game.deduction.placing import Cards

Deed = Literal["asked", "denied", "gave", "got", "drew", "laid", "ended_turn"]
_ANYWHERE = -1


class Subject(NamedTuple):
    """What a tally is of: a rank, or one card of it where players ask for exact cards."""

    rank: str
    suit: str | None = None


class Fact(NamedTuple):
    """A seat held from `least` to `most` of the rank, and then gained from `gain[0]` to `gain[1]`."""

    deed: Deed
    seat: int
    # The seat's slots so far, and the length of the log.
    slots: int
    at: int
    least: int = 0
    most: int | None = None
    gain: tuple[int, int] = (0, 0)
    # All that it held was handed over, uncounted.
    emptied: bool = False
    # The other seat in an ask.
    other: int | None = None

    @property
    def has_ceiling(self) -> bool:
        return self.most is not None or self.emptied

    def without_ceiling(self) -> "Fact":
        return self._replace(most=None, emptied=False)

    def without_floor(self) -> "Fact":
        return self._replace(least=0)


class Pile(NamedTuple):
    """One hand's cards of the rank."""

    # For its first, second... unseen card. A negative window is open to slots still to come, so needs no card yet.
    windows: tuple[int, ...]
    # The cards that it has openly gained, less those that it has lost. They differ after an uncounted handover.
    least: int = 0
    most: int = 0


class Tally(NamedTuple):
    unseen: int
    in_play: int
    piles: tuple[Pile, ...]
    # False once its past has been forgotten: then only the cards that are spoken of need a slot.
    is_whole: bool = True
    since: int = 0
    # Windows from before a pile was begun afresh.
    needed: tuple[int, ...] = ()
    spare: tuple[int, ...] = ()
    is_broken: bool = False
    facts: tuple[Fact, ...] = ()
    origin: "Tally | None" = None

    @classmethod
    def dealt(cls, cards: int, seats: int) -> "Tally":
        return cls(cards, cards, (Pile((_ANYWHERE,) * cards),) * seats)

    @classmethod
    def forgotten(cls, in_play: int, slots: Sequence[int], at: int) -> "Tally":
        piles = tuple(Pile((~so_far,) * in_play, 0, in_play) for so_far in slots)
        return cls(in_play, in_play, piles, is_whole=False, since=at)

    @property
    def is_all_in_its_piles(self) -> bool:
        return self.is_whole and not (self.needed or self.spare)

    def rewritten(self, facts: Sequence[Fact]) -> "Tally":
        tally = self.origin or self
        for fact in facts:
            tally = tally.after(fact)
        return tally

    def loosened(self, change: Callable[[Fact], Fact]) -> "Tally":
        facts = tuple(map(change, self.facts))
        return self if facts == self.facts else self.rewritten(facts)

    def after(self, fact: Fact) -> "Tally":
        windows, least, most = self.piles[fact.seat]
        slots, needed, spare = fact.slots, self.needed, self.spare
        # Without its floor, a fact is only there for what it moves.
        fewest = fact.least - most if fact.least else 0
        room = len(windows) if fact.most is None else fact.most - least
        is_broken = self.is_broken or fewest > len(windows) or room < 0 or fact.least > max(self.in_play, 0)
        if fewest > 0:
            windows = (*(window & slots for window in windows[:fewest]), *windows[fewest:])
        if 0 <= room < len(windows):
            windows = (*windows[:room], *(window & ~slots for window in windows[room:]))
        if fact.emptied or (least != most and (fact.least or fact.most is not None)):
            # A count that is only a range would blunt all that follows, so the pile starts again from what is known.
            proved = [window for window in windows if window >= 0]
            possible = [window & slots for window in windows if window < 0 and window & slots]
            needed, spare = (*needed, *proved), (*spare, *possible) if self.is_whole else ()
            ceiling = self.in_play if fact.most is None else min(self.in_play, fact.most)
            least, most = max(least + len(proved), fact.least), min(most + len(proved) + len(possible), ceiling)
            is_broken |= least > most
            windows = (~slots,) * len(windows)
        pile = Pile(windows) if fact.emptied else Pile(windows, least + fact.gain[0], most + fact.gain[1])
        return Tally(
            self.unseen - (fact.deed == "drew"),
            self.in_play + (fact.gain[0] if fact.deed == "laid" else 0),
            (*self.piles[: fact.seat], pile, *self.piles[fact.seat + 1 :]),
            self.is_whole,
            self.since,
            needed,
            spare,
            is_broken,
            (*self.facts, fact),
            self.origin or self,
        )

    def cards(self, hands: Sequence[int], stock: int, live: int) -> Cards | None:
        """What must be placed among the `live` slots, or None if what was said needs more cards than there are."""
        needed, held = [window & live for window in self.needed], 0
        for windows, least, _ in self.piles:
            proved = [window & live for window in windows if window >= 0]
            needed += proved
            held += max(0, least + len(proved))
        others = self.unseen - len(needed)
        if self.is_broken or others < 0 or held > self.in_play:
            return None
        if not (others and self.is_whole):
            return Cards(needed)
        spare = [stock] * others + [window & live for window in self.spare]
        for pile, slots in zip(self.piles, hands, strict=True):
            spare += [window & slots for window in pile.windows if window < 0][:others]
        return Cards(needed, spare, others)
