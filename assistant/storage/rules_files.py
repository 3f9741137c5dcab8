"""Loads the presets, and a family's own rules file."""

from functools import cache

from assistant.errors import GofishError
from assistant.files import CONFIG, given_path
from assistant.game.rules import Rules
from assistant.toml_files import checked, read_toml


@cache
def presets() -> dict[str, Rules]:
    return {path.stem: checked(Rules, read_toml(path), path) for path in sorted((CONFIG / "rules").glob("*.toml"))}


def load_rules(name_or_file: str, player_count: int) -> Rules:
    """A file holds only what differs from its `preset`, which is classic unless it says otherwise."""
    if preset := presets().get(name_or_file.strip().lower()):
        return preset
    path, known = given_path(name_or_file), ", ".join(presets())
    if not path.suffix and len(path.parts) <= 1 and not path.is_file():
        raise GofishError(f"There is no preset called {name_or_file!r}. Use one of {known}, or a rules file.")
    values = read_toml(path)
    if not values:
        raise GofishError(f"{path} has no rules in it. Add a line such as hand_size = 5, or use one of {known}.")
    base = values.pop("preset", "classic")
    if not isinstance(base, str) or base.strip().lower() not in presets():
        raise GofishError(f"{path}: preset can't be {base!r}. Use one of {known}.")
    rules = checked(Rules, presets()[base.strip().lower()].model_dump() | values, path)
    try:
        rules.check_deal(player_count)
    except GofishError as error:
        raise GofishError(f"{path}: {error}") from error
    return rules
