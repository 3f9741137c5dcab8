"""What is printed: JSON for programs, or the table's talk for people."""

import json
import sys
from collections.abc import Sequence

from assistant.app.report import step_report
from assistant.language.text import printable
from assistant.referee.step import Step


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


class Display:
    """A line at a time, which suits a pipe, a file and a screen reader."""

    def show(self, heard: str | None, step: Step, said: Sequence[str], error: str | None = None) -> None:
        if heard:
            print(f"> {printable(heard)}")
        if said:
            print(printable(" ".join(said)))
        sys.stdout.flush()

    def show_level(self, level_db: float) -> None:
        """Only a live view has a place for the microphone's level."""

    def close(self) -> None:
        """Puts the terminal back as it was."""


class JsonDisplay(Display):
    def show(self, heard: str | None, step: Step, said: Sequence[str], error: str | None = None) -> None:
        print(json.dumps(step_report(heard, step, said) | ({"error": error} if error else {})), flush=True)
