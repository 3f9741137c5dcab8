"""Something that can be chosen, with the picture by which a child who can't read knows it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from assistant.messages.kinds import Meaning

# Where its button goes: with what is wanted now, in the player's own hand, under the main ones, or always at hand.
Place = Literal["main", "hand", "small", "tool"]


class Face(NamedTuple):
    """A card to look at."""

    rank: str
    # None if any card of the rank will do.
    suit: str | None = None
    is_new: bool = False


@dataclass(frozen=True)
class Choice:
    """It has a meaning, or words to be heard, or more choices."""

    label: str
    meant: Meaning | None = None
    choices: tuple["Choice", ...] = ()
    # What it stands for in the captions, if its label isn't enough.
    words: str = ""
    place: Place = "main"
    # Its picture is all of these that it has. An icon is one of those in the board's art.
    icon: str | None = None
    players: tuple[str, ...] = ()
    cards: tuple[Face, ...] = ()
    count: int | None = None
    # Its picture says it all, so only a screen reader needs its label.
    is_wordless: bool = False
    # A hint points to it.
    is_lit: bool = False
    # For a switch, or a lesson that may have been finished.
    is_on: bool | None = None
    # Makes more choices that would take too long to make at every step.
    later: Callable[[], tuple["Choice", ...]] | None = field(default=None, compare=False)

    @property
    def is_a_menu(self) -> bool:
        return bool(self.choices or self.later)

    def opened(self) -> tuple["Choice", ...]:
        return self.later() if self.later else self.choices
