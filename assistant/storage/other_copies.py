"""Keeps two copies of gofish from writing to one game, or listening to one table. A kill frees whatever it held."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.storage.home import home

MICROPHONE = "microphone"
# Another copy may be holding it for a moment, only to see whether it is free.
PATIENCE_SECONDS = 0.3


def _folder() -> Path:
    return home() / "running"


class Claim:
    """Where the disk can't be written to, nothing can be saved either, so it counts as granted."""

    def __init__(self, name: str) -> None:
        self._lock, self.is_granted = FileLock(_folder() / f"{name}.lock", thread_local=False), True
        try:
            self._lock.acquire(PATIENCE_SECONDS)
        except Timeout:
            self.is_granted = False
        except (OSError, NotImplementedError):
            pass

    def close(self) -> None:
        self._lock.release()


def is_a_game_open() -> bool:
    """It also clears away the claims that have been let go."""
    is_open = False
    for path in (each for each in _folder().glob("*.lock") if each.stem != MICROPHONE):
        try:
            with FileLock(path, timeout=0), suppress(OSError):
                path.unlink()
        except Timeout:
            is_open = True
        except (OSError, NotImplementedError):
            pass
    return is_open
