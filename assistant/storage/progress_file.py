"""Keeps each learner's progress in one file. Trouble with it is said once, and never stops a lesson or a game."""

import os
from pathlib import Path

from assistant.activities.teaching.practice.game import can_be_played
from assistant.activities.teaching.progress import VERSION, Learners
from assistant.errors import GofishError
from assistant.files import keep_damaged_copy, read_own_text, write_whole
from assistant.language.names import is_usable
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Player
from assistant.storage.home import home
from assistant.storage.saved_format import Stamp
from assistant.warning import warn

MAX_PROGRESS_BYTES = 4 * 1024 * 1024


class _ProgressStamp(Stamp):
    format: str = ""  # type: ignore[assignment]
    version: int = VERSION


class ProgressFile:
    def __init__(self) -> None:
        self._path, self._is_failing = home() / "progress.json", False
        try:
            self.learners = _read(self._path)
        except GofishError as error:
            warn(f"{error} Until then, it is left as it is, and no progress is kept.")
            self.learners, self._is_failing = Learners(), True
        self._saved = self.learners.model_copy(deep=True)

    def save(self) -> list[Line]:
        """Only what has changed here is written, in case a brother or sister has a lesson going in another window."""
        if self.learners == self._saved:
            return []
        was_failing = self._is_failing
        try:
            merged = _read(self._path)
            for progress in self.learners.players:
                if progress != self._saved.find(player := Player(progress.name)):
                    old = merged.find(player)
                    merged.players = [*(each for each in merged.players if each is not old), progress]
            merged.latest = self.learners.latest or merged.latest
            write_whole(self._path, merged.model_dump_json().encode())
            self._saved, self._is_failing = self.learners.model_copy(deep=True), False
        except (OSError, GofishError) as error:
            self._is_failing = True
            if not was_failing:
                fix = "Free some space, or set GOFISH_HOME to a folder that can be written to."
                warn(
                    f"Progress can't be saved in {self._path}: {getattr(error, 'strerror', error)}. {fix}", aloud=False
                )
        return [line("progress_not_saving")] if self._is_failing and not was_failing else []


def _read(path: Path) -> Learners:
    if not os.path.isfile(path):  # noqa: PTH113
        return Learners()
    text = read_own_text(path, MAX_PROGRESS_BYTES)
    try:
        if _ProgressStamp.model_validate_json(text).version > VERSION:
            raise GofishError(f"{path} was saved by a newer gofish. Upgrade gofish to open it.")
        learners = Learners.model_validate_json(text)
        if not all(is_usable(name) for name in (*(each.name for each in learners.players), learners.latest or "x")):
            raise ValueError("A name can't be said.")
    except ValueError:
        try:
            copy = keep_damaged_copy(path)
            write_whole(path, Learners().model_dump_json().encode())
        except OSError as error:
            raise GofishError(f"{path} is damaged, and can't be copied: {error.strerror}. Free some space.") from error
        warn(f"{path} is damaged, so progress starts afresh. It has been kept as {copy}.")
        return Learners()
    for progress in learners.players:
        progress.keep_unfinished([each for each in progress.unfinished if can_be_played(each)])
    return learners
