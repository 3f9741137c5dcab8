"""The family's own settings.toml: read as far as it makes sense, and changed a line at a time."""

import json
import os
import re
import tomllib
from contextlib import suppress
from typing import Any

from assistant.app.display import warn
from assistant.app.home import Settings, default_settings, home, write_whole
from assistant.errors import GofishError
from assistant.files import MAX_TOML_BYTES, checked, decode_text, parse_toml, read_bytes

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
        text = decode_text(read_bytes(path, MAX_TOML_BYTES)) if os.path.isfile(path) else ""  # noqa: PTH113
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
    """Only its own line is touched, so that the family's comments and other lines stay as they are."""
    path, new = home() / "settings.toml", f"{setting} = {json.dumps(value, ensure_ascii=False)}"
    text = decode_text(read_bytes(path, MAX_TOML_BYTES)) if path.is_file() else ""
    top, mark, tables = re.split(r"(?m)(^[ \t]*\[|\Z)", text, maxsplit=1)
    old_line = rf"""(?m)^[ \t]*["']?{setting}["']?[ \t]*=(?:"[^"\n]*"|'[^'\n]*'|[^#\n])*?(?=[ \t]*(#|$))"""
    top, count = re.subn(old_line, lambda _: new, top)
    changed = (top if count else f"{new}\n{top}") + mark + tables
    if _is_toml(text) and not _is_toml(changed):
        raise GofishError(f"its line for {setting} is written in a way that I can't change")
    write_whole(path.resolve(), changed.encode())


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return False
    return True
