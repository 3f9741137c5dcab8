"""Prints the devices, and asks which to use."""

import json
from collections.abc import Callable

from assistant.devices.terminal.console import typed_answer
from assistant.errors import GofishError
from assistant.language.text import printable
from assistant.session.chosen_devices import SETTINGS, keep, names_for


def list_devices(*, as_json: bool) -> None:
    found = {setting: names_for(setting) for setting in SETTINGS}
    if as_json:
        print(json.dumps(found))
        return
    for setting, names in found.items():
        print(printable(f"{setting.capitalize()}s: {'; '.join(names) or 'none'}."))


def ask(setting: str, tell: Callable[[str], None]) -> bool:
    """Whether a choice was made."""
    if not (names := names_for(setting)):
        return False
    listed = " ".join(f"{number}: {name}." for number, name in enumerate(names, start=1))
    tell(f"Which {setting}? {listed} Type a number or part of a name, or just press Enter to leave it.")
    while answer := typed_answer():
        try:
            keep(setting, dict(zip(map(str, range(1, len(names) + 1)), names, strict=True)).get(answer, answer))
            return True
        except GofishError as error:
            tell(str(error))
    return False
