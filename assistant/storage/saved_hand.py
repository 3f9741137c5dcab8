"""Private hands, which are saved beside their game and never in it: a file for each."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from assistant.errors import GofishError
from assistant.files import read_own_text
from assistant.game.rules import MAX_PLAYERS
from assistant.private_hand.holding import ShownCards

MAX_HAND_BYTES = 64 * 1024


class SavedHand(BaseModel):
    version: int = 1
    player: str
    shown: ShownCards
    # The name of the laptop's output on which it is said, if it isn't said on a phone.
    earphones: str | None = None


def read_hand(path: Path) -> SavedHand | None:
    with suppress(GofishError, ValueError):
        return SavedHand.model_validate_json(read_own_text(path, MAX_HAND_BYTES))
    return None


def hand_files(game: Path) -> list[Path]:
    """Every name that one of this game's may have."""
    return [game.with_suffix(f".{number}.hand" if number > 1 else ".hand") for number in range(1, MAX_PLAYERS + 1)]


def hands_of(game: Path) -> dict[Path, SavedHand]:
    return {path: hand for path in hand_files(game) if (hand := read_hand(path))}


def file_for(game: Path, player: str) -> Path:
    """Theirs, or else one that is free or can't be read."""
    hands = hands_of(game)
    theirs = (path for path, hand in hands.items() if hand.player == player)
    return next(theirs, None) or next((path for path in hand_files(game) if path not in hands), hand_files(game)[-1])
