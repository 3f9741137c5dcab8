"""Where a game stands, as far as the table's talk has shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from assistant.game.events import Ask, Book, End, Give, GoFish
from assistant.game.layout import Layout
from assistant.game.rules import MIN_PLAYERS, Rules


class Span(NamedTuple):
    """A count that is known only to lie in a range."""

    low: int
    high: int

    @classmethod
    def over(cls, counts: Iterable[int]) -> "Span":
        distinct = set(counts)
        return cls(min(distinct), max(distinct))

    @property
    def exact(self) -> int | None:
        return self.low if self.low == self.high else None


@dataclass(frozen=True)
class Exchange:
    """The latest ask and all that has come of it. It lasts until the next ask."""

    ask: Ask
    answer: Give | GoFish | None = None
    lucky: bool = False
    books: tuple[Book, ...] = ()
    # The rank of cards that a ruling has moved since.
    restored: str | None = None


@dataclass(frozen=True)
class State:
    rules: Rules
    players: tuple[str, ...]
    layouts: tuple[Layout, ...]
    books: tuple[Book, ...] = ()
    exchange: Exchange | None = None
    # Each player and rank that can't be scored any more, and the places in `books` of those that don't count.
    barred: frozenset[tuple[str, str]] = frozenset()
    unscored: frozenset[int] = frozenset()
    # The ranks of books that the table's count has taken from one player, and has yet to give to another.
    unclaimed: tuple[str | None, ...] = ()
    # What the table has said of the end: when it is, the score that brings it, and who has a last turn to come.
    end: End | None = None
    first_to: int | None = None
    last_turns: frozenset[str] = frozenset()

    @classmethod
    def dealt(cls, rules: Rules, players: tuple[str, ...], first: str) -> "State":
        rules.check_deal(len(players))
        each = rules.cards_dealt(len(players))
        layout = Layout(
            hands=(each,) * len(players),
            stock=rules.deck_size - each * len(players),
            turn=players.index(first),
            held=((0,) * len(rules.deck),) * len(players),
            refill=rules.cards_redrawn(len(players)),
        )
        return cls(rules, players, (layout,))

    def seat(self, player: str) -> int:
        return self.players.index(player)

    def rank_index(self, rank: str | None) -> int | None:
        deck = self.rules.deck
        return deck.index(rank) if rank in deck else None

    def left_of(self, player: str) -> str:
        return self.players[(self.seat(player) + 1) % len(self.players)]

    @property
    def seated(self) -> list[str]:
        """Everyone who hasn't left the game."""
        return [player for seat, player in enumerate(self.players) if seat not in self.layouts[0].gone]

    @cached_property
    def layouts_at_next_ask(self) -> tuple[Layout, ...]:
        if (self.exchange and self.exchange.answer is None) or self._is_over_before_drawing:
            return self.layouts
        return tuple(ready for layout in self.layouts for ready in layout.at_next_ask())

    @property
    def missing_a_turn(self) -> list[str]:
        """Whose turns are being skipped as a penalty, on the way to the next ask."""
        owed = self.layouts[0].owed
        return [
            self.players[seat]
            for seat in dict.fromkeys(owed)
            if all(ready.owed.count(seat) < owed.count(seat) for ready in self.layouts_at_next_ask)
        ]

    def most_drawn_before_asking(self, player: str) -> int:
        seat = self.seat(player)
        return max(ready.hands[seat] - each.hands[seat] for each in self.layouts for ready in each.at_next_ask())

    def is_from_a_new_hand(self, book: Book) -> bool:
        """Whether it can only have come with the full hand that its owner is due to draw."""
        if not self.rules.redraws_several or book.late or self.ask or book.player not in self.possible_turns:
            return False
        has_too_few = self.hand_before_drawing(book.player).high < self.rules.book_size_of(book.rank)
        return has_too_few and self.most_drawn_before_asking(book.player) > 1

    @property
    def ask(self) -> Ask | None:
        """The ask that is waiting for its answer."""
        waiting = self.exchange and self.exchange.answer is None and not self.over
        return self.exchange.ask if self.exchange and waiting else None

    @property
    def fisher(self) -> str | None:
        """Who was told to go fish, until the next ask."""
        return self.exchange.ask.asker if self.exchange and isinstance(self.exchange.answer, GoFish) else None

    @property
    def drawer(self) -> str | None:
        """Who may have drawn after "go fish", until the next ask."""
        return self.fisher if any(layout.drew for layout in self.layouts) else None

    @cached_property
    def possible_turns(self) -> tuple[str, ...]:
        """Everyone whose turn it could be, the least skipped first."""
        seats = {layout.turn for layout in self.layouts_at_next_ask}
        start = self.layouts[0].turn
        return tuple(self.players[seat] for seat in sorted(seats, key=lambda s: (s - start) % len(self.players)))

    @property
    def turn(self) -> str | None:
        return None if self.over else self.possible_turns[0]

    @cached_property
    def stock(self) -> Span:
        return Span.over(bound for layout in self.layouts_at_next_ask for bound in layout.stock_bounds)

    def hand(self, player: str) -> Span:
        return self._hand(player, self.layouts_at_next_ask)

    def hand_before_drawing(self, player: str) -> Span:
        return self._hand(player, self.layouts)

    def _hand(self, player: str, layouts: tuple[Layout, ...]) -> Span:
        seat = self.seat(player)
        return Span.over(bound for layout in layouts for bound in layout.hand_bounds(seat))

    @property
    def draws_into_empty_hand(self) -> bool:
        turn = self.turn
        return bool(turn and not self.ask and self.hand_before_drawing(turn).high == 0 and self.hand(turn).low)

    def is_out(self, player: str) -> bool:
        seat = self.seat(player)
        return not any(layout.is_in(seat) for layout in self.layouts_at_next_ask)

    def who_can_be_asked_by(self, asker: str) -> list[str]:
        return [player for player in self.players if player != asker and not self.is_out(player)]

    @property
    def hand_in_doubt(self) -> str | None:
        """The player whose hand may or may not be empty, when the next draw or turn depends on it."""
        if self.ask or self.over:
            return None
        if self.rules.ends_when_a_hand_is_empty:
            return next((player for player in self.seated if self.hand_before_drawing(player).low == 0), None)
        for step in range(len(self.players)):
            seat = (self.layouts[0].turn + step) % len(self.players)
            player = self.players[seat]
            if player not in self.seated or player in self.missing_a_turn:
                continue
            hand = self.hand_before_drawing(player)
            if hand.high and any(layout.hands[seat] == 0 for layout in self.layouts):
                return player
            if hand.high or any(layout.stock for layout in self.layouts):
                break
        return None

    def books_of(self, player: str) -> list[str | None]:
        return [book.rank for book in self.books if book.player == player]

    def in_play(self, rank: str) -> int:
        """How many cards of a rank are still in the hands or the stock."""
        if rank not in self.rules.deck:
            return 0
        return self.rules.cards_of(rank) - self.rules.book_size_of(rank) * sum(book.rank == rank for book in self.books)

    @property
    def books_left(self) -> list[str]:
        return [rank for rank in self.rules.deck for _ in range(self.in_play(rank) // self.rules.book_size_of(rank))]

    @property
    def books_to_come(self) -> int:
        return self.rules.books_in_the_deck - len(self.books)

    def heard_books(self, player: str) -> list[str]:
        """The ranks of which the table has heard a whole book go into this hand."""
        seat = self.seat(player)
        return [
            rank
            for index, rank in enumerate(self.rules.deck)
            if self.layouts[0].held[seat][index] > 1
            and all(layout.held[seat][index] >= self.rules.book_size_of(rank) for layout in self.layouts)
        ]

    def is_heard_to_hold(self, player: str, rank: str) -> bool:
        index = self.rank_index(rank)
        return index is not None and all(layout.held[self.seat(player)][index] for layout in self.layouts)

    @property
    def cards_in_play(self) -> int:
        return max(0, self.rules.deck_size - sum(self.rules.book_size_of(book.rank) for book in self.books))

    def could_lay(self, player: str, rank: str) -> bool:
        seat, index, size = self.seat(player), self.rules.deck.index(rank), self.rules.book_size_of(rank)
        layouts = self.layouts_at_next_ask if self.is_from_a_new_hand(Book(player, rank)) else self.layouts
        return any(layout.can_lay(seat, index, size, self.in_play(rank)) for layout in layouts)

    @property
    def score(self) -> dict[str, int]:
        owners = [book.player for place, book in enumerate(self.books) if place not in self.unscored]
        return {player: owners.count(player) for player in self.players}

    @property
    def has_an_empty_hand(self) -> bool:
        return all(any(not each.hand_bounds(self.seat(player))[1] for player in self.seated) for each in self.layouts)

    @property
    def has_reached_its_goal(self) -> bool:
        return self.first_to is not None and max(self.score.values()) >= self.first_to

    @property
    def _is_the_last_round_over(self) -> bool:
        asker = self.exchange.ask.asker if self.exchange else None
        return self.end == End("after_this_round") and self.possible_turns[0] not in (asker, *self.last_turns)

    @cached_property
    def _is_over_before_drawing(self) -> bool:
        if self.end == End("now") or len(self.players) - len(self.layouts[0].gone) < MIN_PLAYERS:
            return True
        is_cut_short = (self.rules.ends_when_a_hand_is_empty and self.has_an_empty_hand) or self.has_reached_its_goal
        return self.end != End("later") and (is_cut_short or not self.books_to_come)

    @cached_property
    def over(self) -> bool:
        has_run_dry = self.rules.ends_on_empty_stock and self.end != End("later") and not self.stock.high
        return self._is_over_before_drawing or has_run_dry or self._is_the_last_round_over

    @property
    def first_out(self) -> str | None:
        """Who has won by running out of cards. Whoever hands over their last is out before the book is laid."""
        empty = [player for player in self.seated if not self.hand_before_drawing(player).high]
        giver = self.exchange.ask.target if self.exchange else None
        return (giver if giver in empty else empty[0]) if self.rules.first_out_wins and empty else None

    @property
    def winners(self) -> list[str]:
        if self.first_out:
            return [self.first_out]
        score = self.score
        return [player for player in self.players if self.over and score[player] == max(score.values())]
