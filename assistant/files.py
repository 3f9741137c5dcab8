"""Finds the shipped data, and reads text files however an editor saved them."""

import codecs
import difflib
import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from assistant.errors import GofishError

_PACKAGE = Path(__file__).parent
# A wheel holds config/ and models/ inside the package; a checkout holds them beside it.
_DATA = _PACKAGE if (_PACKAGE / "config").is_dir() else _PACKAGE.parent
CONFIG = _DATA / "config"
MODELS = _DATA / "models"

MAX_TOML_BYTES = 256 * 1024
# What word processors and web pages put in place of plain quotes and spaces.
_TYPESET = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0", '"""\'\' ', "\u200b\ufeff\x1a")

_PLAINLY = {"bool_": "It should be true or false", "int_": "It should be a whole number"}

Model = TypeVar("Model", bound=BaseModel)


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


def wide_encoding(start: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec that text beginning with these bytes needs, if any."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def decode_text(data: bytes) -> str:
    if encoding := wide_encoding(data):
        text = data.decode(encoding, errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return re.sub(r"\r+\n?", "\n", text)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(data) > limit:
        raise GofishError(f"{path} is larger than {limit // 1024} KB, the most I read. Check that it's the right file.")
    return data


def unreadable(path: Path, error: OSError) -> GofishError:
    return GofishError(f"{path} can't be read: {(error.strerror or str(error)).lower()}. Check the name and folder.")


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(decode_text(read_bytes(path, MAX_TOML_BYTES)), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\u00a0", " "))
    except (ValueError, RecursionError):
        pass
    try:
        return tomllib.loads(text.translate(_TYPESET))
    except (ValueError, RecursionError) as error:
        raise GofishError(
            f"{path} isn't valid TOML: {error}. Write each line as key = value, "
            'with words in "quotes", and true or false in small letters.'
        ) from error


def checked(model: type[Model], values: dict[str, Any], path: Path) -> Model:
    """Builds a model from a file's values, or names the file, the key and the fix."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        key = str(problem["loc"][0]) if problem["loc"] else ""
        if problem["type"] == "extra_forbidden":
            close = difflib.get_close_matches(key.lower(), model.model_fields, n=1)
            fix = f"Did you mean {close[0]}?" if close else f"The options are {', '.join(model.model_fields)}."
            if isinstance(problem["input"], dict):
                fix = f"Remove the line [{key}], and put each option on a line of its own."
            raise GofishError(f"{path}: {key} isn't an option. {fix}") from error
        advice = problem["msg"].removeprefix("Value error, ").replace("Input should", "It should")
        advice = next((plain for kind, plain in _PLAINLY.items() if problem["type"].startswith(kind)), advice)
        subject = f"{key} can't be {problem['input']!r:.80}. " if key else ""
        raise GofishError(f"{path}: {subject}{advice.rstrip('.')}.") from error
