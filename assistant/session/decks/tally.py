"""Counts up by camera: from one look at the whole table, or from each player's books in turn."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

from assistant.activities.table_game import Hosting
from assistant.game.state import State
from assistant.messages.meanings import BooksHeld
from assistant.referee.questions.count_up import HowManyBooks

Point = tuple[float, float]
Book = tuple[str, Point]
GLANCES_TO_AGREE = 6
# Two players' books are told apart if the gap between them is this many times any gap among one player's.
CLEAR_GAP = 1.3


class Tally:
    def __init__(self) -> None:
        self.is_counting = False
        self._view: Counter[str] = Counter()
        self._times_seen = 0
        # The view that there was as the count began, and those that have been counted.
        self._spent: list[Counter[str]] = []

    def follow(self, host: Hosting) -> bool:
        """Whether a count-up has just begun."""
        was_counting, self.is_counting = self.is_counting, _asked_of(host) is not None
        if not was_counting:
            self._spent, self._times_seen = [], 0
        return self.is_counting and not was_counting

    def take(self, groups: Sequence[tuple[str, int, Point]], host: Hosting, *, is_a_photo: bool) -> list[BooksHeld]:
        if not (host.referee and (asked := _asked_of(host))):
            return []
        state = host.referee.state
        books = _books_among(groups, state)
        view = Counter(rank for rank, _ in books)
        self._view, self._times_seen = view, self._times_seen + 1 if view == self._view else 1
        if not (is_a_photo or self._times_seen == GLANCES_TO_AGREE):
            return []
        counted = dict(host.referee.position.talk.counts)
        if counts := _whole_table(books, state):
            return [BooksHeld(player, count) for player, count in counts.items() if player not in counted]
        # A camera that was there all along may see only a part of someone's books, or of everyone's.
        is_shown = is_a_photo or (bool(self._spent) and not any(_mostly_in(view, each) for each in self._spent))
        is_shown |= view == Counter(state.books_of(asked))
        self._spent.append(view)
        is_everyones = len(books) == state.rules.books_in_the_deck and state.score[asked] < len(books) - 2
        return [BooksHeld(asked, len(books))] if books and is_shown and not is_everyones else []


def _asked_of(host: Hosting) -> str | None:
    question = host.referee.position.talk.question if host.referee else None
    return question.player if isinstance(question, HowManyBooks) else None


def _mostly_in(view: Counter[str], earlier: Counter[str]) -> bool:
    return 2 * (view & earlier).total() > min(view.total(), earlier.total())


def _books_among(groups: Sequence[tuple[str, int, Point]], state: State) -> list[Book]:
    """A pile shows only its top card, and counts as one. No rank has more books than the deck does."""
    books, rules = list[Book](), state.rules
    for rank, cards, place in sorted((each for each in groups if each[0] in rules.deck), key=lambda each: -each[1]):
        left = rules.cards_of(rank) // rules.book_size_of(rank) - sum(each == rank for each, _ in books)
        books += [(rank, place)] * min(left, math.ceil(cards / rules.book_size_of(rank)))
    return books


def _whole_table(books: list[Book], state: State) -> dict[str, int] | None:
    """Each heap of books is the player's whom most of them were thought to belong to, if that leaves no choice."""
    players = state.seated
    if len(books) < max(2, len(state.books)) or len(players) != len(state.players):
        return None
    owned = {player: Counter(filter(None, state.books_of(player))) for player in players}
    for number in range(len(players), max(1, sum(map(bool, owned.values())) - 1), -1):
        if not (heaps := _heaps(books, number)):
            continue
        fits = {
            owners: sum((Counter(heap) & owned[owner]).total() for heap, owner in zip(heaps, owners, strict=True))
            for owners in itertools.permutations(players, number)
        }
        best, second = sorted(fits, key=lambda owners: -fits[owners])[:2]
        if fits[best] > fits[second]:
            return dict.fromkeys(players, 0) | dict(zip(best, map(len, heaps), strict=True))
    return None


def _heaps(books: list[Book], number: int) -> list[list[str]] | None:
    """The ranks in each of so many heaps, if there are clear gaps between them."""
    heaps, widest = [[book] for book in books], 0.0

    def gap(pair: tuple[list[Book], list[Book]]) -> float:
        return min(math.dist(one, other) for (_, one), (_, other) in itertools.product(*pair))

    while len(heaps) > 1:
        nearest = min(itertools.combinations(heaps, 2), key=gap)
        if len(heaps) == number:
            return [[rank for rank, _ in heap] for heap in heaps] if gap(nearest) > CLEAR_GAP * widest else None
        widest = gap(nearest)
        heaps = [*(heap for heap in heaps if not any(heap is each for each in nearest)), [*nearest[0], *nearest[1]]]
    return None
