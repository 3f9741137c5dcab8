"""One way that the cards could be lying, and how each move changes it.

A move that nobody counted leaves several layouts possible, so `State` keeps them all. Players are seats here, and
ranks are indexes. The `can_` methods say whether a move fits. The moves themselves always succeed, because the
table's word wins: they bend the bookkeeping as little as they can, and never gain or lose a card.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

Held = tuple[tuple[int, ...], ...]
# With more than this, each move would take too long to work out.
MOST_LAYOUTS = 16


def _with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])


class Layout(NamedTuple):
    hands: tuple[int, ...]
    stock: int
    # Before any draw into an empty hand and any skipped player: see `at_next_ask`.
    turn: int
    # held[seat][rank]: how many the whole table has heard to be in that hand.
    held: Held
    # Whether the last "go fish" found a card to draw.
    drew: bool = False
    # Cards that the table's word has left without a place (negative if it found more than there should be)...
    astray: int = 0
    # ...and the hands whose count may be out by that much.
    doubted: frozenset[int] = frozenset()
    # How many cards an empty hand draws.
    refill: int = 1
    # A seat for each turn that is to be missed. A turn that has `begun` is played out first.
    owed: tuple[int, ...] = ()
    begun: bool = False
    gone: frozenset[int] = frozenset()
    # It stands for many layouts: each hand is the least that it can be, and the rest of the cards are astray.
    is_rough: bool = False
    # How many of the stock's cards may have been drawn into doubted hands that were empty.
    unseen_draws: int = 0

    def hand_bounds(self, seat: int) -> tuple[int, int]:
        hand = self.hands[seat]
        if seat not in self.doubted:
            return hand, hand
        return max(0, hand + min(self.astray, 0)), hand + max(self.astray + self.unseen_draws, 0)

    @property
    def stock_bounds(self) -> tuple[int, int]:
        """Once every hand has been counted, it is the stock that is out by whatever is astray."""
        out_by = 0 if self.doubted else self.astray
        return max(0, self.stock - self.unseen_draws + min(out_by, 0)), self.stock + max(out_by, 0)

    def at_next_ask(self) -> Iterator["Layout"]:
        """The layout once an empty hand has drawn, and whoever is out or owes a turn has been skipped.

        This is only a view until someone asks, which is what lets a late "I got it!" take it all back.
        """
        layout = self
        for step in range(len(self.hands) * (1 + len(self.owed))):
            seat = (self.turn + step) % len(self.hands)
            layout = layout._replace(turn=seat, begun=False) if step else layout
            if seat in self.gone:
                continue
            if seat in layout.owed and not layout.begun and layout.is_in(seat):
                index = layout.owed.index(seat)
                layout = layout._replace(owed=layout.owed[:index] + layout.owed[index + 1 :])
                continue
            if layout.hands[seat]:
                break
            if layout.is_rough and layout.hand_bounds(seat)[1]:
                layout = layout._replace(unseen_draws=min(layout.stock, layout.unseen_draws + self.refill))
                break
            if layout.hand_bounds(seat)[1]:
                yield layout.holding(seat, 1)
                layout = layout.counted(seat, 0)
            if layout.stock:
                layout = layout._drawing(seat, min(self.refill, layout.stock))
                break
        yield layout

    def kept_by(self, seat: int) -> "Layout":
        return self._replace(turn=seat, begun=True)

    def passed_to(self, seat: int) -> "Layout":
        return self._replace(turn=seat % len(self.hands), begun=False)

    def owing(self, seat: int) -> "Layout":
        return self._replace(owed=tuple(sorted((*self.owed, seat))))

    def left_by(self, seat: int) -> "Layout":
        """Their cards go under the stock."""
        layout = self._forgetting(seat)._replace(stock=self.stock + self.hands[seat], gone=self.gone | {seat})
        return layout._replace(hands=_with(self.hands, seat, 0), doubted=self.doubted - {seat})

    def with_a_seat_at(self, seat: int) -> "Layout":
        """Nobody is in it yet."""

        def moved(old: int) -> int:
            return old + (old >= seat)

        return self._replace(
            hands=(*self.hands[:seat], 0, *self.hands[seat:]),
            held=(*self.held[:seat], (0,) * len(self.held[0]), *self.held[seat:]),
            turn=moved(self.turn),
            doubted=frozenset(map(moved, self.doubted)),
            owed=tuple(map(moved, self.owed)),
            gone=frozenset((*map(moved, self.gone), seat)),
        )

    def joined_by(self, seat: int, hand_size: int) -> "Layout":
        return self._replace(gone=self.gone - {seat})._drawing(seat, min(hand_size, self.stock))

    def can_ask(self, seat: int, rank: int, in_play: int) -> bool:
        return self.held[seat][rank] > 0 or self._can_hold(seat, rank, 1, in_play)

    def is_in(self, seat: int) -> bool:
        return seat not in self.gone and (self.stock > 0 or self.hand_bounds(seat)[1] > 0)

    def can_give(self, giver: int, rank: int, count: int, in_play: int, *, is_all: bool) -> bool:
        return (count >= self.held[giver][rank] or not is_all) and self._can_hold(giver, rank, count, in_play)

    def can_lay(self, seat: int, rank: int | None, size: int, in_play: int) -> bool:
        return size <= self.hand_bounds(seat)[1] if rank is None else self._can_hold(seat, rank, size, in_play)

    def shown_to_hold(self, seat: int, rank: int, count: int, in_play: int) -> "Layout":
        """Records at least `count` of a rank in a hand, and forgets others' claims that can't also be true."""
        layout = self._knowing(seat, rank, min(in_play, max(count, self.held[seat][rank])))
        if sum(hand[rank] for hand in layout.held) > in_play:
            for other in range(len(self.hands)):
                layout = layout if other == seat else layout._knowing(other, rank, 0)
        return layout

    def given(self, giver: int, taker: int, rank: int | None, count: int, in_play: int, *, is_all: bool) -> "Layout":
        layout = self.holding(giver, count)
        hands = _with(layout.hands, giver, layout.hands[giver] - count)
        layout = layout._replace(hands=_with(hands, taker, hands[taker] + count))
        if rank is None:
            return layout._forgetting(giver)
        layout = layout._knowing(giver, rank, 0 if is_all else max(0, layout.held[giver][rank] - count))
        return layout.shown_to_hold(taker, rank, layout.held[taker][rank] + count, in_play)

    def without(self, seat: int, rank: int) -> "Layout":
        return self._knowing(seat, rank, 0)

    def fished(self, asker: int, next_seat: int) -> "Layout":
        return (self._drawing(asker, 1) if self.stock else self)._replace(drew=self.stock > 0).passed_to(next_seat)

    def having_drawn(self, seat: int) -> "Layout":
        return self if self.drew else self._recounted(seat, self.hands[seat] + 1)._replace(drew=True)

    def laid(self, seat: int, rank: int | None, size: int, in_play: int, *, late: bool) -> "Layout":
        if late and self.astray >= size and seat not in self.doubted and not self.is_rough:
            # This hand has been counted since, so the book is where its missing cards went.
            layout = self._straying(self.astray - size, self.doubted)
        else:
            layout = self.holding(seat, size)
            layout = layout._replace(hands=_with(layout.hands, seat, layout.hands[seat] - size))
        if rank is None:
            return layout._forgetting(seat)
        layout = layout._knowing(seat, rank, max(0, layout.held[seat][rank] - size))
        return layout.shown_to_hold(seat, rank, 0, in_play - size)

    def with_cards_astray(self, count: int) -> "Layout":
        """The books weren't as they had seemed, so nor are the hands."""
        return self._straying(self.astray + count, self._everyone)

    def holding(self, seat: int, at_least: int) -> "Layout":
        return self if self.hands[seat] >= at_least else self._recounted(seat, at_least)

    def counted(self, seat: int, count: int) -> "Layout":
        layout = self._recounted(seat, count)
        layout = layout._replace(doubted=layout.doubted - {seat})
        return layout._forgetting(seat) if sum(layout.held[seat]) > count else layout

    def stock_counted(self, count: int) -> "Layout":
        return self._replace(stock=count, unseen_draws=0)._straying(self.astray + self.stock - count, self._everyone)

    @property
    def _everyone(self) -> frozenset[int]:
        return frozenset(range(len(self.hands))) - self.gone

    def _can_hold(self, seat: int, rank: int, count: int, in_play: int) -> bool:
        own = self.held[seat]
        room = self.hand_bounds(seat)[1] - sum(own) + own[rank]
        elsewhere = sum(hand[rank] for hand in self.held) - own[rank]
        return count <= room and count + elsewhere <= in_play

    def _drawing(self, seat: int, count: int) -> "Layout":
        if self.unseen_draws and count > self.stock - self.unseen_draws:
            # The stock may have run out already.
            emptier = self._replace(stock=self.stock - count, unseen_draws=self.stock - count)
            return emptier._straying(self.astray + count, self.doubted | {seat})
        return self._replace(hands=_with(self.hands, seat, self.hands[seat] + count), stock=self.stock - count)

    def _knowing(self, seat: int, rank: int, count: int) -> "Layout":
        if self.held[seat][rank] == count:
            return self
        return self._replace(held=(*self.held[:seat], _with(self.held[seat], rank, count), *self.held[seat + 1 :]))

    def _forgetting(self, seat: int) -> "Layout":
        return self._replace(held=(*self.held[:seat], (0,) * len(self.held[seat]), *self.held[seat + 1 :]))

    def _recounted(self, seat: int, count: int) -> "Layout":
        low, high = self.hand_bounds(seat)
        doubted = self.doubted if low <= count <= high else self._everyone
        astray = self.astray + self.hands[seat] - count
        return self._replace(hands=_with(self.hands, seat, count))._straying(astray, doubted)

    def _straying(self, astray: int, doubted: frozenset[int]) -> "Layout":
        return self._replace(astray=astray, doubted=doubted if astray or self.unseen_draws else frozenset())


def fitting(layouts: Sequence[Layout], fits: Callable[[Layout], bool]) -> Sequence[Layout]:
    """Narrows to the layouts that explain an event. If none does, the event wins and all of them bend to it."""
    return [layout for layout in layouts if fits(layout)] or layouts


def merged(layouts: Iterable[Layout]) -> tuple[Layout, ...]:
    """Keeps one layout for each set of counts, knowing only what all those with these counts knew."""
    by_counts: dict[Layout, Layout] = {}
    for layout in layouts:
        counts = layout._replace(held=())
        twin = by_counts.setdefault(counts, layout)
        if twin.held != layout.held:
            by_counts[counts] = layout._replace(held=_known_in_both(twin.held, layout.held))
    distinct = tuple(by_counts.values())
    return (
        (_rough(distinct),) if len(distinct) > (1 if distinct and distinct[0].is_rough else MOST_LAYOUTS) else distinct
    )


def _rough(layouts: Sequence[Layout]) -> Layout:
    """One layout that allows all that any of these does. The turn is that of the first."""
    first, fullest = layouts[0], max(layouts, key=lambda layout: layout.stock)
    bounds = [[layout.hand_bounds(seat) for layout in layouts] for seat in range(len(first.hands))]
    hands = tuple(min(low for low, _ in each) for each in bounds)
    return first._replace(
        hands=hands,
        stock=fullest.stock,
        held=reduce(_known_in_both, (layout.held for layout in layouts)),
        drew=fullest.drew,
        astray=sum(fullest.hands) + fullest.astray - sum(hands),
        doubted=frozenset(seat for seat, each in enumerate(bounds) if max(high for _, high in each) > hands[seat]),
        is_rough=True,
        unseen_draws=fullest.stock - min(layout.stock - layout.unseen_draws for layout in layouts),
    )


def _known_in_both(ours: Held, theirs: Held) -> Held:
    return tuple(a if a == b else tuple(map(min, a, b)) for a, b in zip(ours, theirs, strict=True))
