"""Plays Go Fish with real cards, from the written rules. It shares no code with the referee, so it can check it."""

import random
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
# How often a player who remembers someone asking for a rank that they hold goes after it.
SHARPNESS = 0.8


@dataclass(frozen=True)
class Move:
    kind: str
    player: str
    other: str = ""
    rank: str = ""
    count: int = 0


class Dealer:
    def __init__(self, preset: str, players: Sequence[str], seed: int, ranks: Sequence[str] = RANKS) -> None:
        self.preset, self.players = preset, list(players)
        self._random = random.Random(seed)
        self._book_size = 2 if preset == "pairs" else 4
        self.stock = [rank for rank in ranks for _ in range(4)]
        self._random.shuffle(self.stock)
        each = 5 if preset == "pairs" or len(players) > 3 else 7
        self.hands = {player: [self.stock.pop() for _ in range(each)] for player in players}
        self.books: dict[str, list[str]] = {player: [] for player in players}
        self.turn = self.players[0]
        self._last_asked_for: dict[str, str] = {}

    @property
    def score(self) -> dict[str, int]:
        return {player: len(books) for player, books in self.books.items()}

    @property
    def winners(self) -> list[str]:
        return [player for player, score in self.score.items() if score == max(self.score.values())]

    def table(self) -> dict[str, Any]:
        """What anyone at the table could count, under the names that the referee's JSON uses."""
        hands = {player: len(hand) for player, hand in self.hands.items()}
        return {"turn": self.turn, "stock": len(self.stock), "hands": hands, "books": self.books}

    def moves(self) -> Iterator[Move]:
        for player in self.players:
            yield from self._lay(player, "dealt_book")
        while self.stock or any(self.hands.values()):
            hand = self.hands[self.turn]
            if not hand and self.stock:
                hand.append(self.stock.pop())
            asks_again = bool(hand) and (yield from self._ask(self.turn))
            if not asks_again:
                self.turn = self.players[(self.players.index(self.turn) + 1) % len(self.players)]

    def _ask(self, asker: str) -> Generator[Move, None, bool]:
        hand = self.hands[asker]
        target, rank = self._choose(asker)
        yield Move("ask", asker, target, rank)
        self._last_asked_for[rank] = asker
        if count := self.hands[target].count(rank):
            self.hands[target] = [card for card in self.hands[target] if card != rank]
            hand += [rank] * count
            yield Move("give", target, asker, rank, count)
            yield from self._lay(asker, "caught_book")
            return True
        yield Move("go_fish", target, asker, rank)
        if not self.stock:
            return False
        hand.append(card := self.stock.pop())
        makes_a_book = hand.count(card) == self._book_size
        if card == rank:
            yield Move("lucky", asker, rank=rank)
        elif not makes_a_book:
            yield Move("miss", asker, rank=rank)
        yield from self._lay(asker, "caught_book" if card == rank else "drawn_book")
        return self.preset != "ocean" and (card == rank or makes_a_book)

    def _choose(self, asker: str) -> tuple[str, str]:
        others = [player for player in self.players if player != asker and (self.hands[player] or self.stock)]
        leads = [
            (who, rank) for rank, who in self._last_asked_for.items() if who in others and rank in self.hands[asker]
        ]
        if leads and self._random.random() < SHARPNESS:
            return self._random.choice(leads)
        return self._random.choice(others), self._random.choice(self.hands[asker])

    def _lay(self, player: str, kind: str) -> Iterator[Move]:
        hand = self.hands[player]
        for rank in RANKS:
            while hand.count(rank) >= self._book_size:
                for _ in range(self._book_size):
                    hand.remove(rank)
                self.books[player].append(rank)
                self._last_asked_for.pop(rank, None)
                yield Move(kind, player, rank=rank)
