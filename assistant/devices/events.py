"""What comes in from a device."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.game.sightings import Glimpse, Sighting
from assistant.hearing.audio import Clip, Samples
from assistant.messages.choices import Choice
from assistant.messages.observations import Utterance
from assistant.messages.steps import Circumstances

if TYPE_CHECKING:
    from assistant.seeing.eyes import Glance

# The source of a press on the board.
BOARD = "board"


class News(StrEnum):
    """A --record folder holds these values, so they never change."""

    MICROPHONE_LOST = auto()
    MICROPHONE_BACK = auto()
    MICROPHONE_SILENT = auto()
    MICROPHONE_UNPLUGGED = auto()
    SPEAKER_LOST = auto()
    SPEAKER_BACK = auto()
    SPEAKER_UNPLUGGED = auto()
    CAMERA_LOST = auto()
    CAMERA_DARK = auto()
    CAMERA_COVERED = auto()
    CAMERA_BACK = auto()
    HELD_CAMERA_LOST = auto()
    AWAKE = auto()
    KEYS = auto()
    PRESS_TO_TALK = auto()
    CALL_ME = auto()
    LISTENING = auto()
    PHONE_AT_THE_TABLE = auto()
    PHONE_LOST = auto()
    PHONE_BACK = auto()
    PHONE_CAMERA_REFUSED = auto()
    PHONE_CAMERA_STOPPED = auto()
    PHONE_MICROPHONE_REFUSED = auto()
    PHONE_MICROPHONE_STOPPED = auto()
    PHONE_SPEAKER_STOPPED = auto()
    PHONES_LOCKED_OUT = auto()


@dataclass(frozen=True)
class Event:
    # The name of the device that it came from.
    source: str
    # None for now.
    seconds: float | None = field(default=None, kw_only=True)
    # The player whose own device it came from.
    seat: str | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Typed(Event):
    text: str
    # Where the files that it names may be.
    folder: Path = Path()


@dataclass(frozen=True)
class Heard(Event):
    clip: Clip
    utterance: Utterance
    # When the referee last stopped speaking. None for whatever the loop has seen.
    question_ended_seconds: float | None = None


@dataclass(frozen=True)
class Played(Event):
    """A recording of one utterance."""

    samples: Samples
    speaker: str | None = None


@dataclass(frozen=True)
class KeyPressed(Event):
    """A shortcut; up, down, left, right, enter or escape; or "other", which only stops the voice."""

    key: str


@dataclass(frozen=True)
class Chosen(Event):
    # None if the game has moved on by the time that it is asked, as it has for the second half of a double click.
    choice: Callable[[], Choice | None]


@dataclass(frozen=True)
class Sighted(Event):
    sightings: Sequence[Sighting]


@dataclass(frozen=True)
class Glimpsed(Event):
    glimpse: Glimpse


@dataclass(frozen=True)
class Glanced(Event):
    """What a camera was asked to look out for, beside the books."""

    glance: "Glance"


@dataclass(frozen=True)
class Told(Event):
    news: News


@dataclass(frozen=True)
class Lull(Event):
    # In a recording, what comes of it is shown with whatever ends it.
    is_over: bool = False


@dataclass(frozen=True)
class Changed(Event):
    """A replay has no phones, so it is told what difference they made."""

    circumstances: Circumstances


class SpokenOver(Event):
    """The reply was stopped before most of it was out."""


class ReplyDue(Event):
    """A replay says when each reply was given, since what was overtaken is worded differently."""


Deliver = Callable[[Event], None]
