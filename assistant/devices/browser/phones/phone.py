"""One phone that has joined. The server's thread writes what it sends, and the loop decides what it is for."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from assistant.devices.browser.bodies import Sent
from assistant.devices.browser.feed import Feed
from assistant.devices.browser.phones.rates import Allowance, Flow
from assistant.hearing.audio import Samples
from assistant.storage.phones_file import SavedPhone
from assistant.views.report import Json

Part = Literal["camera", "microphone", "speaker"]
State = Literal["off", "on", "refused", "stopped"]
# How many requests of each kind it may make a second, and how many at once.
LIMITS = {
    "events": (2, 8),
    "status": (5, 20),
    "choose": (1, 5),
    "press": (5, 10),
    "sound": (40, 80),
    "picture": (6, 12),
}
# And how many seconds of sound.
SOUND_LIMIT = (1.25, 5)


class Status(Sent):
    """A page sends it every second, and at once when it changes."""

    camera: State = "off"
    microphone: State = "off"
    speaker: State = "off"
    is_asleep: bool = False
    # The player has confirmed them since the page last saw a change in its sound devices.
    has_earphones: bool = False
    has_a_screen_reader: bool = False


class Wish(Sent):
    part: Literal["table", "seat", "none"]
    seat: Annotated[str, Field(max_length=200)] = ""


class SentSound(NamedTuple):
    samples: Samples
    rate: int
    # It is the last before a seat's button was let go.
    is_the_last: bool


class Phone:
    def __init__(self, saved: SavedPhone) -> None:
        self.saved, self.feed, self.status = saved, Feed(), Status()
        self.allowances = {kind: Allowance(*limit) for kind, limit in LIMITS.items()}
        self.sound_allowance, self.presence, self.has_been_here = Allowance(*SOUND_LIMIT), Flow(1), False
        self.wish: Wish | None = None
        # Its own part of its view, which no other phone is sent.
        self.own: Json = {}
        # Whatever is using it sets these, which the server's thread calls.
        self.on_sound: Callable[[SentSound], None] | None = None
        self.on_picture: Callable[[bytes], None] | None = None
        self.buttons: dict[str, Callable[[], None]] = {}

    def is_awake(self, now: float) -> bool:
        return self.presence.is_flowing(now) and not self.status.is_asleep

    def offers(self, part: Part, now: float) -> bool:
        return self.is_awake(now) and getattr(self.status, part) == "on"

    def release(self) -> None:
        self.on_sound, self.on_picture, self.buttons, self.own = None, None, {}, {}
