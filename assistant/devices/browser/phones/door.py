"""The code that lets a phone join. Wrong tries are counted together, since a guesser can change its address."""

import math
import re
import secrets

from starlette.exceptions import HTTPException

DIGITS = 6
FREE_TRIES, MOST_TRIES = 2, 8


class Door:
    def __init__(self) -> None:
        self.renew()

    @property
    def is_locked(self) -> bool:
        return self._wrong_tries >= MOST_TRIES

    def renew(self) -> None:
        self.code, self._wrong_tries, self._shut_until = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}", 0, 0.0

    def knock(self, code: str, now: float) -> None:
        """Raises unless it opens. While it is shut, not even the right code is looked at."""
        if self.is_locked:
            raise HTTPException(403, "There have been too many wrong codes. For a new one, say: let's use a phone.")
        if (seconds := math.ceil(self._shut_until - now)) > 0:
            raise HTTPException(429, f"Wait {seconds} seconds, and try again.", {"Retry-After": str(seconds)})
        if not secrets.compare_digest(re.sub(r"[^0-9]", "", code), self.code):
            self._wrong_tries += 1
            if self._wrong_tries > FREE_TRIES:
                self._shut_until = now + 2 ** (self._wrong_tries - FREE_TRIES - 1)
            raise HTTPException(403, "That isn't the code. To hear it again, ask the referee: what's the code?")
