"""Where a game stands, as far as the table's talk has shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from assistant.game.events import Ask, Book, Give, GoFish
from assistant.game.layout import Layout
from assistant.game.rules import CARDS_IN_A_RANK, Rules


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


@dataclass(frozen=True)
class State:
    rules: Rules
    players: tuple[str, ...]
    layouts: tuple[Layout, ...]
    books: tuple[Book, ...] = ()
    exchange: Exchange | None = None

    @classmethod
    def dealt(cls, rules: Rules, players: tuple[str, ...], first: str) -> "State":
        rules.check_deal(len(players))
        each = rules.cards_dealt(len(players))
        layout = Layout(
            hands=(each,) * len(players),
            stock=rules.deck_size - each * len(players),
            turn=players.index(first),
            held=((0,) * len(rules.ranks),) * len(players),
        )
        return cls(rules, players, (layout,))

    def seat(self, player: str) -> int:
        return self.players.index(player)

    def left_of(self, player: str) -> str:
        return self.players[(self.seat(player) + 1) % len(self.players)]

    @cached_property
    def layouts_at_next_ask(self) -> tuple[Layout, ...]:
        if self.ask or self.over:
            return self.layouts
        return tuple(ready for layout in self.layouts for ready in layout.at_next_ask())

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
        return self.possible_turns[0] if len(self.possible_turns) == 1 and not self.over else None

    @cached_property
    def stock(self) -> Span:
        return Span.over(layout.stock for layout in self.layouts_at_next_ask)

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
        player = self.players[self.layouts[0].turn]
        for _ in self.players:
            seat = self.seat(player)
            hand = self.hand_before_drawing(player)
            if hand.high and any(layout.hands[seat] == 0 for layout in self.layouts):
                return player
            if hand.high or any(layout.stock for layout in self.layouts):
                break
            player = self.left_of(player)
        return None

    def books_of(self, player: str) -> list[str]:
        return [book.rank for book in self.books if book.player == player]

    def in_play(self, rank: str) -> int:
        """How many cards of a rank are still in the hands or the stock."""
        if rank not in self.rules.ranks:
            return 0
        return CARDS_IN_A_RANK - self.rules.book_size * sum(book.rank == rank for book in self.books)

    @property
    def books_left(self) -> list[str]:
        return [rank for rank in self.rules.ranks for _ in range(self.in_play(rank) // self.rules.book_size)]

    def heard_books(self, player: str) -> list[str]:
        """The ranks of which the table has heard a whole book go into this hand."""
        seat = self.seat(player)
        return [
            rank
            for index, rank in enumerate(self.rules.ranks)
            if all(layout.held[seat][index] >= self.rules.book_size for layout in self.layouts)
        ]

    def is_heard_to_hold(self, player: str, rank: str) -> bool:
        if rank not in self.rules.ranks:
            return False
        return all(layout.held[self.seat(player)][self.rules.ranks.index(rank)] for layout in self.layouts)

    @property
    def cards_in_play(self) -> int:
        return self.rules.deck_size - len(self.books) * self.rules.book_size

    def could_lay(self, player: str, rank: str) -> bool:
        seat, index, in_play = self.seat(player), self.rules.ranks.index(rank), self.in_play(rank)
        return any(layout.can_lay(seat, index, self.rules.book_size, in_play) for layout in self.layouts)

    @property
    def score(self) -> dict[str, int]:
        return {player: len(self.books_of(player)) for player in self.players}

    @property
    def over(self) -> bool:
        return len(self.books) * self.rules.book_size == self.rules.deck_size

    @property
    def winners(self) -> list[str]:
        score = self.score
        return [player for player in self.players if self.over and score[player] == max(score.values())]
