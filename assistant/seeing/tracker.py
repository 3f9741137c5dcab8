"""Turns a run of readings into sightings: each new group of one rank, once. Pure: the caller supplies the time."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from assistant.game.rules import JOKER, JOKERS
from assistant.game.sightings import Face, Place, Sighting
from assistant.seeing.cards import SUITS, Card, Point, complete_ranks
from assistant.seeing.groups import GROUP_REACH, Group, fans_of, groups_of

# Width and height in pixels.
Size = tuple[int, int]

# How long each kind of group must be watched. Fewer cards than a book must also be left alone all that time.
LAID_BOOK_SECONDS = 0.55
HELD_BOOK_SECONDS = 0.95
PART_SECONDS = 0.95
LEAST_READINGS = 3
# A group may be missed or misread in the rest of the readings.
AGREEMENT = 0.7
HISTORY_SECONDS = 4.0

# Distances are in index sizes, about a centimetre each. No hand is as steady as the first, and a card on its way
# to the table moves further than the second.
LYING_STILL = 0.1
HELD_STEADY = 2.5
UNMOVED, SAME_SPOT = 0.5, 2.0
# Anything moving this near to a few cards is taken for the hand that holds or lays them.
HAND_REACH = 5.0
# An index larger than this share of the picture's width is too near the lens to be on the table.
CLOSE_UP = 0.05

# A card stays part of a hand for this long after it was last read in one, in case its neighbours are missed.
HAND_MEMORY_SECONDS = 1.5
# Fewer cards than a book that vanish for this long have been picked up, and are news if they are laid elsewhere.
PART_MEMORY_SECONDS = 15.0
# A forgotten book must be out of sight for this long, which is longer than a passing hand hides it.
TAKEN_AWAY_SECONDS = 5.0
# Identical cards have only their place to go by. A group that turns up this soon after one has gone is the same one.
MOVED_SECONDS = 8.0


@dataclass(frozen=True)
class _Reading:
    seconds: float
    groups: list[Group]
    movement: Sequence[Point]


@dataclass
class _Known:
    """A group that has been reported, as it was last seen."""

    group: Group
    seen_at: float
    # How many cards have been reported, and their suits.
    count: int = 0
    suits: set[str] = field(default_factory=set)
    forgotten: bool = False


class BookTracker:
    def __init__(self, book_size: int) -> None:
        self._book_size = book_size
        self._history: list[_Reading] = []
        self._known: list[_Known] = []
        self._in_hand_at: dict[Face, float] = {}

    def observe(
        self, seconds: float, cards: Sequence[Card], size: Size, movement: Sequence[Point] = ()
    ) -> list[Sighting]:
        """Takes one frame's cards, and the points at which the picture has just changed."""
        for card in _in_hands(cards, self._was_laid_earlier):
            self._in_hand_at[card.rank, card.suit] = seconds
        groups = groups_of(self._out_of_hands(cards, seconds))
        self._drop_what_was_taken_away(groups)
        self._history = [reading for reading in self._history if seconds - reading.seconds <= HISTORY_SECONDS]
        self._history.append(_Reading(seconds, groups, movement))
        return [sighting for group in groups for sighting in self._consider(group, seconds, size)]

    def forget(self, rank: str) -> None:
        """Lets a rank be reported again, once it has been taken away. For a book that was undone."""
        for known in self._known:
            known.forgotten |= known.group.rank == rank

    def _out_of_hands(self, cards: Sequence[Card], seconds: float) -> list[Card]:
        """All four of a rank are seldom a glimpse of a hand, so one misread frame doesn't hold them back."""
        whole = complete_ranks(cards)
        return [
            card
            for card in cards
            if seconds - self._in_hand_at.get((card.rank, card.suit), -math.inf)
            > (0 if card.rank in whole else HAND_MEMORY_SECONDS)
        ]

    def _was_laid_earlier(self, card: Card) -> bool:
        """A book's cards stay out of play wherever they are pushed. Fewer cards may be picked up again."""
        return any(
            (known.count >= self._book_size and card.suit in known.suits and not known.forgotten)
            or Group((card,)).distance_to(known.group.points) < (UNMOVED if card.suit else SAME_SPOT)
            for known in self._known
            if known.group.rank == card.rank
        )

    def _drop_what_was_taken_away(self, groups: list[Group]) -> None:
        # Absence counts only up to the last reading: while the reader rests, nothing has changed.
        last_look = self._history[-1].seconds if self._history else 0.0

        def is_gone(known: _Known) -> bool:
            absence = last_look - known.seen_at
            if known.forgotten:
                return absence > TAKEN_AWAY_SECONDS
            elsewhere = any(
                g.rank == known.group.rank and g.distance_to(known.group.points) > SAME_SPOT for g in groups
            )
            return known.count < self._book_size and absence > PART_MEMORY_SECONDS and elsewhere

        self._known = [known for known in self._known if not is_gone(known)]

    def _consider(self, group: Group, seconds: float, size: Size) -> list[Sighting]:
        matches = [known for known in self._known if self._is_same(known, group)]
        for known in matches:
            known.seen_at = seconds
            if len(matches) == 1 and len(group.cards) >= known.count:
                known.group = group
        reported = sum(known.count for known in matches)
        new_books = len(group.cards) // self._book_size - sum(known.count // self._book_size for known in matches)
        if new_books > 0:
            lying = self._has_stayed(group, LAID_BOOK_SECONDS, LYING_STILL)
            if not lying and not self._has_stayed(group, HELD_BOOK_SECONDS, HELD_STEADY):
                return []
            place = _place(group, size) if lying and not _is_close_up(group, size) else None
            sightings = [Sighting(group.rank, self._book_size, place)] * new_books
        elif reported < len(group.cards) < self._book_size and self._is_left_alone(group, size):
            sightings = [Sighting(group.rank, len(group.cards), _place(group, size))]
        else:
            return []
        suits = set(group.suits).union(*(known.suits for known in matches if known.count >= self._book_size))
        self._known = [known for known in self._known if not any(known is match for match in matches)]
        self._known.append(_Known(group, seconds, len(group.cards), suits))
        return sightings

    def _is_same(self, known: _Known, group: Group) -> bool:
        """The suits follow a group that is moved, and the spot holds one whose suit is misread."""
        if known.group.rank != group.rank:
            return False
        if known.suits & group.suits:
            return True
        if not group.suits:
            latest = self._history[-1]
            is_still_there = (
                each.rank == group.rank and each.distance_to(known.group.points) < GROUP_REACH for each in latest.groups
            )
            has_moved = latest.seconds - known.seen_at < MOVED_SECONDS and not any(is_still_there)
            return has_moved or group.distance_to(known.group.points) < GROUP_REACH
        return len(group.cards) < self._book_size and group.distance_to(known.group.points) < SAME_SPOT

    def _is_left_alone(self, group: Group, size: Size) -> bool:
        # A pile's top card shows two corners. One index by itself may be a mark on the table.
        if len(group.points) < 2 or _is_close_up(group, size):
            return False
        if not self._has_stayed(group, PART_SECONDS, LYING_STILL):
            return False
        # A reading's movement happened before it, so the first one's doesn't count.
        return all(group.distance_to(reading.movement) > HAND_REACH for reading in self._last(PART_SECONDS)[1:])

    def _has_stayed(self, group: Group, seconds: float, reach: float) -> bool:
        readings = self._last(seconds)
        views = [
            next(
                (
                    g
                    for g in reading.groups
                    if g.rank == group.rank
                    and len(g.cards) >= len(group.cards)
                    and g.distance_to(group.points) < GROUP_REACH
                ),
                None,
            )
            for reading in readings
        ]
        seen = [view for view in views if view]
        agreed = len(seen) >= max(LEAST_READINGS, AGREEMENT * len(views)) and views[0] is not None
        return agreed and all(group.shift_from(view) < reach for view in seen)

    def _last(self, seconds: float) -> list[_Reading]:
        """The fewest latest readings that span this long and are enough to agree, or none if there aren't yet."""
        for start in range(len(self._history) - LEAST_READINGS, -1, -1):
            if self._history[-1].seconds - self._history[start].seconds >= seconds:
                return self._history[start:]
        return []


def sightings_in_photo(cards: Sequence[Card], size: Size, book_size: int) -> list[Sighting]:
    """What a camera that had settled on this picture would report. One photo says nothing of whose place is whose.

    All four of a rank count wherever they are. A pair doesn't if it is in a hand. Fewer cards than a book count only
    if they are all that shows.
    """
    counts = Counter(card.rank for card in cards)
    in_hands = _in_hands(cards, lambda _: False)
    free = Counter(card.rank for card in cards if card not in in_hands or counts[card.rank] >= len(SUITS))
    books = [Sighting(rank, book_size) for rank, count in free.items() for _ in range(count // book_size)]
    books += [Sighting(JOKER, JOKERS)] * (JOKERS <= free[JOKER] < book_size)
    return books or [Sighting(rank, count) for rank, count in counts.items() if len(counts) == 1]


def _in_hands(cards: Sequence[Card], was_laid_earlier: Callable[[Card], bool]) -> list[Card]:
    """The cards in fans of mixed ranks. Cards laid earlier, and whole ranks side by side, don't make a fan mixed."""
    held = []
    for fan in fans_of(cards):
        new = [card for card in fan if not was_laid_earlier(card)]
        counts = Counter(card.rank for card in new)
        if len(counts) > 1 and min(counts.values()) < len(SUITS):
            held.extend(new)
    return held


def _is_close_up(group: Group, size: Size) -> bool:
    return group.index_size > CLOSE_UP * max(size)


def _place(group: Group, size: Size) -> Place:
    x, y = group.centre
    return round(x / size[0], 3), round(y / size[0], 3)
