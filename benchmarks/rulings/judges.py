"""Two judges of a dealer's record, which share no code with the referee or with each other.

Each says whether some deal explains it, if the players in `doubted` may have slipped as often as they liked.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import optimize

from simulation.players.dealer import Card, Dealer, Move


def by_brute_force(dealer: Dealer, record: Sequence[Move], doubted: Collection[str] = ()) -> bool:
    """Plays the record out on every order that the deck could have been in. Only a tiny deck allows it."""
    is_exact = dealer.house.get("exact_cards")
    faces = Counter(card if is_exact else Card(card.rank, "") for card in dealer.deck)
    decks = _every_order(tuple(faces.values()))
    hands = {player: np.zeros((len(decks), len(faces)), np.int8) for player in dealer.players}
    fits, drawn, asker = np.ones(len(decks), bool), 0, ""

    def columns(rank: str, suit: str = "") -> list[int]:
        return [n for n, face in enumerate(faces) if face.rank == rank and suit in ("", face.suit)]

    for move in record:
        hand, named, is_trusted = hands[move.player], columns(move.rank, move.suit), move.player not in doubted
        held = hand[:, named].sum(axis=1)
        if move.kind == "draw":
            hand[np.arange(len(decks)), decks[:, drawn]] += 1
            drawn += 1
        elif move.kind == "ask":
            if asker not in ("", move.player, *doubted):
                for rank in dealer.ranks:
                    fits &= hands[asker][:, columns(rank)].sum(axis=1) < dealer.book_size(rank)
            asker = move.player
            fits &= (hand[:, columns(move.rank)].sum(axis=1) > 0) | (not is_trusted)
        elif move.kind in ("give", "go_fish"):
            fits &= held == move.count if is_trusted else held >= move.count
            hand[:, named[0]] -= move.count
            hands[move.other][:, named[0]] += move.count
        elif move.kind == "lucky":
            fits &= np.isin(decks[:, drawn - 1], named)
        elif move.kind.endswith("book"):
            fits &= held >= dealer.book_size(move.rank)
            hand[:, named] -= dealer.book_size(move.rank) // len(named)
    return bool(fits.any())


@cache
def _every_order(counts: tuple[int, ...]) -> NDArray[np.int8]:
    def orders(left: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if not any(left):
            yield ()
        for face, count in enumerate(left):
            if count:
                yield from ((face, *rest) for rest in orders((*left[:face], count - 1, *left[face + 1 :])))

    return np.array(list(orders(counts)), np.int8)


def by_integer_program(dealer: Dealer, record: Sequence[Move], doubted: Collection[str] = ()) -> bool:
    """One unknown for each place in the deck and each rank, and one inequality for each thing said. No exact cards."""
    places, ranks = len(dealer.deck), dealer.ranks
    rows: list[tuple[NDArray[np.float64], float, float]] = []
    drawn: dict[str, list[int]] = {player: [] for player in dealer.players}
    gained, asker = Counter[tuple[str, str]](), ""

    def require(some_places: Sequence[int], some_ranks: Sequence[str], least: float, most: float) -> None:
        row = np.zeros((places, len(ranks)))
        row[np.ix_(list(some_places), [ranks.index(rank) for rank in some_ranks])] = 1
        rows.append((row.ravel(), least, most))

    def holds(player: str, rank: str, least: float, most: float) -> None:
        require(drawn[player], [rank], least - gained[player, rank], most - gained[player, rank])

    for place in range(places):
        require([place], ranks, 1, 1)
    for rank, count in Counter(card.rank for card in dealer.deck).items():
        require(range(places), [rank], count, count)
    for move in record:
        is_trusted = move.player not in doubted
        if move.kind == "draw":
            drawn[move.player].append(sum(map(len, drawn.values())))
        elif move.kind == "ask":
            for rank in ranks if asker not in ("", move.player, *doubted) else ():
                holds(asker, rank, -np.inf, dealer.book_size(rank) - 1)
            asker = move.player
            holds(asker, move.rank, int(is_trusted), np.inf)
        elif move.kind in ("give", "go_fish"):
            holds(move.player, move.rank, move.count, move.count if is_trusted else np.inf)
            gained[move.player, move.rank] -= move.count
            gained[move.other, move.rank] += move.count
        elif move.kind == "lucky":
            require(drawn[move.player][-1:], [move.rank], 1, 1)
        elif move.kind.endswith("book"):
            holds(move.player, move.rank, dealer.book_size(move.rank), np.inf)
            gained[move.player, move.rank] -= dealer.book_size(move.rank)
    matrix, least, most = map(np.array, zip(*rows, strict=True))
    unknowns = np.zeros(matrix.shape[1])
    constraints = optimize.LinearConstraint(matrix, least, most)
    return bool(optimize.milp(unknowns, constraints=constraints, integrality=1, bounds=optimize.Bounds(0, 1)).success)
