"""Learnt decks: a file for each, with a line for each picture, so that damage costs only the lines that it touches."""

import hashlib
import io
from contextlib import suppress
from pathlib import Path
from typing import Literal

import PIL.Image
from pydantic import BaseModel, ConfigDict

from assistant.errors import GofishError
from assistant.files import keep_damaged_copy, read_own_text, write_whole
from assistant.game.rules import MAX_PICTURES, checked_pictures
from assistant.language.text import printable
from assistant.seeing.decks.deck import Deck, Picture
from assistant.storage.home import home
from assistant.warning import warn

VERSION, MAX_BYTES, MAX_NAME_LENGTH, LONGEST_SIDE = 1, 16 * 2**20, 40, 1024


class DeckHeader(BaseModel):
    format: Literal["gofish-deck"] = "gofish-deck"
    version: int = VERSION
    name: str


class SavedPicture(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", from_attributes=True)

    name: str
    is_round: bool = False
    jpeg: bytes


def deck_name(given: str) -> str:
    if not (name := " ".join(given.split())) or len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise GofishError(f"Give the deck a name of 1 to {MAX_NAME_LENGTH} ordinary characters, such as: animals")
    return name


def path_of(name: str) -> Path:
    """A name is never a part of a path."""
    return home() / "decks" / f"{hashlib.sha256(deck_name(name).casefold().encode()).hexdigest()[:16]}.jsonl"


def all_decks() -> list[Deck]:
    """The newest first. One that can't be read is mentioned and passed over."""
    decks = []
    for path in sorted((home() / "decks").glob("*.jsonl"), key=lambda path: -path.lstat().st_mtime):
        try:
            decks.append(_read(path))
        except GofishError as error:
            warn(str(error), aloud=False)
    return [deck for deck in decks if deck.pictures]


def deck_so_far(name: str) -> Deck:
    return _read(path, deck_name(name)) if (path := path_of(name)).exists() else Deck(deck_name(name))


def deck_called(name: str) -> Deck:
    if (deck := deck_so_far(name)).pictures:
        return deck
    others = ", ".join(each.name for each in all_decks())
    fix = f"The decks are: {others}." if others else "Teach it one with: gofish deck learn NAME"
    raise GofishError(f"No deck called {deck.name!r} has been learnt. {fix}")


def write_deck(deck: Deck) -> None:
    lines = [DeckHeader(name=deck.name), *map(SavedPicture.model_validate, deck.pictures)]
    try:
        write_whole(path_of(deck.name), "".join(f"{each.model_dump_json()}\n" for each in lines).encode())
    except OSError as error:
        raise GofishError(f"The deck can't be saved in {home()}: {error.strerror}. Free some space.") from error


def remove_deck(name: str) -> None:
    if not (path := path_of(name)).exists():
        deck_called(name)
    try:
        for each in path.parent.glob(f"{path.stem}.*"):
            each.unlink()
    except OSError as error:
        raise GofishError(f"{path} can't be deleted: {error.strerror}. Check the folder's rights.") from error


def _read(path: Path, name: str | None = None) -> Deck:
    first, *rest = read_own_text(path, MAX_BYTES).splitlines() or [""]
    header = None
    with suppress(ValueError):
        header = DeckHeader.model_validate_json(first)
        name = deck_name(header.name)
    if header and header.version > VERSION:
        raise GofishError(f"The deck {name!r} was saved by a newer gofish. Upgrade gofish to use it.")
    if name is None:
        raise GofishError(
            f"{path} is damaged, and its deck's name is lost. To mend it, give that name to: gofish deck learn"
        )
    lines = [each for each in rest if each.strip()]
    deck = Deck(name, tuple(filter(None, map(_picture, lines))))
    if len(deck.pictures) < len(lines) or not header:
        with suppress(OSError):
            keep_damaged_copy(path)
        kept = printable(", ".join(deck.ranks)) or "none"
        warn(f"The file of the deck {name!r} is damaged. These pictures are left: {kept}. Show me the rest again.")
    if len(deck.ranks) > MAX_PICTURES:
        raise GofishError(f"The deck {name!r} has more than {MAX_PICTURES} pictures. Remove it, and teach it again.")
    return deck


def _picture(text: str) -> Picture | None:
    with suppress(ValueError, OSError, PIL.Image.DecompressionBombError):
        saved = SavedPicture.model_validate_json(text)
        with PIL.Image.open(io.BytesIO(saved.jpeg), formats=["JPEG"]) as image:
            if min(image.size) > 8 and max(image.size) <= LONGEST_SIDE and image.load():
                return Picture(checked_pictures([saved.name])[0], saved.jpeg, saved.is_round)
    return None
