"""A family that plays as it always has. It leaves names, counts and whole moves unsaid, and ignores questions."""

import math
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from assistant.game.sightings import Sighting
from simulation.players import family
from simulation.players.dealer import RANKS, Dealer, Move

_GRANDFATHER = re.compile(r"\b(Grandpa|Grandad|Granddad)\b")
_COUNTED = {1: "give_one", 2: "give_two", 3: "give_three"}
# The share of books that the camera never reports, and that it reports only after the next thing has been said.
UNSEEN, SEEN_LATE = 0.01, 0.3


class Habits(NamedTuple):
    """Each is a share. These are the means, and a family's own lie within half of them either way."""

    nameless_asks: float = 0.6
    uncounted_handovers: float = 0.5
    silent_handovers: float = 0.25
    silent_luck: float = 0.3
    told_misses: float = 0.15
    rankless_books: float = 0.15
    silent_books: float = 0.15
    late_books: float = 0.1
    unheard: float = 0.03
    chatter: float = 0.1
    pauses_to_draw: float = 0.3
    lulls: float = 0.03
    sharpness: float = 0.6

    @classmethod
    def drawn(cls, chance: random.Random) -> "Habits":
        return cls(*(share * chance.uniform(0.5, 1.5) for share in cls()))


class Remark(NamedTuple):
    """Something that reaches the referee, with the move that it tells of. "..." is a silence."""

    text: str
    speaker: str = ""
    move: Move | None = None
    sighting: Sighting | None = None


@cache
def _wordings(purpose: str) -> dict[str, list[str]]:
    by_kind: dict[str, list[str]] = defaultdict(list)
    for wording in family.wordings(purpose):
        lacks = "rankless_" * (wording.kind == "book" and not re.search(r"\{(a_)?rank", wording.template))
        by_kind[lacks + wording.kind] += [wording.template] * (wording.kind != "ask" or "{name}" in wording.template)
        if wording.kind == "ask" and (nameless := family.without_the_name(wording)):
            by_kind["nameless_ask"].append(nameless.template)
        if wording.kind == "book" and (pair := family.of_a_pair(wording)):
            by_kind[f"{lacks}pair"].append(pair.template)
    return by_kind


class NaturalTable:
    def __init__(self, dealer: Dealer, seed: int, purpose: str, *, has_a_camera: bool = False) -> None:
        """`purpose` chooses the wordings: "tuning" or "held-out"."""
        self.dealer, self._purpose, self._has_a_camera = dealer, purpose, has_a_camera
        self._chance, self._eyes = random.Random(f"{purpose} {seed}"), random.Random(f"camera {seed}")
        self.habits = Habits.drawn(self._chance)
        # Some who say a move call themselves "Grandpa". At a table that has one, that would say it was his.
        has_one = "Grandpa" in dealer.players
        self._templates = {
            kind: [each for each in templates if kind == "chatter" or not (has_one and _GRANDFATHER.search(each))]
            for kind, templates in _wordings(purpose).items()
        }
        dealer.sharpness = self.habits.sharpness
        # Books that are still to be called, each with the number of asks that come first.
        self._late: list[tuple[int, Move]] = []

    def remarks(self) -> Iterator[Remark]:
        unseen: list[Remark] = []
        for move in self._moves():
            for remark in self._about(move):
                if remark.text == "..." or not self._does(self.habits.unheard):
                    yield remark
                    yield from unseen
                    unseen = []
            if self._has_a_camera and move.kind.endswith("book") and self._eyes.random() >= UNSEEN:
                seen = Remark("", move=move, sighting=self._sighting(move))
                unseen += [seen] if (is_late := self._eyes.random() < SEEN_LATE) else []
                yield from [] if is_late else [seen]
        yield from unseen

    def count_up(self) -> list[str]:
        word = "pair" if self.dealer.preset == "pairs" else "book"
        counts = (f"{player} has {count} {word}{'s' * (count != 1)}" for player, count in self.dealer.score.items())
        return ["That's the end of the game", *counts]

    def _moves(self) -> Iterator[Move]:
        """Dealt books go down in no order."""
        moves, dealt = self.dealer.moves(), []
        while (move := next(moves)).kind == "dealt_book":
            dealt.append(move)
        yield from (*self._chance.sample(dealt, len(dealt)), move)
        yield from moves

    def _does(self, share: float) -> bool:
        return self._chance.random() < share

    def _about(self, move: Move) -> Iterator[Remark]:
        habits = self.habits
        if self._does(habits.chatter):
            yield self._said("chatter", Move("chatter", self._chance.choice(self.dealer.players)))._replace(move=None)
        match move.kind:
            case "ask":
                yield from [Remark("...")] if self._does(habits.lulls) else []
                yield from (self._called(book) for asks, book in self._late if not asks)
                self._late = [(asks - 1, book) for asks, book in self._late if asks]
                yield self._said("nameless_ask" if self._does(habits.nameless_asks) else "ask", move)
            case "give":
                if (roll := self._chance.random()) >= habits.silent_handovers:
                    is_counted = roll >= habits.silent_handovers + habits.uncounted_handovers
                    yield self._said(_COUNTED[move.count] if is_counted else "give", move)
            case "go_fish":
                yield self._said("go_fish", move)
            case "lucky":
                yield from [] if self._does(habits.silent_luck) else [self._said("lucky", move)]
            case "miss" if self._does(habits.told_misses):
                yield self._said("miss", move)
            case "miss":
                yield from [Remark("...")] if self._does(habits.pauses_to_draw) else []
            case _ if (roll := self._chance.random()) >= habits.silent_books + habits.late_books:
                is_rankless = roll < habits.silent_books + habits.late_books + habits.rankless_books
                yield self._called(move, is_rankless=is_rankless)
            case _ if roll >= habits.silent_books:
                self._late.append((self._chance.randint(1, 3), move))

    def _called(self, book: Move, *, is_rankless: bool = False) -> Remark:
        word = "pair" if self.dealer.preset == "pairs" else "book"
        return self._said(f"rankless_{word}" if is_rankless else word, book)

    def _said(self, kind: str, move: Move) -> Remark:
        players, rank = self.dealer.players, move.rank or self._chance.choice(RANKS)
        asker, asked = (move.other, move.player) if move.kind in ("give", "go_fish") else (move.player, move.other)
        asked = asked or self._chance.choice([each for each in players if each != asker])
        others = [each for each in players if each not in (asker, asked)]
        templates = [each for each in self._templates[kind] if others or "other_name" not in each]
        other_rank = self._chance.choice([each for each in RANKS if each != rank])
        parts = family.placeholders(asker, asked, rank, self._chance.choice(others or [""]), other_rank)
        text = self._chance.choice(templates).format(**parts)
        return Remark(text[0].upper() + text[1:], move.player, move)

    def _sighting(self, book: Move) -> Sighting:
        """Each player lays their books in untidy rows, at their own side of a picture that is one unit wide."""
        angle = 2 * math.pi * self.dealer.players.index(book.player) / len(self.dealer.players)
        row, column = divmod(len(self.dealer.books[book.player]) - 1, 4)
        along, out = 0.07 * (0, 1, -1, 2)[column], 0.32 - 0.04 * row
        x, y = out * math.cos(angle) - along * math.sin(angle), out * math.sin(angle) + along * math.cos(angle)
        place = 0.5 + 1.2 * x + self._eyes.gauss(0, 0.02), 0.37 + 0.9 * y + self._eyes.gauss(0, 0.02)
        return Sighting(book.rank, self.dealer.book_size(book.rank), place)
