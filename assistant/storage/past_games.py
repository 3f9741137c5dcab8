"""Finds a saved game: by its number, to be resumed, or to be offered to the table that left it."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from assistant.errors import GofishError
from assistant.language.text import words
from assistant.referee.interruptions import Mode
from assistant.storage.home import games_folder
from assistant.storage.saved_format import Header
from assistant.storage.saves import DamagedSave, SavedGame, read_game

NO_GAMES = "No games have been played yet. Start one with: gofish"
MAX_HEADER_BYTES = 64 * 1024


def numbered_paths(folder: Path | None = None) -> list[Path]:
    """Oldest first, so that a game keeps its number."""
    try:
        return sorted((folder or games_folder()).glob("*.jsonl"))
    except OSError:
        return []


def number_of(which: str, paths: list[Path]) -> int:
    if not paths:
        raise GofishError(NO_GAMES)
    if (number := {str(number): number for number in range(1, len(paths) + 1)}.get(which.strip())) is None:
        raise GofishError(f"There is no game {which[:20]!r}. Use a number from 1 to {len(paths)}: see gofish history.")
    return number


def numbered(which: str) -> SavedGame:
    paths = numbered_paths()
    return read_game(paths[number_of(which, paths) - 1])


def to_resume() -> SavedGame:
    """The last unfinished game that has a move. Failing that, one that was only dealt, or the one that just ended."""
    passed_over: list[str] = []
    only_dealt = ended = None
    for path in _newest_first():
        if ended and _ends_finished(path):
            continue
        try:
            game = read_game(path)
        except DamagedSave as damage:
            passed_over.append(str(damage))
            continue
        if game.referee.mode is Mode.FINISHED:
            ended = ended or game
        elif game.log.length:
            return replace(game, warnings=(*passed_over, *game.warnings))
        elif not ended:
            only_dealt = only_dealt or game
    if (last := only_dealt or ended) is None:
        raise GofishError(" ".join([*passed_over[:1], "There is no unfinished game to resume. Start one with: gofish"]))
    return replace(last, warnings=(*passed_over, *last.warnings), before=ended if only_dealt else None)


def left_by(names: Iterable[str], folder: Path | None = None) -> SavedGame | None:
    """These players' last unfinished game, unless they have turned it down and played another."""
    for path in _newest_first(folder):
        with suppress(GofishError, ValueError, OSError):
            header = _header_of(path)
            if set(map(words, header.table.names)) != set(map(words, names)):
                continue
            game = None if _ends_finished(path) else read_game(path)
            has_moves = game is None or game.log.length > 0
            if game and has_moves and not game.has_a_result:
                return game
            if has_moves and header.turned_one_down:
                break
    return None


def _header_of(path: Path) -> Header:
    if not path.is_file():
        raise ValueError
    with path.open("rb") as file:
        return Header.model_validate_json(file.readline(MAX_HEADER_BYTES).decode("utf-8-sig"))


def _newest_first(folder: Path | None = None) -> list[Path]:
    return sorted(numbered_paths(folder), key=_changed_at)[::-1]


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
