"""Finds the shipped data, reads files, and writes them so that nothing is lost or laid open."""

import io
import itertools
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import charset_normalizer

from assistant.errors import GofishError

_PACKAGE = Path(__file__).parent
# A wheel holds config/ and models/ inside the package; a checkout holds them beside it.
_DATA = _PACKAGE if (_PACKAGE / "config").is_dir() else _PACKAGE.parent
CONFIG = _DATA / "config"
MODELS = _DATA / "models"

NARROW_ENCODINGS = ["utf_8", "cp1252"]
WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def expanded(name: str | os.PathLike[str]) -> Path:
    """As in a shell, ~rules.toml is a plain name unless there is such a user. Path's own method would raise."""
    with suppress(ValueError):
        name = os.path.expanduser(name)  # noqa: PTH111
    return Path(name)


def given_path(name: str | os.PathLike[str]) -> Path:
    """A path from a user. It needn't exist, but asking whether it does won't raise."""
    path = expanded(name)
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()
    except (OSError, ValueError) as error:
        reason = (getattr(error, "strerror", None) or "no file can have that name").lower()
        raise GofishError(f"{path} can't be opened: {reason}. Check the name and folder.") from error
    return path


def encoding_of(data: bytes) -> str:
    """Of text that a person saved. Without a zero byte, a short line would pass for a Chinese word in UTF-16."""
    among = NARROW_ENCODINGS + WIDE_ENCODINGS if b"\0" in data else NARROW_ENCODINGS
    fits = charset_normalizer.from_bytes(data, cp_isolation=among, threshold=100, preemptive_behaviour=False)
    # Bytes are next to never good UTF-8 by chance, however odd the words look.
    return min((fit.encoding for fit in fits), key=lambda name: name != "utf_8" or b"\0" in data, default="utf_8")


def decode_text(data: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(data), "replace").read()


def opened(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from error


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(data) > limit:
        raise GofishError(f"{path} is larger than {limit // 1024} KB, the most I read. Check that it's the right file.")
    return data


def read_own_text(path: Path, limit: int) -> str:
    """A file that gofish wrote. Notepad may have put its mark at the start."""
    return read_bytes(path, limit).decode("utf-8-sig", "replace")


def unreadable(path: Path, error: OSError) -> GofishError:
    return GofishError(f"{path} can't be read: {(error.strerror or str(error)).lower()}. Check the name and folder.")


def write_whole(path: Path, data: bytes) -> None:
    """A kill at any moment leaves the old file or the new one. An old one keeps its mode, and a new one is private."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(".tmp", f"{path.stem}-", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        with suppress(FileNotFoundError):
            shutil.copymode(path, name)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    # Windows can't open a folder, and doesn't need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def keep_damaged_copy(path: Path) -> Path:
    """It never takes the place of an earlier copy."""
    data = path.read_bytes()
    names = (path.with_suffix(f".{number}.damaged" if number > 1 else ".damaged") for number in itertools.count(1))
    copy = next(each for each in names if not os.path.lexists(each) or (each.is_file() and each.read_bytes() == data))
    write_whole(copy, data)
    return copy
