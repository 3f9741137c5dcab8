"""Works out a hand, from left to right, from the public log and the cards that have been shown.

Each card that comes to the player goes on the right, and is numbered among those drawn or those handed over. What
has been shown is kept by that number, so a correction to the log loses nothing.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from assistant.game.events import Ask, Book, Give, GoFish, HandIs, Leave, Lucky, Restore
from assistant.game.log import Log
from assistant.game.sightings import Face
from assistant.game.state import State
from assistant.referee.position import Position


class Slot(NamedTuple):
    source: Literal["drawn", "given"]
    number: int
    # The table may have heard its rank before it has been shown.
    rank: str | None = None
    suit: str | None = None
    # Its place after the first card of a handover that nobody counted. It shares that card's number.
    extra: int = 0

    @property
    def key(self) -> str:
        return f"extra {self.number}.{self.extra}" if self.extra else f"{self.source} {self.number}"


class Handover(NamedTuple):
    giver: str | None
    taker: str
    rank: str | None
    suit: str | None
    count_heard: int | None


def handover_in(entry: Log) -> Handover | None:
    match entry.event:
        case Give(count) if entry.state.exchange:
            ask = entry.state.exchange.ask
            return Handover(ask.target, ask.asker, ask.rank, ask.suit, count)
        case Restore(giver, taker, rank, count):
            # Only the ask that was refused says which exact card is owed.
            asks = (each.event for each in entry.backwards() if isinstance(each.event, Ask))
            suits = (ask.suit for ask in asks if (ask.asker, ask.target, ask.rank) == (taker, giver, rank))
            return Handover(giver, taker, rank, next(suits, None), count)
    return None


@dataclass
class ShownCards:
    """All that is private. It is saved: add to it, never change it."""

    # The length of the log when the whole hand began to be shown.
    since: int = 0
    faces: dict[str, Face] = field(default_factory=dict)
    # How many cards there were then, if they were all seen at once.
    count: int = 0
    # They have been dropped or moved about since.
    is_muddled: bool = False


@dataclass
class Holding:
    player: str
    shown: ShownCards
    slots: list[Slot] = field(default_factory=list)
    # The key of every card that has come, whether or not it has gone again.
    keys: list[str] = field(default_factory=list)
    # The move by which each card went, by its key.
    exits: dict[str, Log] = field(default_factory=dict)
    # Cards that are with another player or in a book, and so can't be drawn.
    gone: set[Face] = field(default_factory=set)
    # Cards that may have come in a handover that nobody counted.
    extras: list[Slot] = field(default_factory=list)
    # How often the table's count has overruled all that was known.
    recounts: int = 0
    # The most cards that the table's count allows.
    most: int = 0

    @classmethod
    def at(cls, position: Position, player: str, shown: ShownCards) -> "Holding":
        holding, log, state = cls(player, shown), position.log, position.log.state
        holding._fill_to(max(shown.count, log.first(shown.since).state.hand_before_drawing(player).low))
        for entry in log.entries_after(shown.since):
            holding._follow(entry)
        if state.turn == player and state.draws_into_empty_hand and not position.talk.is_drawing:
            holding._fill_to(state.hand(player).low)
        # While the table is unsure of the count, the hand may have more cards than the least that fits.
        holding.most = state.hand(player).high
        while len(holding.slots) < holding.most and holding.spare().key in shown.faces:
            holding._gain("drawn")
        return holding

    @property
    def unread(self) -> int:
        return sum(slot.rank is None for slot in self.slots)

    @property
    def uncounted(self) -> Slot | None:
        """The first card of a handover that nobody counted, until some of it has been shown."""
        numbers = {extra.number for extra in self.extras} if len(self.slots) < self.most else set()
        given = (slot for slot in self.slots if slot.source == "given" and slot.number in numbers)
        return next((slot for slot in given if slot.key not in self.shown.faces), None)

    @property
    def sure_places(self) -> int:
        """How many cards, from the left, are certainly where they are thought to be."""
        return 0 if self.shown.is_muddled else self.slots.index(self.uncounted) if self.uncounted else len(self.slots)

    @property
    def is_sure(self) -> bool:
        return self.sure_places == len(self.slots)

    def places_of(self, rank: str | None, suit: str | None = None) -> list[int]:
        return [at for at, slot in enumerate(self.slots) if slot.rank == rank and suit in (None, slot.suit)]

    def spare(self) -> Slot:
        return Slot("drawn", sum(key.startswith("drawn") for key in self.keys))

    def has_room_for(self, rank: str) -> bool:
        return bool(self.unread or any(slot.rank == rank for slot in self.extras))

    def slot_for(self, face: Face, most_cards: int) -> Slot | None:
        """One whose rank is known comes first. If that was the wrong one, only two cards of one rank have swapped."""
        unshown = (slot for slot in self.slots if slot.suit is None and slot.key not in self.shown.faces)
        waiting = sorted(unshown, key=lambda slot: (slot.rank is None) != (face[1] is None and not self.uncounted))
        if len(self.slots) < most_cards:
            waiting += [*self.extras, self.spare()]
        fitting = (slot for slot in waiting if slot.rank in (None, face[0]))
        return next((slot for slot in fitting if slot.source == "given" or face not in self.gone), None)

    def _follow(self, entry: Log) -> None:
        me, state, moved = self.player, entry.state, handover_in(entry)
        ask = state.exchange.ask if state.exchange else Ask("", None, None)
        match entry.event:
            case _ if moved and moved.taker == me:
                self._receive(moved, state.rules.book_size_of(moved.rank) - 1)
            case _ if moved and moved.giver == me and moved.rank is None:
                # Any of them may have gone.
                self._recount(0)
            case _ if moved and moved.giver == me:
                count = moved.count_heard or max(1, len(self.places_of(moved.rank, moved.suit)))
                self._lose(moved.rank, moved.suit, count, entry)
            case GoFish() if state.drawer == me:
                self._gain("drawn")
            case Lucky() if ask.asker == me and self.slots and self.slots[-1].rank is None:
                self.slots[-1] = self.slots[-1]._replace(rank=ask.rank)
            case Book(player, rank) if player == me and not (entry.is_unheard and self._lacks_a_book_of(rank, state)):
                if not self.slots and entry.before:
                    self._fill_to(entry.before.state.hand(me).low)
                self._lose(rank, None, state.rules.book_size_of(rank), entry)
            case Ask(asker) if asker == me and not self.slots:
                self._fill_to(state.hand(me).low)
            case HandIs(player, int(count)) if player == me:
                self._recount(count)
            case Leave(player):
                # Their cards go back to the stock.
                self.gone.clear()
                if player == me:
                    self.slots, self.extras = [], []
        self._fill_to(state.hand_before_drawing(me).low)

    def _lacks_a_book_of(self, rank: str | None, state: State) -> bool:
        """The table's guess at a silent book mustn't take cards that are known to be something else."""
        return rank is None or len(self.places_of(rank)) + len(self.extras) < state.rules.book_size_of(rank)

    def _receive(self, moved: Handover, most: int) -> None:
        self._gain("given", moved.rank, moved.suit)
        first = self.slots[-1]
        for extra in range(1, moved.count_heard or (1 if moved.suit else most)):
            slot = first._replace(suit=None, extra=extra)
            if slot.key in self.shown.faces:
                self._put(slot, len(self.slots))
            elif moved.count_heard:
                self._gain("given", moved.rank, moved.suit)
            else:
                self.extras.append(slot)

    def _gain(self, source: Literal["drawn", "given"], rank: str | None = None, suit: str | None = None) -> None:
        self._put(Slot(source, sum(key.startswith(source) for key in self.keys), rank, suit), len(self.slots))

    def _put(self, slot: Slot, at: int) -> None:
        face = self.shown.faces.get(slot.key)
        self.keys.append(slot.key)
        is_read = face and slot.rank in (None, face[0])
        self.slots.insert(at, slot._replace(rank=face[0], suit=face[1]) if face and is_read else slot)

    def _lose(self, rank: str | None, suit: str | None, count: int, entry: Log) -> None:
        """A card that was never counted, or else never shown, makes up the number."""
        uncounted = [slot for slot in self.extras if slot.rank == rank]
        unread = [] if uncounted else self.places_of(None)[::-1]
        places = [*(self.places_of(rank, suit) if rank else []), *unread][:count]
        lost = [self.slots[at] for at in places]
        self.exits |= {slot.key: entry for slot in lost}
        self.gone |= {(slot.rank, slot.suit) for slot in lost if slot.rank and slot.suit}
        self.slots = [slot for slot in self.slots if slot not in lost]
        self.extras = [slot for slot in self.extras if slot not in uncounted]

    def _recount(self, count: int) -> None:
        """The table's word wins, but it doesn't say which cards have gone, or where more came from."""
        if any(slot.rank for slot in self.slots[count:]):
            self.slots, self.extras, self.recounts = [], [], self.recounts + 1
        if count > len(self.slots) + len(self.extras) or not self.slots:
            self.gone.clear()
        del self.slots[count:]
        self._fill_to(count)
        self.extras = []

    def _fill_to(self, count: int) -> None:
        while len(self.slots) < count:
            if not self.extras:
                self._gain("drawn")
                continue
            extra = self.extras.pop(0)
            beside = [at for at, slot in enumerate(self.slots) if (slot.source, slot.number) == ("given", extra.number)]
            self._put(extra, max(beside, default=len(self.slots) - 1) + 1)
