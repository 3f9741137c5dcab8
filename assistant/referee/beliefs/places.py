"""Where a book lies is a clue to its owner, since each player keeps theirs together."""

import math

import numpy as np

from assistant.game.events import Book
from assistant.game.sightings import Place
from assistant.referee.beliefs.history import History, Scene, is_among
from assistant.referee.beliefs.spreads import Floats

# In picture widths, how far a book usually lies from the nearest of its owner's others.
SPACING = 0.13
# How much likelier than chance a book is beside its owner's, in a new place if it is their first, and anywhere at all.
BESIDE, APART, ANYWHERE = 6.0, 1.5, 0.003
# A place points to one player if it is this many times likelier to be theirs than anyone else's.
CLEARLY = 2.5
# It overrules the game if it is this many times likelier, and so many books, and this share, lie with their owners'.
PLAINLY, FEWEST_IN_PLACE, TIDY = 30.0, 4, 0.6


def likelihoods(history: History, scene: Scene, place: Place, apart_from: Book | None = None) -> Floats:
    """Of a book lying there, if it is each seat's."""
    nearness = _nearness(history, place, apart_from)

    def likelihood(player: str) -> float:
        own, rival = nearness.get(player), max((each for by, each in nearness.items() if by != player), default=0.0)
        crowding = 0.97 * rival if rival > (own or 0.0) else 0.0
        return ANYWHERE + (APART if own is None else BESIDE * own) * (1 - crowding)

    return np.array([likelihood(player) for player in scene.players])


def points_to_one(history: History, place: Place | None) -> bool:
    nearest, second, *_ = (
        [*sorted(_nearness(history, place, None).values(), reverse=True), 0.0, 0.0] if place else [0.0, 0.0]
    )
    return BESIDE * nearest > CLEARLY * max(APART, BESIDE * second)


def owner_by_place(history: History, scene: Scene, book: Book, place: Place) -> str | None:
    """If the other books leave little doubt."""
    odds = likelihoods(history, scene, place, book)
    second, best = np.argsort(odds)[-2:]
    return scene.players[best] if odds[best] > CLEARLY * odds[second] else None


def strays(history: History, scene: Scene) -> list[tuple[Book, str]]:
    """Books that lie among another player's and far from their own, at a table where that is rare."""
    found, in_place = [], 0
    for book, place in history.places:
        odds = likelihoods(history, scene, place, book)
        theirs = odds[scene.players.index(book.player)]
        in_place += theirs == odds.max() > APART
        if odds.max() > PLAINLY * theirs and not is_among(book, history.claimed):
            found += [(book, owner)] if (owner := owner_by_place(history, scene, book, place)) else []
    return found if in_place >= max(FEWEST_IN_PLACE, TIDY * len(history.places)) else []


def _nearness(history: History, place: Place, apart_from: Book | None) -> dict[str, float]:
    nearness: dict[str, float] = {}
    for book, seen_at in history.places:
        if book is not apart_from and not is_among(book, history.guessed):
            closeness = math.exp(-0.5 * (math.dist(place, seen_at) / SPACING) ** 2)
            nearness[book.player] = max(nearness.get(book.player, 0.0), closeness)
    return nearness
