"""What is said in the earphones: about each card that is shown, and about each move that touches the hand."""

from collections import Counter
from typing import NamedTuple

from assistant.game.events import Book, GoFish
from assistant.game.log import Log
from assistant.game.sightings import Glimpse
from assistant.messages.lines import Line, line
from assistant.messages.steps import Sound
from assistant.private_hand.holding import Holding, ShownCards, handover_in
from assistant.private_hand.rearranging import ordinals, rearranging
from assistant.private_hand.rewinding import still_true
from assistant.referee.position import Position
from assistant.referee.queries.moments import moment_in


class PrivateReply(NamedTuple):
    lines: tuple[Line, ...] = ()
    sound: Sound | None = None


class PrivateHand:
    def __init__(self, player: str, position: Position, shown: ShownCards | None = None) -> None:
        self.player, self._position, log = player, position, position.log
        self.shown = still_true(shown or ShownCards(), player, log, log) or ShownCards(log.length)
        self._holding = Holding.at(position, player, self.shown)

    @property
    def wants_a_card(self) -> bool:
        return bool(self._holding.unread) and not self._position.log.state.over

    def opening(self) -> PrivateReply:
        if self._holding.unread == len(self._holding.slots) > 1:
            return PrivateReply((line("private_show_all", count=self._holding.unread),))
        return PrivateReply((*self._by_rank(), *self._what_is_due()))

    def reminder(self) -> PrivateReply:
        state = self._position.log.state
        return PrivateReply(() if state.over or self.player not in state.seated else tuple(self._what_is_due()))

    def start_again(self) -> PrivateReply:
        self.shown = ShownCards(self._position.log.length)
        self._refresh()
        return PrivateReply((line("private_show_again", count=self._holding.unread),))

    def follow(self, position: Position) -> PrivateReply:
        before, held_before, self._position = self._position, self._holding, position
        if position == before:
            return PrivateReply()
        log, state = position.log, position.log.state
        kept = still_true(self.shown, self.player, before.log, log)
        self.shown = kept or ShownCards(log.length)
        self._refresh()
        if state.over or self.player not in state.seated:
            return PrivateReply()
        if kept is None:
            return self.opening() if len(self._holding.slots) > 1 else self.start_again()
        if self._holding.recounts != held_before.recounts:
            return self._after_a_recount(held_before)
        if self._holding.unread == len(self._holding.slots) > 1 and not held_before.unread:
            return self.opening()
        lines = rearranging(held_before, self._holding, before.log.state)
        for entry in log.entries_after(log.shared_length(before.log)):
            lines += self._what_was_handed(entry, held_before)
        has_moved_on = moment_in(position) != moment_in(before) or log is not before.log
        has_changed = self._holding.slots != held_before.slots
        is_new_turn = moment_in(position) == (self.player, "ask") and moment_in(before).player != self.player
        if is_new_turn and not (self._holding.unread or self._books()):
            lines += self._by_rank()
        if has_moved_on and (moment_in(position).player == self.player or has_changed):
            lines += self._what_is_due()
        return PrivateReply(tuple(lines), "your_turn" if is_new_turn else None)

    def see(self, glimpse: Glimpse) -> PrivateReply:
        if glimpse.rank is None or glimpse.suit is None:
            return PrivateReply(
                (line(f"held_{glimpse.hint}"),), "not_understood" if glimpse.hint == "not_sure" else None
            )
        rank, suit, holding, state = glimpse.rank, glimpse.suit, self._holding, self._position.log.state
        if places := holding.places_of(rank, suit):
            return PrivateReply(
                (line("private_again", rank=rank, suit=suit, places=ordinals(places)), *self._still_to_show(rank))
            )
        if self._position.log.event == Book(self.player, rank) and not (holding.unread and state.in_play(rank)):
            return PrivateReply((line("private_in_book", rank=rank, suit=suit),), "heard")
        slot = holding.slot_for((rank, suit), state.hand_before_drawing(self.player).high)
        if slot is None and (rank, suit) in holding.gone:
            return PrivateReply((line("private_gone", rank=rank, suit=suit), *self._what_is_due()), "not_understood")
        if slot is None or not state.in_play(rank):
            return PrivateReply((line("private_not_yours", rank=rank, suit=suit),), "not_understood")
        self.shown.faces[slot.key] = (rank, suit)
        self._refresh()
        was_fished = state.drawer == self.player and slot.key == self._holding.slots[-1].key
        card = line(
            "private_drew" if was_fished else "private_card",
            rank=rank,
            suit=suit if state.rules.exact_cards or not was_fished else None,
        )
        if slot.extra:
            card = line("private_extra", rank=rank, suit=suit, places=ordinals(self._holding.places_of(rank, suit)))
        if self._holding.unread:
            return PrivateReply((card, *self._still_to_show(rank if slot.rank else None)), "heard")
        is_the_deal = holding.unread and not was_fished and len(holding.slots) > 1
        lines = (card, *(self._by_rank() if is_the_deal else ()), *self._luck(was_fished), *self._what_is_due())
        return PrivateReply(lines, "heard")

    def recital(self, rank: str | None = None) -> PrivateReply:
        """The whole hand in its order, or where one rank is."""
        holding = self._holding
        if rank:
            places = holding.places_of(rank)
            where = line("private_where", rank=rank, count=len(places), places=ordinals(places))
            return PrivateReply((where, *self._still_to_show(None)))
        if not holding.slots:
            return PrivateReply((line("practice_hand_empty"),))
        by_suit = self._position.log.state.rules.exact_cards
        cards = tuple(
            line("private_name", rank=slot.rank, suit=slot.suit if by_suit else None)
            if slot.rank
            else line("private_unread")
            for slot in holding.slots
        )
        return PrivateReply((line("private_in_order", held=cards), *self._still_to_show(None), *self._books()))

    def _refresh(self) -> None:
        """A card whose draw was taken back has gone back too."""
        self._holding = Holding.at(self._position, self.player, self.shown)
        self.shown.faces = {key: face for key, face in self.shown.faces.items() if key in self._holding.keys}

    def _what_is_due(self) -> list[Line]:
        holding, state = self._holding, self._position.log.state
        ask = state.ask if state.ask and state.ask.target == self.player and state.ask.rank else None
        if holding.unread:
            is_drawing = state.drawer == self.player or len(holding.slots) == 1
            is_fishing = is_drawing and holding.unread == 1 and not ask
            return [line("private_show_drawn") if is_fishing else line("private_to_show", count=holding.unread)]
        if ask is None:
            return self._books()
        if ask.suit and any(holding.slots[at].suit is None for at in holding.places_of(ask.rank)):
            return [self._show_each(ask.rank)]
        places = holding.places_of(ask.rank, ask.suit)
        about = {"asker": ask.asker, "rank": ask.rank, "suit": ask.suit}
        return [
            line("private_wanted", count=len(places), places=ordinals(places), **about)
            if places
            else line("private_none", **about)
        ]

    def _luck(self, was_fished: bool) -> list[Line]:
        state, last = self._position.log.state, self._holding.slots[-1]
        ask = state.exchange.ask if state.exchange and not state.exchange.lucky else None
        is_lucky = was_fished and ask and ask.rank == last.rank and ask.suit in (None, last.suit)
        is_news = isinstance(self._position.log.event, GoFish) and state.rules.lucky_draw_asks_again
        return [line("private_lucky")] if is_lucky and is_news else []

    def _books(self) -> list[Line]:
        rules, counts = self._position.log.state.rules, Counter(slot.rank for slot in self._holding.slots)
        whole = ((rank, rules.book_size_of(rank)) for rank in rules.deck if counts[rank] >= rules.book_size_of(rank))
        return [
            line("private_book", rank=rank, count=size, places=ordinals(self._holding.places_of(rank)[:size]))
            for rank, size in list(whole)[:1]
        ]

    def _by_rank(self) -> list[Line]:
        counts, deck = Counter(slot.rank for slot in self._holding.slots), self._position.log.state.rules.deck
        held = tuple(line("practice_held", rank=rank, count=counts[rank]) for rank in deck if counts[rank])
        return [line("practice_hand", held=held)] if held else []

    def _still_to_show(self, doubled: str | None) -> list[Line]:
        """If a card was taken for one that was handed over, the one that it was taken for must be shown too."""
        if not (count := self._holding.unread):
            return []
        is_in_doubt = any(slot.source == "given" and slot.rank == doubled for slot in self._holding.slots)
        return [line("private_to_show", count=count), *([self._show_each(doubled)] if is_in_doubt else [])]

    def _show_each(self, rank: str | None) -> Line:
        return line("private_show_others", rank=rank, places=ordinals(self._holding.places_of(rank)))

    def _what_was_handed(self, entry: Log, before: Holding) -> list[Line]:
        """A correction replays the moves after it, but cards that it left alone stay where they are."""
        moved, holding = handover_in(entry), self._holding
        if moved is None or moved.taker != self.player or moved.rank is None or self._books():
            return []
        is_new = any(holding.slots[at] not in before.slots for at in holding.places_of(moved.rank))
        return [line("private_put_right", rank=moved.rank, count=moved.count_heard)] if is_new else []

    def _after_a_recount(self, before: Holding) -> PrivateReply:
        """A count moves no card, so if it is taken back the hand is only read out."""
        if self._holding.recounts < before.recounts and self._holding.unread < len(self._holding.slots):
            return self.recital()
        count = self._position.log.state.hand_before_drawing(self.player).low
        return PrivateReply((line("private_show_again", count=count), *(() if count else self._what_is_due())))
