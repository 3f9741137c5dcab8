"""What was heard or seen, with no guess added. The `kind` names and the fields are saved: add to them, never change."""

from dataclasses import dataclass
from typing import Literal

from assistant.game.events import Event
from assistant.game.sightings import Place
from assistant.messages.observations import SoundsLike

# How likely each player is to be behind the words. It is empty if nothing says who spoke.
Voice = tuple[tuple[str, float], ...]
# The share of the odds from which a sound is as good as a name.
CLEARLY = 0.85


@dataclass(frozen=True, kw_only=True)
class Spoken:
    voice: Voice = ()
    # What the sound of it says, which any other evidence may outweigh.
    sounds_like: SoundsLike = ()
    # The ears' odds that it was said at all.
    odds: float = 1.0
    # Something that meant nothing was said just before it.
    after_talk: bool = False
    # Whose move it was, if the words say so. No history may differ.
    player: str | None = None

    @property
    def points_to_someone(self) -> bool:
        odds = [each for _, each in self.sounds_like]
        return bool(self.player or self.voice) or max(odds, default=0.0) > CLEARLY * sum(odds)


@dataclass(frozen=True)
class Asked(Spoken):
    target: str | None = None
    rank: str | None = None
    suit: str | None = None
    # The table has repeated or corrected it, so it wasn't misheard.
    is_confirmed: bool = False
    kind: Literal["asked"] = "asked"


@dataclass(frozen=True)
class Answered(Spoken):
    has_any: bool
    count: int | None = None
    rank: str | None = None
    # Only "yes", "no" or a number, which people say for other reasons too.
    is_bare: bool = False
    kind: Literal["answered"] = "answered"


@dataclass(frozen=True)
class Fished(Spoken):
    """How the draw went."""

    is_lucky: bool
    kind: Literal["fished"] = "fished"


@dataclass(frozen=True)
class Laid(Spoken):
    rank: str | None = None
    # It was said to have gone down some time ago.
    late: bool = False
    seen: bool = False
    place: Place | None = None
    # Only the camera has told of it so far.
    is_unsaid: bool = False
    kind: Literal["laid"] = "laid"


@dataclass(frozen=True)
class NotLaid:
    """The table denies a book that nobody had called."""

    player: str
    rank: str | None
    kind: Literal["not_laid"] = "not_laid"


@dataclass(frozen=True)
class HandTold(Spoken):
    """A count of None means "some"."""

    count: int | None = None
    kind: Literal["hand_told"] = "hand_told"


@dataclass(frozen=True)
class TurnTold(Spoken):
    # It contradicts the referee, so it is no sign that the waiting ask was answered.
    overrules: bool = False
    kind: Literal["turn_told"] = "turn_told"


@dataclass(frozen=True)
class Paused:
    """A long silence, in which a move may have been made."""

    kind: Literal["paused"] = "paused"


@dataclass(frozen=True)
class Stated:
    """An event that is in every history, just as it is."""

    event: Event
    kind: Literal["stated"] = "stated"


Clue = Asked | Answered | Fished | Laid | NotLaid | HandTold | TurnTold | Paused | Stated
