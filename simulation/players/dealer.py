"""Plays Go Fish with real cards, from the written rules. It shares no code with the referee, so it can check it."""

import random
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]
# How often a player who remembers someone asking for a rank that they hold goes after it.
SHARPNESS = 0.8


class Card(NamedTuple):
    rank: str
    suit: str


@dataclass(frozen=True)
class Move:
    kind: str
    player: str
    other: str = ""
    rank: str = ""
    count: int = 0
    suit: str = ""


class Dealer:
    """`house` has the options of a rules file. One player leaves after `leaves_after` asks, if the game lasts."""

    def __init__(
        self,
        preset: str,
        players: Sequence[str],
        seed: int,
        house: dict[str, Any] | None = None,
        leaves_after: int | None = None,
    ) -> None:
        self.preset, self.players, self.house = preset, list(players), house or {}
        self._random, self._leaves_after = random.Random(seed), leaves_after
        ranks = self.house.get("pictures") or self.house.get("ranks", RANKS)
        self.deck = [Card(rank, suit) for rank in ranks for suit in SUITS[: self.house.get("cards_in_a_rank", 4)]]
        self.deck += [Card("joker", "")] * 2 * self.house.get("jokers", False)
        self.ranks = list(dict.fromkeys(card.rank for card in self.deck))
        self.stock = self._random.sample(self.deck, len(self.deck))
        self.hand_size = self.house.get("hand_size") or (5 if preset == "pairs" or len(players) > 3 else 7)
        self.hands: dict[str, list[Card]] = {player: [] for player in players}
        self.books: dict[str, list[str]] = {player: [] for player in players}
        self.seated, self.turn = list(players), self.players[0]
        self.sharpness = SHARPNESS
        # All that the table has seen: the moves, and between them each "draw".
        self.record: list[Move] = []
        self._last_asked_for: dict[str, str] = {}
        for player in players:
            self._draw(player, self.hand_size)

    @property
    def score(self) -> dict[str, int]:
        return {player: len(books) for player, books in self.books.items()}

    @property
    def winners(self) -> list[str]:
        if self.house.get("first_out_wins") and (out := [player for player in self.seated if not self.hands[player]]):
            givers = (move.player for move in reversed(self.record) if move.kind == "give")
            return [giver] if (giver := next(givers, None)) in out and giver else out[:1]
        return [player for player, score in self.score.items() if score == max(self.score.values())]

    def book_size(self, rank: str) -> int:
        return 2 if self.preset == "pairs" or rank == "joker" else 4

    def held(self, player: str, rank: str, suit: str = "") -> list[Card]:
        return [card for card in self.hands[player] if card.rank == rank and suit in ("", card.suit)]

    def table(self) -> dict[str, Any]:
        """What anyone at the table could count, under the names that the referee's JSON uses."""
        hands = {player: len(hand) for player, hand in self.hands.items()}
        return {"turn": self.turn, "stock": len(self.stock), "hands": hands, "books": self.books}

    def moves(self) -> Iterator[Move]:
        for move in self._play():
            self.record.append(move)
            yield move

    def _play(self) -> Iterator[Move]:
        for player in self.players:
            yield from self._lay(player, "dealt_book")
        asks = 0
        while not self._is_over():
            if asks == self._leaves_after and not self.hands[self.turn]:
                # A draw that is due comes first.
                self._leaves_after += 1
            elif asks == self._leaves_after and len(self.seated) == len(self.players):
                yield self._leave(self._random.choice(self.players))
            elif self.hands[self.turn]:
                asks += 1
                yield from self._ask(self.turn)
            elif self.stock and self.turn in self.seated:
                self._draw(
                    self.turn,
                    self.house.get("redraw_cards") or (self.hand_size if self.house.get("redraw_full_hand") else 1),
                )
                yield from self._lay(self.turn, "dealt_book")
            else:
                self.turn = self._left_of(self.turn)

    def _is_over(self) -> bool:
        ends_early = self.house.get("ends_on_empty_hand") or self.house.get("first_out_wins")
        if ends_early and not all(self.hands[player] for player in self.seated):
            return True
        is_used_up = not self.stock and (self.house.get("ends_on_empty_stock") or not any(self.hands.values()))
        return bool(is_used_up) or len(self.seated) < 2

    def _left_of(self, player: str) -> str:
        return self.players[(self.players.index(player) + 1) % len(self.players)]

    def _draw(self, player: str, count: int) -> None:
        for _ in range(min(count, len(self.stock))):
            self.hands[player].append(self.stock.pop())
            self.record.append(Move("draw", player))

    def _leave(self, player: str) -> Move:
        self.seated.remove(player)
        self.stock[:0], self.hands[player] = self.hands[player], []
        return Move("leave", player)

    def _ask(self, asker: str) -> Generator[Move, None, None]:
        target, rank, suit = self._choose(asker)
        yield Move("ask", asker, target, rank, suit=suit)
        self._last_asked_for[rank] = asker
        if cards := self._answer(target, rank, suit):
            for card in cards:
                self.hands[target].remove(card)
            self.hands[asker] += cards
            yield Move("give", target, asker, rank, len(cards), suit)
            yield from self._lay(asker, "caught_book")
            self.turn = asker if self.house.get("catch_asks_again", True) else self._left_of(asker)
            return
        yield Move("go_fish", target, asker, rank, suit=suit)
        if not (self.stock and (yield from self._fish(asker, rank, suit))):
            self.turn = target if self.house.get("turn_passes_to") == "asked" else self._left_of(asker)

    def _fish(self, asker: str, rank: str, suit: str) -> Generator[Move, None, bool]:
        """Whether the draw earns another ask."""
        self._draw(asker, 1)
        card = self.hands[asker][-1]
        is_lucky = card.rank == rank and suit in ("", card.suit)
        if is_lucky:
            yield Move("lucky", asker, rank=rank, suit=suit)
        laid = 0
        for move in self._lay(asker, "caught_book" if is_lucky else "drawn_book"):
            laid += 1
            yield move
        if not (is_lucky or laid):
            yield Move("miss", asker, rank=rank, suit=suit)
        return self.preset != "ocean" and (is_lucky or laid > 0)

    def _answer(self, target: str, rank: str, suit: str) -> list[Card]:
        return self.held(target, rank, suit)

    def _askable(self, asker: str) -> list[str]:
        return [player for player in self.seated if player != asker and (self.hands[player] or self.stock)]

    def _ranks_to_ask_for(self, asker: str) -> list[str]:
        return [card.rank for card in self.hands[asker]]

    def _choose(self, asker: str) -> tuple[str, str, str]:
        others, ranks = self._askable(asker), self._ranks_to_ask_for(asker)
        leads = [(who, rank) for rank, who in self._last_asked_for.items() if who in others and rank in ranks]
        if leads and self._random.random() < self.sharpness:
            target, rank = self._random.choice(leads)
        else:
            target, rank = self._random.choice(others), self._random.choice(ranks)
        return target, rank, self._choose_suit(asker, target, rank)

    def _choose_suit(self, asker: str, target: str, rank: str) -> str:
        """A sharp player's guess is often right, which keeps a game of exact cards from going on all night."""
        if not self.house.get("exact_cards") or rank == "joker":
            return ""
        theirs = [card.suit for card in self.held(target, rank)] if self._random.random() < SHARPNESS else []
        return self._random.choice(theirs or [suit for suit in SUITS if not self.held(asker, rank, suit)])

    def _lays(self, player: str, rank: str, kind: str) -> bool:
        return True

    def _lay(self, player: str, kind: str) -> Iterator[Move]:
        for rank in self.ranks:
            while len(cards := self.held(player, rank)) >= self.book_size(rank) and self._lays(player, rank, kind):
                for card in cards[: self.book_size(rank)]:
                    self.hands[player].remove(card)
                self.books[player].append(rank)
                self._last_asked_for.pop(rank, None)
                yield Move(kind, player, rank=rank)
