"""What the referee makes of one utterance or silence."""

from dataclasses import dataclass
from typing import Literal

from assistant.game.events import Slip
from assistant.game.rules import Rules
from assistant.game.state import State
from assistant.messages.choices import Choice, Face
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
class Scene:
    """What a lesson's words speak of, beside the child's own cards."""

    # Icons of the board's art.
    things: tuple[str, ...] = ()
    # Someone, the card that they are asking for, and a thing that they ask for in its place.
    asker: str | None = None
    wanted: Face | None = None
    wanted_thing: str | None = None
    # Each player's books.
    scores: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Page:
    """A screen that is no game or lesson. All that can be done there is in its step's offers."""

    name: str
    title: str
    notes: tuple[str, ...] = ()
    # To be shown as a square to scan.
    address: str | None = None
    # The JPEG of each card on its buttons that has one.
    photos: tuple[tuple[str, bytes], ...] = ()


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
    # A lesson's pictures, or the hand in a practice game.
    cards: tuple[Face, ...] | None = None
    # In a practice game, the cards that everyone saw in each move so far.
    shown: tuple[tuple[Face, ...], ...] = ()
    lesson: LessonPlace | None = None
    scene: Scene | None = None
    page: Page | None = None
    # The answers to a lesson's task, or a page's buttons.
    offers: tuple[Choice, ...] = ()
    # In a practice game, no book is waiting to go down and no computer player to move.
    awaits_an_ask: bool = False
    # The move that the player has been told to make.
    hint: Meaning | None = None
    # Of a child's answer.
    verdict: Literal["right", "wrong"] | None = None
    # Each made-up player's character.
    characters: tuple[tuple[str, str], ...] = ()
    # Those who have been named, or who played last time, before the table is settled.
    expected: tuple[str, ...] = ()
    # Then there is no result yet, even if the cards have all gone.
    is_score_in_doubt: bool = False

    @property
    def winners(self) -> list[str]:
        """There are some just if the game is over."""
        return self.state.winners if self.state and not self.is_score_in_doubt else []
