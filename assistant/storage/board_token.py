"""The secret in the board's address on the network. It is kept so that screens come back by themselves on `resume`."""

import re
import secrets
from contextlib import suppress

from assistant.errors import GofishError
from assistant.files import read_own_text, write_whole
from assistant.storage.home import home

NAME, MAX_BYTES = "board-token", 64


def board_token(*, is_resumed: bool) -> str:
    """If it can't be read or kept, the screens only have to scan the code again."""
    with suppress(GofishError):
        if is_resumed and re.fullmatch(r"[\w-]{16}", kept := read_own_text(home() / NAME, MAX_BYTES).strip(), re.ASCII):
            return kept
    token = secrets.token_urlsafe(12)
    with suppress(OSError):
        write_whole(home() / NAME, token.encode())
    return token
