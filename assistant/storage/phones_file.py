"""The phones that have joined, so that each comes back by itself. No secret is kept, but only its hash."""

import datetime
from contextlib import suppress
from typing import Annotated

from pydantic import BaseModel, Field

from assistant.errors import GofishError
from assistant.files import read_own_text, write_whole
from assistant.storage.home import home
from assistant.warning import warn

NAME, MAX_BYTES = "phones.json", 64 * 1024
DAYS_KEPT, GAMES_KEPT = 30, 50
Port = Annotated[int, Field(ge=0, le=65535)]


class SavedPhone(BaseModel):
    key: str
    last_seen: datetime.date
    is_table: bool = False
    seat: str | None = None


class SavedPhones(BaseModel):
    version: int = 1
    # For plain HTTP and for HTTPS. A browser keeps its secret for one address and port.
    ports: tuple[Port, Port] | None = None
    phones: list[SavedPhone] = []
    # The names of the latest games that were played with phones, which `resume` serves them for.
    games: list[str] = []


def read_phones() -> SavedPhones:
    """If it is missing or damaged, the phones only have to join again."""
    saved = SavedPhones()
    with suppress(GofishError, ValueError):
        saved = SavedPhones.model_validate_json(read_own_text(home() / NAME, MAX_BYTES))
    saved.phones = [each for each in saved.phones if (datetime.date.today() - each.last_seen).days <= DAYS_KEPT]
    return saved


def write_phones(saved: SavedPhones) -> None:
    try:
        write_whole(
            home() / NAME, saved.model_copy(update={"games": saved.games[-GAMES_KEPT:]}).model_dump_json().encode()
        )
    except OSError as error:
        warn(f"The phones can't be remembered: {error.strerror}. They will have to join again next time.", aloud=False)
