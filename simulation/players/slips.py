"""A dealer whose players slip, once or as often as they like."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple

from simulation.players.dealer import Card, Dealer, Move

KINDS = ("withheld", "dishonest_ask", "unshown_book")
# Of each chance to slip being taken. They are set so that slips are spread over the whole game.
RATES = {"withheld": 0.05, "dishonest_ask": 0.025, "unshown_book": 0.1}
# After each move, of a player noticing the book in their hand.
NOTICING = 0.12


class Slip(NamedTuple):
    kind: str
    player: str
    rank: str


class SlippingDealer(Dealer):
    def __init__(
        self,
        preset: str,
        players: Sequence[str],
        seed: int,
        house: dict[str, Any],
        rates: dict[str, float],
        most_slips: int = 1,
    ) -> None:
        super().__init__(preset, players, seed, house)
        self.slips: list[Slip] = []
        self._rates, self._most_slips = rates, most_slips
        # A book that is being kept in a hand. It is a slip only once its owner's turn has ended.
        self._kept: Slip | None = None
        self._asker = ""

    def _takes_the_chance(self, kind: str) -> bool:
        is_due = len(self.slips) < self._most_slips and self._kept is None
        return is_due and self._random.random() < self._rates.get(kind, 0)

    def _answer(self, target: str, rank: str, suit: str) -> list[Card]:
        cards = super()._answer(target, rank, suit)
        if cards and self._takes_the_chance("withheld"):
            self.slips.append(Slip("withheld", target, rank))
            return cards[: self._random.randrange(len(cards))]
        return cards

    def _choose(self, asker: str) -> tuple[str, str, str]:
        target, rank = self._random.choice(self._askable(asker)), self._random.choice(self.ranks)
        suit = "" if self.held(asker, rank) else self._choose_suit(asker, target, rank)
        is_on_offer = bool(self.held(target, rank, suit)) or any(card.rank == rank for card in self.stock[-1:])
        # Where a catch is a pair, the table would see at once that there is none to lay.
        would_show = self.book_size(rank) == 2 and is_on_offer
        if self.held(asker, rank) or would_show or not self._takes_the_chance("dishonest_ask"):
            return super()._choose(asker)
        self.slips.append(Slip("dishonest_ask", asker, rank))
        return target, rank, suit

    def _ranks_to_ask_for(self, asker: str) -> list[str]:
        return [rank for rank in super()._ranks_to_ask_for(asker) if Slip("unshown_book", asker, rank) != self._kept]

    def _lays(self, player: str, rank: str, kind: str) -> bool:
        is_scored_at_once = kind == "caught_book" and self.book_size(rank) == 2
        if not is_scored_at_once and self._takes_the_chance("unshown_book"):
            self._kept = Slip("unshown_book", player, rank)
        return self._kept != Slip("unshown_book", player, rank)

    def _ask(self, asker: str) -> Generator[Move, None, None]:
        if (kept := self._kept) and not self.held(kept.player, kept.rank):
            self._kept = None
        elif kept:
            has_nothing_else = not self._ranks_to_ask_for(kept.player)
            # Straight after a draw it would pass for a book that earns another ask.
            has_just_drawn = self._asker == kept.player != asker
            may_notice = kept in self.slips and self._random.random() < NOTICING
            if not has_just_drawn and (has_nothing_else or may_notice or not self._askable(asker)):
                self._kept, rates, self._rates = None, self._rates, {}
                yield from self._lay(kept.player, "dealt_book")
                self._rates = rates
                return
            if has_just_drawn and kept not in self.slips:
                self.slips.append(kept)
        self._asker = asker
        yield from super()._ask(asker)
