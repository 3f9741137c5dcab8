"""What the referee makes of one utterance or silence."""

from dataclasses import dataclass
from typing import Literal

from assistant.game.events import Slip
from assistant.game.rules import Rules
from assistant.game.state import State
from assistant.language.intents import Expects, Intent
from assistant.language.phrasebook import Line

Sound = Literal["heard", "book", "win"]


@dataclass(frozen=True)
class Flag:
    """An irregularity that is suspected, and not yet confirmed."""

    kind: Slip | Literal["contradiction"]
    player: str | None
    rank: str | None


@dataclass(frozen=True)
class Step:
    rules: Rules
    players: tuple[str, ...]
    expects: Expects
    # None while sitting down.
    state: State | None = None
    understood: tuple[Intent, ...] = ()
    guess: tuple[Intent, ...] = ()
    lines: tuple[Line, ...] = ()
    sound: Sound | None = None
    # How long a silence must last before the referee wants to be told of it.
    patience_seconds: float | None = None
    # The speaker may be about to add what the referee would ask for, so the reply should wait a moment.
    half_heard: bool = False
    flags: tuple[Flag, ...] = ()
