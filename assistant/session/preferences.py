"""The settings that can be changed by voice. Each change takes effect at once, and is written to settings.toml."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from assistant.errors import GofishError
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Adjustment
from assistant.messages.steps import Detail
from assistant.storage.home import Settings, home
from assistant.storage.settings_file import Value, write_setting
from assistant.warning import warn

# It never goes silent by voice, since whoever relies on it couldn't then hear how to come back.
VOLUMES = (0.15, 0.25, 0.4, 0.65, 1.0, 1.5, 2.0)
SPEEDS = (80, 100, 120, 140, 165, 195, 230, 270, 330, 400)
USUAL_SPEED = 165
# "score" is no step of this scale, since "say less" must never leave a blind player without the turns.
DETAILS: tuple[Detail, ...] = ("brief", "usual", "moves", "full")


class Scale(NamedTuple):
    setting: str
    # The steps, in the direction of the change.
    steps: tuple[Value, ...]


CHANGES = {
    Adjustment.FASTER: Scale("words_per_minute", SPEEDS),
    Adjustment.SLOWER: Scale("words_per_minute", SPEEDS[::-1]),
    Adjustment.USUAL_SPEED: Scale("words_per_minute", (USUAL_SPEED,)),
    Adjustment.LOUDER: Scale("volume", VOLUMES),
    Adjustment.QUIETER: Scale("volume", VOLUMES[::-1]),
    Adjustment.SAY_MORE: Scale("detail", DETAILS),
    Adjustment.SAY_LESS: Scale("detail", DETAILS[::-1]),
    Adjustment.KEEP_SCORE: Scale("detail", ("score",)),
    Adjustment.BE_QUIET: Scale("detail", ("score",)),
    Adjustment.VOICE_ON: Scale("own_voice", (False, True)),
    Adjustment.VOICE_OFF: Scale("own_voice", (True, False)),
}
FROM_THE_SCORE_ALONE = {Adjustment.SAY_MORE: ("usual",), Adjustment.SAY_LESS: ("score",)}


class Preferences:
    def __init__(
        self, settings: Settings, followers: Sequence[Callable[[Settings], None]] = (), *, is_kept: bool = True
    ) -> None:
        self.settings, self.followers, self._is_kept = settings, list(followers), is_kept

    def use(self, setting: str, value: Value) -> None:
        """It isn't saved."""
        self.settings = self.settings.model_copy(update={setting: value})
        for follower in self.followers:
            follower(self.settings)

    def change(self, adjustment: Adjustment) -> list[Line]:
        setting, steps = CHANGES[adjustment]
        if self.settings.detail == "score":
            steps = FROM_THE_SCORE_ALONE.get(adjustment, steps)
        if (value := _next(steps, getattr(self.settings, setting))) is None:
            return [line(f"already_{adjustment.intent}")]
        self.use(setting, value)
        try:
            # It may have been meant for a child, so it doesn't outlast the evening.
            if self._is_kept and adjustment is not Adjustment.BE_QUIET:
                write_setting(setting, value)
        except (OSError, GofishError) as error:
            warn(f"That setting can't be saved in {home()} ({error}). It holds until gofish is closed.")
        return [line(f"now_{adjustment.intent}")]


def _next(steps: tuple[Value, ...], now: Value) -> Value | None:
    """A number in the file may lie between two steps."""
    if now in steps:
        return next(iter(steps[steps.index(now) + 1 :]), None)
    if len(steps) == 1:
        return steps[0]
    rising = float(steps[0]) < float(steps[-1])
    return next((each for each in steps if (float(each) > float(now)) is rising), None)
