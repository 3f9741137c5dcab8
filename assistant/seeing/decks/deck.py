"""A deck that has been learnt: its name, and a picture of each card."""

from dataclasses import dataclass, replace
from typing import Self

from assistant.game.rules import Rules

MOST_PHOTOS = 4


@dataclass(frozen=True)
class Picture:
    """Of the card alone, straightened."""

    name: str
    jpeg: bytes
    is_round: bool = False

    @property
    def rank(self) -> str:
        return self.name.partition("/")[0]


@dataclass(frozen=True)
class Deck:
    name: str
    pictures: tuple[Picture, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """As the rules list them, with any odd plural."""
        return tuple({each.rank: each.name for each in self.pictures}.values())

    @property
    def ranks(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.rank for each in self.pictures))

    def is_for(self, rules: Rules) -> bool:
        """A game may leave some of its pictures out."""
        return bool(rules.pictures) and set(rules.deck[: len(rules.pictures)]) <= set(self.ranks)

    def plus(self, new: Picture) -> Self:
        """The oldest photos of that picture make room for it."""
        older = [each for each in self.pictures if each.rank == new.rank][: 1 - MOST_PHOTOS]
        return replace(self, pictures=(*(each for each in self.pictures if each not in older), new))
