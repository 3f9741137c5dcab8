"""Reads a TOML file however an editor saved it, and names whatever is wrong in it."""

import difflib
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from assistant.errors import GofishError
from assistant.files import decode_text, read_bytes
from assistant.passwords import without_passwords

MAX_TOML_BYTES = 256 * 1024
# The time and memory that a key takes grow with the square of its dots.
MAX_DOTS_IN_A_LINE = 200
# What word processors and web pages put in place of plain spaces and quotes.
_ODD_SPACES = str.maketrans("\u00a0", " ", "\u200b\ufeff\x1a")
_CURLY_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
_PLAINLY = {"bool_": "It should be true or false", "int_": "It should be a whole number"}

Model = TypeVar("Model", bound=BaseModel)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(toml_text(path), path)


def toml_text(path: Path) -> str:
    """An example that is copied from a page may bring its fences with it."""
    lines = decode_text(read_bytes(path, MAX_TOML_BYTES)).translate(_ODD_SPACES).split("\n")
    return "\n".join("" if line.startswith("```") else line for line in lines)


def with_plain_quotes(text: str) -> str:
    return text.translate(_CURLY_QUOTES)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), start=1):
        if line.count(".") > MAX_DOTS_IN_A_LINE and not line.lstrip().startswith("#"):
            problem = f"line {number} has over {MAX_DOTS_IN_A_LINE} full stops, the most I read"
            raise GofishError(f"{path}: {problem}. Check that it's the right file.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass
    try:
        return tomllib.loads(with_plain_quotes(text))
    except (ValueError, RecursionError) as error:
        raise GofishError(
            f"{path} isn't valid TOML: {error}. Write each line as key = value, "
            'with words in "quotes", and true or false in small letters.'
        ) from error


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower().strip(" .")


def checked(model: type[Model], values: dict[str, Any], path: Path) -> Model:
    """Builds a model from a file's values, or names the file, the key and the fix."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        key = str(problem["loc"][0]) if problem["loc"] else ""
        if problem["type"] == "literal_error" and isinstance(word := values.get(key), str) and word != _plain(word):
            return checked(model, values | {key: _plain(word)}, path)
        if problem["type"] == "extra_forbidden":
            close = difflib.get_close_matches(key.lower(), model.model_fields, n=1)
            fix = f"Did you mean {close[0]}?" if close else f"The options are {', '.join(model.model_fields)}."
            if isinstance(problem["input"], dict):
                fix = f"Remove the line [{key}], and put each option on a line of its own."
            raise GofishError(f"{path}: {key} isn't an option. {fix}") from error
        advice = problem["msg"].removeprefix("Value error, ").replace("Input should", "It should")
        advice = next((plain for kind, plain in _PLAINLY.items() if problem["type"].startswith(kind)), advice)
        subject = f"{key} can't be {without_passwords(repr(problem['input'])):.80}. " if key else ""
        raise GofishError(f"{path}: {subject}{advice.rstrip('.')}.") from error
