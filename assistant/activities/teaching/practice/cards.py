"""The real cards of a practice game. The referee's state says whose turn it is; these only follow its events."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant.game.events import Ask, Book, Event, Give, GoFish, Lucky
from assistant.game.log import Log
from assistant.game.rules import JOKER, SUITS, Rules
from assistant.game.state import State


class Card(NamedTuple):
    rank: str
    # Empty for a joker.
    suit: str


Hand = tuple[Card, ...]


def shuffled(rules: Rules, chance: random.Random) -> list[Card]:
    deck = [Card(rank, "" if rank == JOKER else suit) for rank in rules.deck for suit in SUITS[: rules.cards_of(rank)]]
    return chance.sample(deck, len(deck))


def matching(hand: Hand, ask: Ask) -> Hand:
    return tuple(card for card in hand if card.rank == ask.rank and ask.suit in (None, card.suit))


@dataclass(frozen=True)
class Cards:
    hands: Mapping[str, Hand]
    stock: Hand
    # The card that was fished, until anything else happens.
    fished: Card | None = None
    # For each event so far, the cards that everyone saw.
    shown: tuple[Hand, ...] = ()

    @classmethod
    def dealt(cls, deck: Sequence[Card], state: State) -> "Cards":
        seats = len(state.players)
        count = state.rules.cards_dealt(seats) * seats
        hands = {player: tuple(deck[seat:count:seats]) for seat, player in enumerate(state.players)}
        return cls(hands, tuple(deck[count:]))

    @classmethod
    def at(cls, deck: Sequence[Card], log: Log) -> "Cards":
        cards = cls.dealt(deck, log.first(0).state)
        for entry in log.entries_after(0):
            if entry.event and entry.before:
                cards = cards.after(entry.event, entry.before.state)
        return cards

    def after(self, event: Event, before: State) -> "Cards":
        cards, shown = self._moved(event, before)
        return replace(cards, shown=(*self.shown, shown))

    def _moved(self, event: Event, before: State) -> tuple["Cards", Hand]:
        ask, cards = before.ask, replace(self, fished=None)
        match event:
            case Ask():
                return cards.refilled(before), ()
            case Give() if ask and ask.target:
                given = matching(self.hands[ask.target], ask)
                cards = cards._without(ask.target, given)
                return replace(cards, hands={**cards.hands, ask.asker: cards.hands[ask.asker] + given}), given
            case GoFish() if ask and self.stock:
                return replace(cards._drawing(ask.asker, 1), fished=self.stock[0]), ()
            case Lucky() if self.fished:
                return cards, (self.fished,)
            case Book(player, rank):
                cards = cards if cards.hands[player] else cards.refilled(before)
                laid = [card for card in cards.hands[player] if card.rank == rank][: before.rules.book_size_of(rank)]
                return cards._without(player, laid), tuple(laid)
        return cards, ()

    def refilled(self, state: State) -> "Cards":
        """With the draw into an empty hand, if one is due."""
        turn = state.turn
        if turn and state.draws_into_empty_hand and not self.hands[turn]:
            return self._drawing(turn, state.hand(turn).high)
        return self

    def due(self, state: State) -> Event | None:
        """What the rules make happen next. None if someone has an ask to choose, or the game has ended."""
        if (ask := state.ask) and ask.target:
            return Give(len(given)) if (given := matching(self.hands[ask.target], ask)) else GoFish()
        is_lucky = self.fished and state.exchange and matching((self.fished,), state.exchange.ask)
        if is_lucky and state.rules.lucky_draw_asks_again:
            return Lucky()
        return next(self._books(state), None) or next(self.refilled(state)._books(state), None)

    def _books(self, state: State) -> Iterator[Book]:
        for player, hand in self.hands.items():
            counts = Counter(card.rank for card in hand)
            yield from (Book(player, rank) for rank in counts if counts[rank] >= state.rules.book_size_of(rank))

    def _drawing(self, player: str, count: int) -> "Cards":
        hands = {**self.hands, player: self.hands[player] + self.stock[:count]}
        return Cards(hands, self.stock[count:], shown=self.shown)

    def _without(self, player: str, gone: Sequence[Card]) -> "Cards":
        hand = list(self.hands[player])
        for card in gone:
            hand.remove(card)
        return replace(self, hands={**self.hands, player: tuple(hand)})
