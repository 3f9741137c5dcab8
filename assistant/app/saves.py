"""Keeps each game in a file that only grows, so that a kill at any moment loses nothing that was announced."""

import math
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from assistant.app.home import home
from assistant.app.saved_format import VERSION, Change, Header, Options, Stamp
from assistant.errors import GofishError
from assistant.files import decode_text, read_bytes
from assistant.referee.position import Mode, Position
from assistant.referee.referee import Referee
from assistant.referee.setup.seating import Table

MAX_SAVE_BYTES = 16 * 1024 * 1024
_NOT_ASCII = bytes(range(128, 256))


def games_folder() -> Path:
    return home() / "games"


class GameFile:
    """`save` raises OSError if it can't, and catches up on everything the next time that it can."""

    def __init__(self, path: Path, header: Header) -> None:
        self.path = path
        self.header = header
        self._timeline: list[Position] = []
        self._mode: Mode | None = None
        # The file's size after the last write. Any other size means a torn line or a lost file, and a rewrite.
        self._size: int | None = None

    @classmethod
    def new(cls, referee: Referee, table: Table, options: Options) -> "GameFile":
        now, dealt = datetime.now().astimezone(), referee.timeline[0].log.state
        header = Header(
            format="gofish",
            version=VERSION,
            started=now.isoformat(timespec="seconds"),
            rules=dealt.rules,
            table=table,
            first=dealt.possible_turns[0],
            options=options,
        )
        return cls(games_folder() / f"{now:%Y-%m-%d-%H%M%S-%f}.jsonl", header)

    def save(self, referee: Referee) -> None:
        change = Change.between(self._timeline, referee.timeline, referee.mode)
        if change.keep == len(self._timeline) and not change.add and referee.mode == self._mode:
            return
        if self._size is not None and self.path.is_file() and self.path.stat().st_size == self._size:
            _write(self.path, "ab", change.as_line())
        else:
            self._rewrite(referee)
        self._size = self.path.stat().st_size
        self._timeline, self._mode = list(referee.timeline), referee.mode

    def _rewrite(self, referee: Referee) -> None:
        """One line for each position, so that damage to a line costs only the moves from there on."""
        timeline = referee.timeline
        changes = (Change.between(timeline[:n], timeline[: n + 1], referee.mode) for n in range(len(timeline)))
        lines = [self.header.model_dump_json().encode() + b"\n", *(change.as_line() for change in changes)]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(".tmp")
        try:
            _write(draft, "wb", b"".join(lines))
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        # Windows can't open a folder, and doesn't need to.
        with suppress(OSError):
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _write(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@dataclass(frozen=True)
class SavedGame:
    file: GameFile
    referee: Referee
    warnings: tuple[str, ...] = ()


def last_unfinished() -> SavedGame:
    try:
        newest_first = sorted(games_folder().glob("*.jsonl"), key=lambda path: (_changed_at(path), path))[::-1]
    except OSError:
        newest_first = []
    passed_over: list[str] = []
    for path in (each for each in newest_first if not _ends_finished(each)):
        try:
            game = read_game(path)
        except DamagedSave as damage:
            passed_over.append(str(damage))
            continue
        if game.referee.mode != "finished":
            return SavedGame(game.file, game.referee, (*passed_over, *game.warnings))
    raise GofishError(" ".join([*passed_over[:1], "There is no unfinished game to resume. Start one with: gofish"]))


def _changed_at(path: Path) -> float:
    """One that can't be dated may be the newest, so it comes first and is mentioned."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return math.inf


def _ends_finished(path: Path) -> bool:
    """So that years of finished games needn't all be played through."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - 32))
                return file.read().endswith(b'"mode":"finished"}\n')
    return False


class DamagedSave(GofishError):
    pass


def read_game(path: Path, *, will_go_on: bool = True) -> SavedGame:
    # Opening a pipe would wait for ever.
    if not os.path.isfile(path):  # noqa: PTH113
        raise DamagedSave(f"{path} isn't a file that I can open, so it is left as it is.")
    try:
        # A line torn inside an accented letter would make the whole file seem not to be UTF-8.
        text = decode_text(read_bytes(path, MAX_SAVE_BYTES).rstrip(_NOT_ASCII))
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
    timeline: list[Position] = [dealt]
    mode: Mode = "playing"
    warnings = []
    for number, line in enumerate(rest, start=2):
        try:
            change = Change.model_validate_json(line)
            timeline, mode = change.applied_to(timeline, dealt), change.mode
        except (ValueError, IndexError) as error:
            # A torn last line was never announced. Anything else may have been, so the file is kept as it is.
            if number > len(rest) and not text.endswith("\n") and _is_cut_short(error):
                break
            if not will_go_on:
                warnings.append(f"{path} is damaged at line {number}, so it is read only that far.")
            else:
                copy = path.with_suffix(".damaged")
                with suppress(OSError):
                    shutil.copyfile(path, copy)
                warnings.append(f"{path} is damaged at line {number}, so play goes on from there. A copy is in {copy}.")
            break
    return SavedGame(GameFile(path, header), Referee(timeline, mode), tuple(warnings))


def _is_cut_short(error: Exception) -> bool:
    """Whether the line was good JSON as far as it went. Zeros aren't, and may have wiped out many lines."""
    return isinstance(error, ValidationError) and error.errors()[0]["msg"].startswith("Invalid JSON: EOF")
