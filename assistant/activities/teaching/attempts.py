"""One player's try at one step: how much help it has needed, and what that says about the help to give next time."""

from dataclasses import dataclass
from typing import Literal

from assistant.activities.teaching.progress import FADED, Progress
from assistant.referee.questions.question import Skill

Rung = Literal["nudge", "words", "rest"]
_LADDER: tuple[Rung, ...] = ("nudge", "words", "words", "rest")
# The wait before a nudge grows as a step is learnt, since a child who knows it is only thinking.
NEW_SECONDS, KNOWN_SECONDS, BETWEEN_RUNGS_SECONDS = 7.0, 16.0, 10.0


@dataclass
class Attempt:
    # None for someone who isn't learning, and for what isn't a step of the game.
    progress: Progress | None = None
    skill: Skill | None = None
    silences: int = 0
    was_helped: bool = False
    _has_struggled: bool = False

    @property
    def level(self) -> int:
        return self.progress.level_of(self.skill) if self.progress and self.skill else FADED

    @property
    def is_resting(self) -> bool:
        return self.silences >= len(_LADDER)

    @property
    def patience_seconds(self) -> float | None:
        if self.silences:
            return None if self.is_resting else BETWEEN_RUNGS_SECONDS
        return NEW_SECONDS + (KNOWN_SECONDS - NEW_SECONDS) * min(self.level, FADED) / FADED

    def silence(self) -> Rung | None:
        if self.is_resting:
            return None
        rung, self.was_helped = _LADDER[self.silences], True
        self.silences += 1
        if rung == "words":
            self.struggle()
        return rung

    def struggle(self) -> None:
        """It counts once, however long it goes on."""
        if self.progress and self.skill and not self._has_struggled:
            self.progress.struggled_with(self.skill)
        self.was_helped = self._has_struggled = True

    def finish(self) -> None:
        if self.progress and self.skill and not self.was_helped:
            self.progress.did_alone(self.skill)
