"""A private hand, which is saved beside its game and never in it."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from assistant.errors import GofishError
from assistant.files import read_own_text
from assistant.private_hand.holding import ShownCards

MAX_HAND_BYTES = 64 * 1024


class SavedHand(BaseModel):
    version: int = 1
    player: str
    shown: ShownCards


def read_hand(path: Path) -> SavedHand | None:
    with suppress(GofishError, ValueError):
        return SavedHand.model_validate_json(read_own_text(path, MAX_HAND_BYTES))
    return None
