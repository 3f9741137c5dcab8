"""What is printed: JSON for programs, or the table's talk for people."""

import json
import re
import sys
from collections import deque
from collections.abc import Sequence

from assistant.app.report import step_report
from assistant.language.text import printable
from assistant.messages.steps import Step
from assistant.passwords import without_passwords

# Whoever has a voice takes these and says them, since nothing may need eyes.
unspoken_warnings: deque[str] = deque(maxlen=3)
MAX_SPOKEN_LENGTH = 300


def warn(message: str, *, aloud: bool = True) -> None:
    print(printable(message), file=sys.stderr, flush=True)
    if aloud:
        unspoken_warnings.append(message)


def for_the_ear(message: str) -> str:
    """A file is named without its folders, and a saved game without its long number."""
    words = re.sub(r"(?:[A-Za-z]:)?[^\s'\"(]*[/\\](?=\w)", "", printable(without_passwords(message)))
    words = re.sub(r"[\d-]{20,}\.(\w+)", lambda at: "its folder" if at[1] == "damaged" else "A saved game", words)
    return words if len(words) <= MAX_SPOKEN_LENGTH else words[:MAX_SPOKEN_LENGTH].rpartition(" ")[0]


class Display:
    """A line at a time, which suits a pipe, a file and a screen reader."""

    def show(self, heard: str | None, step: Step, said: Sequence[str], error: str | None = None) -> None:
        if heard:
            print(f"> {printable(heard)}")
        if said:
            print(printable(" ".join(said)))
        sys.stdout.flush()

    def murmur(self, words: str) -> None:
        """An aside that is no step of the game, such as a menu's choice."""
        print(printable(words), flush=True)

    def show_level(self, level_db: float) -> None:
        """Only a live view has a place for the microphone's level."""

    def close(self) -> None:
        """Puts the terminal back as it was."""


class JsonDisplay(Display):
    def murmur(self, words: str) -> None:
        warn(words, aloud=False)

    def show(self, heard: str | None, step: Step, said: Sequence[str], error: str | None = None) -> None:
        print(json.dumps(step_report(heard, step, said) | ({"error": error} if error else {})), flush=True)
