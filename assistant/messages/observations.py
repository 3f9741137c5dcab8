"""What the ears give the referee, and what they may know of the game."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from assistant.game.rules import Rules
from assistant.game.sightings import Sighting
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Player, Scrap

Expects = Literal["ask", "reply", "count", "rank", "suit", "player", "yes_no", "setup", "nothing"]
# What the ears should be ready for. It is finer than `Expects` while sitting down, counting up and at home.
Listening = Literal[
    "move",
    "reply",
    "count",
    "books",
    "rank",
    "suit",
    "player",
    "yes_no",
    "names",
    "pictures",
    "setup",
    "paused",
    "home",
]
# A reading is acted on if it is likelier than not. Any other is checked first.
ACTED_ON_FROM = math.log(0.5)


def calibrated(score: float, even_at: float) -> float:
    """A log-probability for a score from 0 to 1, given the score at which it is as often right as wrong."""
    odds = max(score, 1e-9) * (1 - even_at)
    return math.log(odds / (odds + even_at * max(0.0, 1 - score)))


class Leaning(NamedTuple):
    """How much likelier, in nats, a meaning is if it is of this kind and has the parts that are given here."""

    towards: Meaning
    nats: float

    def applies_to(self, said: Meaning) -> bool:
        parts = ("kind", "player", "rank", "count")
        return all(getattr(self.towards, part) in (None, getattr(said, part)) for part in parts)


@dataclass(frozen=True)
class Reading:
    """One way to take a whole utterance."""

    meanings: tuple[Meaning, ...]
    log_probability: float = 0.0
    # How probable the gist model found it, or None if a template has it.
    gist: float | None = field(default=None, compare=False)

    @property
    def first(self) -> Meaning:
        return self.meanings[0]

    @property
    def is_sure(self) -> bool:
        return self.log_probability >= ACTED_ON_FROM


class Voiceprint(NamedTuple):
    """It is never saved."""

    # One unit long. The same person's point the same way.
    direction: tuple[float, ...]
    seconds: float
    level_db: float


# For each player, how many times likelier than the average player they are to have made a sound.
SoundsLike = tuple[tuple[str, float], ...]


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
    # It began before the referee's question had ended, so it can't be an answer to that.
    is_early: bool = False
    # It is other talk, such as "Can I have some juice?", that the next "yes" or "no" may be the answer to.
    is_a_request: bool = False
    # Every meaning that the ears weighed, whatever its words were, with the odds that they gave it.
    rivals: tuple[Reading, ...] = field(default=(), compare=False)
    voiceprint: Voiceprint | None = field(default=None, compare=False, repr=False)
    # Unlike `speaker`, this is only evidence.
    sounds_like: SoundsLike = ()

    @classmethod
    def of(cls, meaning: Meaning, text: str = "") -> "Utterance":
        return cls(text, (Reading((meaning,)),))

    @property
    def meant(self) -> Meaning:
        """How its best reading begins, if that is sure."""
        return self.readings[0].first if self.readings and self.readings[0].is_sure else Scrap.CHATTER

    def heard_with(self, log_probability: float) -> "Utterance":
        """No reading is surer than the hearing of its words."""
        capped = (replace(each, log_probability=min(each.log_probability, log_probability)) for each in self.readings)
        return replace(self, readings=tuple(capped))


class Seen(NamedTuple):
    sightings: tuple[Sighting, ...]


class Silence:
    """One that has lasted as long as the last step asked to be told of."""


Observation = Utterance | Seen | Silence


@dataclass(frozen=True)
class Context:
    """All that the ears and the parser may know about the game."""

    players: tuple[Player, ...]
    rules: Rules
    listening: Listening = "move"
    sitting_down: bool = False
    # These change with every move, and the rest seldom, so they have no part in what is cached by context.
    leanings: tuple[Leaning, ...] = field(default=(), compare=False)
