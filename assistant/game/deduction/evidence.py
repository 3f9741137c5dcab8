"""The facts that each event adds, and whether they can all be true."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_

from assistant.game.deduction import suits
from assistant.game.deduction.placing import can_place
from assistant.game.deduction.tally import Deed, Fact, Subject, Tally
from assistant.game.events import (
    Ask,
    Book,
    Event,
    Give,
    GoFish,
    HandIs,
    Join,
    Leave,
    Lucky,
    Restore,
    Ruling,
    ScoreIs,
    StockIs,
    TurnIs,
)
from assistant.game.rules import CARDS_IN_A_RANK, SUITS
from assistant.game.state import State

# After a missed move, a hand that seems to have this many cards may really be empty, and so draw unseen.
MAY_BE_EMPTY = 4


@dataclass
class Evidence:
    """Its facts change only while its own entry of the log is being worked out."""

    tallies: dict[Subject, Tally]
    # Each seat's slots, and the stock's. The stock has the lowest bits.
    hands: list[int]
    stock: int
    next_slot: int
    at: int = 0
    # The seat whose turn was last under way.
    asker: int | None = None
    # The slot and the moment of the draw after the latest "go fish".
    draw: tuple[int, int] | None = None
    # The one who drew has kept the turn, and hasn't said why.
    is_owed_a_reason: bool = False
    # A move has been missed, so the sizes of the hands and the stock can't be trusted.
    is_loose: bool = False
    # Each seat and rank whose book has been queried already, and may still be in the hand.
    excused: frozenset[tuple[int, str]] = frozenset()
    _hints: suits.Windows = field(default_factory=dict, repr=False)
    _has_news: bool = field(default=False, repr=False)

    @classmethod
    def dealt(cls, state: State, at: int = 0) -> "Evidence":
        rules, layout, seats = state.rules, state.layouts[0], len(state.players)
        tallies = {Subject(rank): Tally.dealt(rules.cards_of(rank), seats) for rank in rules.deck}
        by_suit = [rank for rank in rules.deck if rules.is_asked_for_by_suit(rank)]
        tallies |= {Subject(rank, suit): Tally.dealt(1, seats) for rank in by_suit for suit in SUITS}
        evidence = cls(tallies, [0] * seats, (1 << layout.stock) - 1, next_slot=1 << rules.deck_size, at=at)
        for seat, count in enumerate(layout.hands):
            evidence._draw(seat, count)
        return evidence

    def after(self, before: State, event: Event, state: State) -> "Evidence":
        if isinstance(event, Ruling) and event.slip == "misdeal" and event.outcome != "waived":
            return Evidence.dealt(state, self.at + 1)
        if isinstance(event, Join):
            # The seats have moved, so no fact so far can be kept.
            (afresh := Evidence.dealt(state, self.at + 1)).loosen(state)
            return afresh
        stock = (1 << max(layout.stock for layout in state.layouts)) - 1
        new = replace(self, tallies=dict(self.tallies), hands=list(self.hands), stock=stock, at=self.at + 1)
        new._has_news = stock != self.stock
        if _shows_a_missed_move(before, event, state) or (self.is_owed_a_reason and isinstance(event, Ask)):
            new.loosen(state)
        if state is not before:
            new._take(before, event, state)
        return new

    @property
    def is_possible(self) -> bool:
        return not self._has_news or self.allows(self.tallies)

    def allows(self, tallies: Mapping[Subject, Tally]) -> bool:
        live, cards = reduce(or_, self.hands, self.stock), {}
        for subject, tally in tallies.items():
            if (found := tally.cards(self.hands, self.stock, live)) is None:
                return False
            cards[subject] = found
        if not can_place(found for subject, found in cards.items() if subject.suit is None):
            return False
        if not any(subject.suit for subject in cards):
            return True
        hints = suits.placed(cards, tallies, self.hands, live, self._hints)
        self._hints = self._hints if hints is None else hints
        return hints is not None

    def forget(self, ranks: Iterable[str | None], state: State) -> None:
        for subject in self._subjects(set(ranks)):
            in_play = state.in_play(subject.rank)
            self.tallies[subject] = Tally.forgotten(min(in_play, 1) if subject.suit else in_play, self.hands, self.at)

    def loosen(self, state: State) -> None:
        self.forget(state.rules.deck, state)
        self.is_loose, self.is_owed_a_reason, self.asker = True, False, None

    def _subjects(self, ranks: set[str | None]) -> list[Subject]:
        return [subject for subject in self.tallies if subject.rank in ranks]

    def _take(self, before: State, event: Event, state: State) -> None:
        match event:
            case Ask():
                self._ask(before, event)
            case GoFish() if before.ask:
                self._go_fish(before.ask, state)
            case Give() if before.ask and before.ask.target and before.ask.rank:
                self._give(before.ask, before.ask.target, before.ask.rank, event.count, state)
            case Lucky() if state.exchange:
                self._lucky(state.exchange.ask, state)
            case Book():
                self._book(before, event, state)
            case TurnIs():
                is_explained = event.player in before.possible_turns or (before.exchange and before.exchange.books)
                self.is_owed_a_reason |= event.player == before.fisher and not is_explained
            case Ruling() if event.slip in ("withheld", "dishonest_ask", "unshown_book"):
                if event.at_once and event.player:
                    self._draw_if_empty(before, event.player)
                self.forget([event.rank] if event.rank else state.rules.deck, state)
            case Restore():
                self.forget([event.rank], state)
            case Leave():
                self.forget(state.rules.deck, state)

    def _ask(self, before: State, ask: Ask) -> None:
        seat, rules = before.seat(ask.asker), before.rules
        if self.asker is not None and self.asker != seat:
            for rank in rules.deck:
                if self.tallies[Subject(rank)].in_play and (self.asker, rank) not in self.excused:
                    self._note(Subject(rank), "ended_turn", self.asker, most=rules.book_size_of(rank) - 1, other=seat)
        self.asker, self.draw = seat, None
        self._draw_if_empty(before, ask.asker)
        self._note(Subject(ask.rank or ""), "asked", seat, least=1, other=_seat(before, ask.target))

    def _go_fish(self, ask: Ask, state: State) -> None:
        asker = state.seat(ask.asker)
        if ask.target and ask.rank and (ask.suit or not state.rules.is_asked_for_by_suit(ask.rank)):
            self._note(Subject(ask.rank, ask.suit), "denied", state.seat(ask.target), most=0, other=asker)
        if state.drawer or self.is_loose:
            self.draw = self.next_slot, self.at
            self._draw(asker, 1)

    def _give(self, ask: Ask, target: str, rank: str, count: int | None, state: State) -> None:
        giver, taker = state.seat(target), state.seat(ask.asker)
        fewest, most = (1, 1) if ask.suit else (count, count) if count else (1, CARDS_IN_A_RANK)
        is_all = not state.rules.is_asked_for_by_suit(rank)
        for subject in dict.fromkeys((Subject(rank), Subject(rank, ask.suit))):
            ceiling, emptied = count if is_all else None, is_all and not count
            self._note(subject, "gave", giver, fewest, ceiling, (-most, -fewest), emptied, taker)
            self._note(subject, "got", taker, gain=(fewest, most), other=giver)

    def _lucky(self, ask: Ask, state: State) -> None:
        """The card is shown, so it is no slot. A book that it made may have been called first."""
        self.is_owed_a_reason = False
        subjects = dict.fromkeys((Subject(ask.rank or ""), Subject(ask.rank or "", ask.suit)))
        lacks_a_suit = state.rules.is_asked_for_by_suit(ask.rank) and not ask.suit
        if self.draw is None or lacks_a_suit or not all(each in self.tallies for each in subjects):
            return
        (slot, drawn_at), seat = self.draw, state.seat(ask.asker)
        if any(self.tallies[subject].since >= drawn_at for subject in subjects):
            return
        self.hands[seat] &= ~slot
        self._has_news = True
        for subject in subjects:
            tally, drew = self.tallies[subject], Fact("drew", seat, self.hands[seat], self.at, gain=(1, 1))
            earlier = [fact for fact in tally.facts if fact.at <= drawn_at]
            later = tally.facts[len(earlier) :]
            self.tallies[subject] = tally.rewritten((*earlier, drew, *later)) if later else tally.after(drew)

    def _book(self, before: State, book: Book, state: State) -> None:
        seat, size = state.seat(book.player), state.rules.book_size_of(book.rank)
        self.is_owed_a_reason &= book.player != before.fisher
        if before.is_from_a_new_hand(book) or (self.is_loose and state.rules.redraws_several):
            self._draw_if_empty(before, book.player)
        if book.late or book.rank is None:
            self.forget([book.rank] if book.rank else state.rules.deck, state)
            return
        for subject in self._subjects({book.rank}):
            count = 1 if subject.suit else size
            if subject.suit and size < CARDS_IN_A_RANK:
                # Nobody says which two suits are in a pair.
                self.tallies[subject] = Tally.forgotten(1, self.hands, self.at)
            else:
                self._note(subject, "laid", seat, least=count, gain=(-count, -count))

    def _draw_if_empty(self, before: State, player: str) -> None:
        may_be_empty = self.is_loose and before.hand_before_drawing(player).low <= MAY_BE_EMPTY
        count = before.layouts[0].refill if may_be_empty else 0
        self._draw(before.seat(player), max(count, before.most_drawn_before_asking(player)))

    def _draw(self, seat: int, count: int) -> None:
        self.hands[seat] |= (self.next_slot << count) - self.next_slot
        self.next_slot <<= count

    def _note(
        self,
        subject: Subject,
        deed: Deed,
        seat: int,
        least: int = 0,
        most: int | None = None,
        gain: tuple[int, int] = (0, 0),
        emptied: bool = False,
        other: int | None = None,
    ) -> None:
        if subject in self.tallies:
            fact = Fact(deed, seat, self.hands[seat], self.at, least, most, gain, emptied, other)
            self.tallies[subject] = self.tallies[subject].after(fact)
            self._has_news = True


def _seat(state: State, player: str | None) -> int | None:
    return state.seat(player) if player else None


def _shows_a_missed_move(before: State, event: Event, state: State) -> bool:
    match event:
        case Ask():
            return before.ask is not None or event.asker not in before.possible_turns
        case Give() if before.ask:
            ask = before.ask
            is_odd = state.rules.is_asked_for_by_suit(ask.rank) and (not ask.suit or event.count not in (None, 1))
            return not ask.target or ask.rank not in state.rules.deck or is_odd
        case TurnIs():
            has_begun = any(layout.begun for layout in before.layouts) or before.exchange is not None
            return has_begun and event.player not in (*before.possible_turns, before.fisher)
        case ScoreIs():
            return before.books != state.books
        case Book(rank=None):
            return True
        case HandIs() | StockIs():
            counted = {(layout.hands, layout.stock) for layout in before.layouts}
            return any((layout.hands, layout.stock) not in counted for layout in state.layouts)
    return False
