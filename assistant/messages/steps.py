"""What the referee makes of one utterance or silence."""

from dataclasses import dataclass
from typing import Literal

from assistant.game.events import Slip
from assistant.game.rules import Rules
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line
from assistant.messages.observations import Expects

# From least said to most. "moves" brings the read-backs, and "full" adds the counts and the score to them.
Detail = Literal["score", "brief", "usual", "moves", "full"]
Sound = Literal["heard", "book", "win", "splash", "catch", "your_turn", "not_understood"]


@dataclass(frozen=True)
class Manner:
    """What is wanted of the referee. It is no part of the game, so it is neither saved nor undone."""

    detail: Detail = "usual"
    # Players whose every move must be known in full, for a coach or a private hand, and those who are being coached.
    followed: frozenset[str] = frozenset()
    learners: frozenset[str] = frozenset()
    # Without one, no silence will show that a drawn card has been looked at.
    has_a_clock: bool = True

    @property
    def reads_back(self) -> bool:
        return self.detail in ("moves", "full") or (bool(self.followed) and self.detail != "score")

    @property
    def checks_its_hearing(self) -> bool:
        return self.reads_back or bool(self.followed)


@dataclass(frozen=True)
class Circumstances:
    """All that the devices in use change about how talk is taken."""

    # Whoever has a private hand.
    followed: tuple[str, ...] = ()
    has_a_clock: bool = False
    # The kind of answer that a question about the devices is waiting for.
    awaited: Literal["yes_no", "player", "pictures"] | None = None


@dataclass(frozen=True)
class Flag:
    """An irregularity that is suspected, and not yet confirmed."""

    kind: Slip | Literal["contradiction"]
    player: str | None
    rank: str | None


@dataclass(frozen=True)
class LessonPlace:
    name: str
    title: str
    # Counted from one.
    step: int
    steps: int


@dataclass(frozen=True)
class Step:
    rules: Rules
    players: tuple[str, ...]
    expects: Expects
    # None while sitting down.
    state: State | None = None
    understood: tuple[Meaning, ...] = ()
    guess: tuple[Meaning, ...] = ()
    lines: tuple[Line, ...] = ()
    sound: Sound | None = None
    # How long a silence must last before the referee wants to be told of it.
    patience_seconds: float | None = None
    # The speaker may be about to add what the referee would ask for, so the reply should wait a moment.
    half_heard: bool = False
    flags: tuple[Flag, ...] = ()
    # There is more to say, at the next silence.
    continues: bool = False
    # The ranks of the cards to be looked at: a lesson's pictures, or the hand in a practice game.
    cards: tuple[str, ...] | None = None
    lesson: LessonPlace | None = None
    # In a lesson, answers to choose from: the words of each, and the rank of any card that goes with it.
    offers: tuple[tuple[str, str | None], ...] = ()
    # Then there is no result yet, even if the cards have all gone.
    is_score_in_doubt: bool = False

    @property
    def winners(self) -> list[str]:
        """There are some just if the game is over."""
        return self.state.winners if self.state and not self.is_score_in_doubt else []
