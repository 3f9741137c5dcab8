"""Pausing and stopping, which work the same way in a game, in practice and while sitting down."""

from enum import Enum, auto
from typing import NamedTuple

from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Control, No, Okay, Scrap, Yes
from assistant.messages.observations import Expects, Reading


class DoesNotFit(Exception):
    """This reading makes no sense at this point."""


class Mode(Enum):
    PLAYING = auto()
    PAUSED = auto()
    CONFIRMING_STOP = auto()
    STOPPED = auto()
    FINISHED = auto()
    # Finished, with another game to follow.
    GOING_AGAIN = auto()

    @property
    def expects(self) -> Expects | None:
        """None if that is up to whatever is being played."""
        return None if self is Mode.PLAYING else "yes_no" if self is Mode.CONFIRMING_STOP else "nothing"

    @property
    def has_ended(self) -> bool:
        return self in (Mode.STOPPED, Mode.FINISHED, Mode.GOING_AGAIN)

    @property
    def announcement(self) -> Line:
        keys = {Mode.PLAYING: "carrying_on", Mode.PAUSED: "paused", Mode.CONFIRMING_STOP: "confirm_stop"}
        return line(keys.get(self, "goodbye"))


class Interruption(NamedTuple):
    mode: Mode
    understood: Meaning


def interruption(mode: Mode, reading: Reading) -> Interruption | None:
    """None for ordinary talk, which also gets out of "Stop the game?". Raises DoesNotFit for what is ignored."""
    match mode, said := reading.first:
        case Mode.CONFIRMING_STOP, Yes(goes_on=True):
            return Interruption(mode, Scrap.CHATTER)
        case Mode.CONFIRMING_STOP, Yes() | Okay() | Control.STOP if reading.is_sure and not reading.meanings[1:]:
            return Interruption(Mode.STOPPED, Yes())
        case Mode.PAUSED, Control.CARRY_ON | Control.PLAY_AGAIN:
            return Interruption(Mode.PLAYING, said)
        case Mode.CONFIRMING_STOP, Control.CARRY_ON | No() | Control.NEVER_MIND | Control.UNDO | Control.WRONG:
            return Interruption(Mode.PLAYING, said)
        case Mode.PLAYING | Mode.CONFIRMING_STOP, Control.PAUSE if reading.is_sure:
            return Interruption(Mode.PAUSED, said)
        # It is confirmed anyway, so even a doubtful one may as well be.
        case Mode.PLAYING, Control.STOP:
            return Interruption(Mode.CONFIRMING_STOP, said)
    if mode.expects == "nothing" or (mode is Mode.CONFIRMING_STOP and isinstance(said, Yes)):
        raise DoesNotFit
    return None
