"""Trouble that doesn't stop the program. It is always printed, and whoever has a voice collects it to be said."""

import logging
import queue
import re
import sys
from logging.handlers import QueueHandler

from assistant.language.text import printable
from assistant.passwords import without_passwords

MAX_SPOKEN_LENGTH, MOST_SPOKEN = 300, 3
_log = logging.getLogger("gofish.spoken")
_log.propagate = False
_log.addHandler(logging.NullHandler())


def warn(message: str, *, aloud: bool = True) -> None:
    print(printable(message), file=sys.stderr, flush=True)
    if aloud:
        _log.warning(message)


class SpokenWarnings:
    """Those given since it was made, from any thread."""

    def __init__(self) -> None:
        self._records: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
        _log.addHandler(QueueHandler(self._records))

    def take(self) -> list[str]:
        return [self._records.get().getMessage() for _ in range(self._records.qsize())][-MOST_SPOKEN:]


def for_the_ear(message: str) -> str:
    """A file is named without its folders, and a saved game without its long number."""
    words = re.sub(r"(?:[A-Za-z]:)?[^\s'\"(]*[/\\](?=\w)", "", printable(without_passwords(message)))
    words = re.sub(r"[\d-]{20,}\.(\w+)", lambda at: "its folder" if at[1] == "damaged" else "A saved game", words)
    return words if len(words) <= MAX_SPOKEN_LENGTH else words[:MAX_SPOKEN_LENGTH].rpartition(" ")[0]
