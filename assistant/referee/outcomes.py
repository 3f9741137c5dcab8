"""What can come of a move. replies/composing.py chooses which are said, and in what words."""

from dataclasses import dataclass, field

from assistant.game.events import Ask, Ruling
from assistant.messages.lines import Line


@dataclass(frozen=True)
class Outcome:
    # It puts an earlier reply right, so nothing in it may be left to be guessed.
    in_full: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Remark(Outcome):
    """A reason or an instruction, on which nothing else hangs."""

    line: Line


class Reminder(Remark):
    """The rule that a book has just broken."""


@dataclass(frozen=True)
class Noted(Outcome):
    """Something that the table said, which is only read back."""

    line: Line


@dataclass(frozen=True)
class AskTaken(Outcome):
    ask: Ask


@dataclass(frozen=True)
class SentFishing(Outcome):
    ask: Ask
    # None if the stock may be empty.
    draws: bool | None


@dataclass(frozen=True)
class Caught(Outcome):
    ask: Ask
    count: int | None


@dataclass(frozen=True)
class Mentioned(Outcome):
    """A book that a ruling speaks of, and that needs no announcing."""

    player: str
    rank: str


@dataclass(frozen=True)
class HandCounted(Outcome):
    player: str
    count: int


@dataclass(frozen=True)
class PlayerLeft(Outcome):
    player: str


@dataclass(frozen=True)
class Penalised(Outcome):
    ruling: Ruling


class DrewLucky(Outcome): ...


class CountedUp(Outcome): ...


class AskVoided(Outcome): ...


class NotHeard(Outcome): ...
