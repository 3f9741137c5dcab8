"""Works out a hand, from left to right, from the public log and the cards that have been shown.

Each card that comes to the player goes on the right, and is numbered among those drawn or those handed over. What
has been shown is kept by that number, so a correction to the log loses nothing.
"""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from assistant.game.events import Ask, Book, Give, GoFish, Leave, Lucky, Restore, Ruling
from assistant.game.log import Log
from assistant.referee.position import Position

Face = tuple[str, str]


class Slot(NamedTuple):
    source: Literal["drawn", "given"]
    number: int
    # The table may have heard its rank before it has been shown.
    rank: str | None = None
    suit: str | None = None

    @property
    def key(self) -> str:
        return f"{self.source} {self.number}"


@dataclass
class Shown:
    """All that is private. It is saved: add to it, never change it."""

    # The length of the log when the whole hand began to be shown.
    since: int = 0
    faces: dict[str, Face] = field(default_factory=dict)


@dataclass
class Holding:
    player: str
    shown: Shown
    slots: list[Slot] = field(default_factory=list)
    # The key of every card that has come, whether or not it has gone again.
    keys: list[str] = field(default_factory=list)

    @classmethod
    def at(cls, position: Position, player: str, shown: Shown) -> "Holding":
        holding, log, state = cls(player, shown), position.log, position.log.state
        holding._fill_to(log.first(shown.since).state.hand_before_drawing(player).low)
        for entry in log.entries_after(shown.since):
            holding._follow(entry)
        if state.turn == player and state.draws_into_empty_hand and not position.talk.waiting_for_draw:
            holding._fill_to(state.hand(player).low)
        # A handover that nobody counted may have been of more cards than the least that fits.
        while len(holding.slots) < state.hand(player).high and holding.spare().key in shown.faces:
            holding._gain("drawn")
        return holding

    @property
    def unread(self) -> int:
        return sum(slot.rank is None for slot in self.slots)

    def places_of(self, rank: str | None, suit: str | None = None) -> list[int]:
        return [at for at, slot in enumerate(self.slots) if slot.rank == rank and suit in (None, slot.suit)]

    def spare(self) -> Slot:
        return Slot("drawn", sum(key.startswith("drawn") for key in self.keys))

    def slot_for(self, face: Face) -> Slot | None:
        """One whose rank is known comes first. If that was the wrong one, only two cards of one rank have swapped."""
        waiting = [slot for slot in self.slots if slot.suit is None and slot.rank in (None, face[0])]
        return min(waiting, key=lambda slot: slot.rank is None, default=None)

    def _follow(self, entry: Log) -> None:
        me, event, state = self.player, entry.event, entry.state
        ask = state.exchange.ask if state.exchange else Ask("", None, None)
        match event:
            case Give(count) if me in (ask.asker, ask.target):
                self._hand_over(me == ask.asker, ask.rank, ask.suit, count)
            case Restore(giver, taker, rank, count) if me in (giver, taker):
                self._hand_over(me == taker, rank, None, count)
            case GoFish() if state.drawer == me:
                self._gain("drawn")
            case Lucky() if ask.asker == me and self.slots and self.slots[-1].rank is None:
                self.slots[-1] = self.slots[-1]._replace(rank=ask.rank)
            case Book(player, rank) if player == me:
                if not self.slots and entry.before:
                    self._fill_to(entry.before.state.hand(me).low)
                self._lose(rank, None, state.rules.book_size_of(rank))
            case Ask(asker) if asker == me and not self.slots:
                self._fill_to(state.hand(me).low)
            case Leave(player) if player == me:
                self.slots = []
        self._fill_to(state.hand_before_drawing(me).low)

    def _hand_over(self, is_to_me: bool, rank: str | None, suit: str | None, count: int | None) -> None:
        if not is_to_me:
            self._lose(rank, suit, count or max(1, len(self.places_of(rank, suit))))
        for _ in range((count or 1) * is_to_me):
            self._gain("given", rank, suit)

    def _gain(self, source: Literal["drawn", "given"], rank: str | None = None, suit: str | None = None) -> None:
        slot = Slot(source, sum(key.startswith(source) for key in self.keys), rank, suit)
        face = self.shown.faces.get(slot.key)
        self.keys.append(slot.key)
        self.slots.append(slot._replace(rank=face[0], suit=face[1]) if face and rank in (None, face[0]) else slot)

    def _lose(self, rank: str | None, suit: str | None, count: int) -> None:
        """A card that was never shown makes up the number."""
        places = [*(self.places_of(rank, suit) if rank else []), *self.places_of(None)[::-1]][:count]
        self.slots = [slot for at, slot in enumerate(self.slots) if at not in places]

    def _fill_to(self, count: int) -> None:
        while len(self.slots) < count:
            self._gain("drawn")


def still_true(shown: Shown, before: Log | None, log: Log) -> Shown:
    """After a misdeal, or an undo to before the hand was shown, it must be shown again."""
    shared = log.shared_length(before) if before else log.length
    is_redealt = any(isinstance(each, Ruling) and each.slip == "misdeal" for each in log.events_after(shared))
    return Shown(log.length) if is_redealt or shared < shown.since else replace(shown)
