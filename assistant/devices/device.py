"""What every device can do, and what goes out to one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.activities.table_game import Hosting
from assistant.language.pack import LanguagePack
from assistant.messages.choices import Choice
from assistant.messages.steps import Sound, Step
from assistant.seeing.decks.deck import Deck


@dataclass(frozen=True)
class Output:
    # The one player who may have it, or None for everyone.
    audience: str | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Shown(Output):
    """A step, for a screen."""

    heard: str | None
    step: Step
    said: Sequence[str]
    error: str | None
    host: Hosting
    pack: LanguagePack
    # It takes time to make, and only some screens have buttons.
    menu: Callable[[], tuple[Choice, ...]]
    # Gives the character of each of these players, and of every known child.
    cast: Callable[[Sequence[str]], dict[str, str]]
    # The learnt deck that is in play.
    deck: Deck | None = None


@dataclass(frozen=True)
class Aside(Output):
    """Words that are no step of the game, such as a menu's choice."""

    words: str


@dataclass(frozen=True)
class Speech(Output):
    sound: Sound | None
    sentences: Sequence[str]
    # A hint isn't worth waiting behind anything else.
    only_if_idle: bool = False
    # Nothing is lost if it is cut short by whatever comes next.
    gives_way: bool = False


class HeldCard(NamedTuple):
    # Either may not have been seen yet.
    rank: str | None
    suit: str | None
    name: str


@dataclass(frozen=True)
class HandShown(Output):
    cards: tuple[HeldCard, ...]
    # Whether they are from left to right.
    is_in_order: bool
    wants_a_look: bool


@dataclass(frozen=True)
class Loudness(Output):
    """How loud the room is."""

    decibels: float


class Device:
    """One that has anything to report is given a `Deliver` when it is made, and calls it from any thread."""

    # The player whose own it is, or None if it is the table's.
    seat: str | None = None

    def send(self, output: Output) -> None:
        if output.audience == self.seat:
            self.put_out(output)

    def put_out(self, output: Output) -> None:
        """It ignores whatever it has no way to give."""

    def start(self) -> None:
        """The opening has been shown, and the loop is about to run."""

    def follow(self, host: Hosting) -> None:
        """Called at each turn of the loop."""

    def keeps_it_going(self, *, is_done: bool) -> bool:
        """Whether the loop should wait for more from it. `is_done` is whether the players have finished."""
        return False

    def close(self) -> None:
        """Puts back whatever it changed."""
