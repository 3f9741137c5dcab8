"""The family's own settings.toml: read as far as it makes sense, and changed a line at a time."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from assistant.errors import GofishError
from assistant.files import write_whole
from assistant.storage.home import Settings, default_settings, home
from assistant.toml_files import checked, parse_toml, toml_text, with_plain_quotes
from assistant.warning import warn

Value = int | float | str | bool
MOST_PROBLEMS_TOLD = 3
_told: set[str] = set()


def usable_settings() -> Settings:
    """A wrong line is mentioned once, and costs only its own setting."""
    settings, problems = settings_and_problems()
    for problem in problems[:MOST_PROBLEMS_TOLD]:
        if problem not in _told:
            _told.add(problem)
            warn(f"{problem} Until then, I'll do without it.")
    return settings


def settings_and_problems() -> tuple[Settings, list[str]]:
    path, settings, problems, text = home() / "settings.toml", default_settings(), [], ""
    try:
        text = _text_of(path)
        values = parse_toml(text, path)
    except GofishError as error:
        values, problems = _line_by_line(text), [str(error)]
    for key, value in values.items():
        try:
            settings = checked(Settings, settings.model_dump() | {key: value}, path)
        except GofishError as error:
            problems.append(str(error) + " If a newer gofish wrote it, upgrade." * ("The options are" in str(error)))
    return settings, problems


def _line_by_line(text: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    heading = ""
    for each in text.splitlines():
        heading = each if each.lstrip().startswith("[") else heading
        with suppress(GofishError):
            for key, value in parse_toml(f"{heading}\n{each}", home()).items():
                is_a_table = isinstance(value, dict) and isinstance(values.get(key), dict)
                values[key] = values[key] | value if is_a_table else value
    return values


def write_setting(setting: str, value: Value) -> None:
    """The family's comments and other lines stay as they are, even those that are wrong."""
    path = home() / "settings.toml"
    text = _text_of(path)
    for whole in (text, with_plain_quotes(text)):
        with suppress(TOMLKitError):
            document = tomlkit.parse(whole)
            document[setting] = value
            write_whole(path, document.as_string().encode())
            return
    others = (each for each in text.splitlines(keepends=True) if setting not in _line_by_line(each))
    write_whole(path, "".join([tomlkit.dumps({setting: value}), *others]).encode())


def _text_of(path: Path) -> str:
    return toml_text(path) if os.path.isfile(path) else ""  # noqa: PTH113
