"""Where gofish keeps things, and the settings and table that it keeps there."""

import os
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, field_validator

from assistant.activities.setup.seating import Table
from assistant.errors import GofishError
from assistant.files import CONFIG, expanded, given_path, read_own_text, write_whole
from assistant.game.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from assistant.hearing.engines import EngineName
from assistant.language.names import MAX_NAME_LENGTH, is_usable, shared_name
from assistant.messages.steps import Detail
from assistant.toml_files import checked, read_toml

MAX_TABLE_BYTES = 64 * 1024
NO_CAMERA = "none"
Listen = Literal["always", "name", "key"]

_TABLE = TypeAdapter(Table)


class Settings(BaseModel):
    """config/settings.toml has the defaults, and says what each is for."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    engine: EngineName
    microphone: str
    speaker: str
    voice: str
    words_per_minute: Annotated[int, Field(ge=80, le=400)]
    volume: Annotated[float, Field(ge=0, le=2)]
    synthesiser: Literal["system", "piper"] = "system"
    say_as: dict[str, str] = {}
    listen: Listen = "always"
    wait_seconds: Annotated[float, Field(ge=0.6, le=10)] = 1.5
    talk_over: bool = True
    detail: Detail = "usual"
    own_voice: bool = True
    plain: bool = False
    camera: str = ""

    @field_validator("say_as", mode="before")
    @classmethod
    def _holds_only_names(cls, given: object) -> object:
        example = 'say_as = { Siobhan = "Shivawn" }'
        if isinstance(given, dict) and (misplaced := given.keys() & cls.model_fields.keys()):
            raise ValueError(f"Move the line for {min(misplaced)} above [say_as]")
        pairs = given.items() if isinstance(given, dict) else [(None, None)]
        if not all(isinstance(text, str) and is_usable(text) for pair in pairs for text in pair):
            raise ValueError(f"Give each name a spelling of up to {MAX_NAME_LENGTH} characters, like this: {example}")
        return given


def home() -> Path:
    return expanded(os.environ.get("GOFISH_HOME") or platformdirs.user_data_dir("gofish", appauthor=False))


def check_home() -> None:
    """A folder that can't be opened would seem to hold no settings and no games."""
    for folder in (home(), games_folder()):
        try:
            os.scandir(folder).close()
        # Whatever first needs it makes it, or says why it can't.
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            fix = "Give your user the right to read it, or set GOFISH_HOME to another folder."
            raise GofishError(f"gofish's folder {folder} can't be opened: {error.strerror}. {fix}") from error


def games_folder() -> Path:
    return home() / "games"


def model_cache() -> Path:
    default = platformdirs.user_cache_path("gofish", appauthor=False)
    return given_path(os.environ.get("GOFISH_MODELS") or default)


def default_settings() -> Settings:
    return checked(Settings, read_toml(CONFIG / "settings.toml"), CONFIG / "settings.toml")


def remembered_table(presets: set[str]) -> Table:
    """Last time's table. One that is missing or damaged only means that the referee asks who is playing."""
    try:
        table = _TABLE.validate_json(read_own_text(home() / "table.json", MAX_TABLE_BYTES))
        Rules.model_validate(dict(table.house_rules))
    except (GofishError, ValidationError):
        return Table()
    names_will_do = all(is_usable(alias) for player in table.players for alias in player.aliases)
    seats_will_do = MIN_PLAYERS <= len(table.players) <= MAX_PLAYERS and not shared_name(table.players)
    return table if names_will_do and seats_will_do and table.preset in (None, *presets) else Table()


def remember_table(table: Table) -> None:
    write_whole(home() / "table.json", _TABLE.dump_json(table))
