"""What passes between the ears, the parser and the referee."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from assistant.game.events import Slip
from assistant.game.rules import Rules

Expects = Literal["ask", "reply", "count", "rank", "suit", "player", "yes_no", "setup", "nothing"]
# What the ears should be ready for. It is finer than `Expects` while sitting down.
Listening = Literal[
    "move", "reply", "count", "rank", "suit", "player", "yes_no", "names", "pictures", "setup", "paused"
]
# The value of one of the options in `Rules`.
Setting = bool | int | str | tuple[str, ...] | None


@dataclass(frozen=True)
class Player:
    name: str
    nicknames: tuple[str, ...] = ()

    @property
    def aliases(self) -> tuple[str, ...]:
        return (self.name, *self.nicknames)


@dataclass(frozen=True)
class Intent:
    """One thing meant. `name` is an intent of sentences.toml, and a part that wasn't said is None."""

    name: str
    player: str | None = None
    rank: str | None = None
    count: int | None = None
    asker: str | None = None
    late: bool = False
    text: str | None = None
    players: tuple[Player, ...] = ()
    # What a correction says was wrong.
    old_player: str | None = None
    old_rank: str | None = None
    old_count: int | None = None
    # The word that opened it: "yes, two", "no, nines", "I said nines".
    lead: Literal["yes", "no", "correction"] | None = None
    # Known only when a typed line says so.
    speaker: str | None = None
    # It came from the camera.
    seen: bool = False
    suit: str | None = None
    # What a report says was done.
    slip: Slip | None = None
    # A house rule, and the far end of a run of ranks.
    option: str | None = None
    setting: Setting = None
    last_rank: str | None = None
    # What a question is about.
    topic: str | None = None


class Leaning(NamedTuple):
    """How much likelier, in nats, an intent is if it has this name and the parts that are given here."""

    towards: Intent
    nats: float

    def applies_to(self, said: Intent) -> bool:
        parts = ("name", "player", "rank", "count")
        return all(getattr(self.towards, part) in (None, getattr(said, part)) for part in parts)


@dataclass(frozen=True)
class Reading:
    """One way to take a whole utterance."""

    intents: tuple[Intent, ...]
    sure: bool = True
    # How probable the gist model found it, or None if a template has it.
    gist: float | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Utterance:
    """Readings come best first. None at all means chatter, unless it is `garbled`: game talk that made no sense."""

    text: str
    readings: tuple[Reading, ...] = ()
    garbled: bool = False
    # Whom a garbled ask was put to.
    addressed: str | None = None
    speaker: str | None = None
    start_seconds: float = 0.0
    end_seconds: float = 0.0
    # What it might have been, if the ears were unsure. A repeat adds to this.
    evidence: tuple[Leaning, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Context:
    """All that the ears and the parser may know about the game."""

    players: tuple[Player, ...]
    rules: Rules
    listening: Listening = "move"
    sitting_down: bool = False
    # These change with every move, and the rest seldom, so they have no part in what is cached by context.
    leanings: tuple[Leaning, ...] = field(default=(), compare=False)
