"""Keeps each game in a file that only grows, so that a kill at any moment loses nothing that was announced."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from assistant.activities.setup.plan import EarlierGame
from assistant.activities.setup.seating import Table
from assistant.errors import GofishError
from assistant.files import keep_damaged_copy, read_own_text, write_whole
from assistant.game.log import Log
from assistant.referee.position import Position
from assistant.referee.referee import Referee
from assistant.storage.home import games_folder
from assistant.storage.saved_format import VERSION, Change, Header, Options, SavedHistory, Stamp
from assistant.storage.saved_version_1 import OldChange

MAX_SAVE_BYTES = 16 * 1024 * 1024


class GameFile:
    """`save` raises OSError if it can't, and catches up on everything the next time that it can."""

    def __init__(self, path: Path, header: Header) -> None:
        self.path = path
        self.header = header
        self._saved: Position | None = None
        # The file's size after the last write. Any other size means a torn line or a lost file, and a rewrite.
        self._size: int | None = None

    @classmethod
    def new(cls, referee: Referee, table: Table, options: Options, *, turned_one_down: bool = False) -> "GameFile":
        now, dealt = datetime.now().astimezone(), referee.position.timeline[0].log.state
        header = Header(
            format="gofish",
            version=VERSION,
            started=now.isoformat(timespec="seconds"),
            rules=dealt.rules,
            table=table,
            first=dealt.possible_turns[0],
            options=options.without_passwords(),
            turned_one_down=turned_one_down,
        )
        return cls(games_folder() / f"{now:%Y-%m-%d-%H%M%S-%f}.jsonl", header)

    def save(self, referee: Referee) -> None:
        position, saved = referee.position, self._saved
        if saved and (saved.account, saved.talk, saved.earlier, saved.mode) == (
            position.account,
            position.talk,
            position.earlier,
            position.mode,
        ):
            return
        if saved and self._size is not None and self.path.is_file() and self.path.stat().st_size == self._size:
            history = SavedHistory.between(saved.log, position.log)
            _append(self.path, Change.between(saved, position, position.mode, history).as_line())
        else:
            write_whole(self.path, _whole(self.header, position))
        self._size, self._saved = self.path.stat().st_size, position


def _whole(header: Header, last: Position) -> bytes:
    """One line for each position, so that damage to a line costs only the moves from there on."""
    history = SavedHistory.between(last.log.first(0), last.log)
    changes = (
        Change.between(each.earlier, each, last.mode, history if each is last else None) for each in last.timeline
    )
    first_line = header.model_copy(update={"version": VERSION}).model_dump_json().encode() + b"\n"
    return b"".join([first_line, *(change.as_line() for change in changes)])


def _append(path: Path, data: bytes) -> None:
    with path.open("ab") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@dataclass(frozen=True)
class SavedGame:
    file: GameFile
    referee: Referee
    # The likeliest history as it was saved. The referee has to think the whole game through to find its own.
    log: Log
    warnings: tuple[str, ...] = ()
    # The finished game before one that has no move yet.
    before: "SavedGame | None" = None

    @property
    def has_a_result(self) -> bool:
        return self.referee.position.talk.is_settled and self.log.state.over

    @property
    def with_its_table(self) -> EarlierGame:
        return EarlierGame(self.referee, self.file.header.table)

    def to_share(self) -> bytes:
        """A save from the first release may hold the camera's password."""
        header = self.file.header
        shared = header.model_copy(update={"options": header.options.without_passwords()})
        return _whole(shared, self.referee.position)


class DamagedSave(GofishError):
    pass


def read_game(path: Path, *, will_go_on: bool = True) -> SavedGame:
    # Opening a pipe would wait for ever.
    if not os.path.isfile(path):  # noqa: PTH113
        raise DamagedSave(f"{path} isn't a file that I can open, so it is left as it is.")
    try:
        text = read_own_text(path, MAX_SAVE_BYTES)
    except GofishError as error:
        raise DamagedSave(str(error)) from error
    try:
        first, *rest = [line for line in text.split("\n") if line.strip()]
        if Stamp.model_validate_json(first).version > VERSION:
            raise GofishError(f"{path} was saved by a newer gofish. Upgrade gofish to open it.")
        header = Header.model_validate_json(first)
        dealt = header.dealt()
    except ValueError as error:
        raise DamagedSave(f"{path} is damaged at its first line, so it is left as it is.") from error
    position, log, has_a_history = dealt, dealt.log, True
    warnings = []
    for number, line in enumerate(rest, start=2):
        try:
            is_old = header.version == 1
            change = OldChange.model_validate_json(line).migrated() if is_old else Change.model_validate_json(line)
            changed = change.applied_to(position, dealt)
            if is_old:
                # Anything that can't be folded must show now.
                changed.state  # noqa: B018
            log = change.history.applied_to(log) if change.history else log
            position, has_a_history = changed, change.history is not None
        except (ValueError, IndexError) as error:
            # A torn last line was never announced. Anything else may have been, so the file is kept as it is.
            if number > len(rest) and not text.endswith("\n") and _is_cut_short(error):
                break
            if not will_go_on:
                warnings.append(f"{path} is damaged at line {number}, so it is read only that far.")
            else:
                warnings.append(f"{path} is damaged at line {number}, so play goes on from there.{_copied(path)}")
            break
    return SavedGame(GameFile(path, header), Referee(position), log if has_a_history else position.log, tuple(warnings))


def _copied(path: Path) -> str:
    with suppress(OSError):
        return f" A copy is in {keep_damaged_copy(path)}."
    return ""


def _is_cut_short(error: Exception) -> bool:
    """Whether the line was good JSON as far as it went. Zeros aren't, and may have wiped out many lines."""
    return isinstance(error, ValidationError) and error.errors()[0]["msg"].startswith("Invalid JSON: EOF")
