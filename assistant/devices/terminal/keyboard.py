"""A terminal's keys, each as it is pressed. Letters and digits make up a typed line, and the rest act at once."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Self

from assistant.devices.events import Event, KeyPressed, Typed
from assistant.devices.files.lines import MAX_LINE_LENGTH
from assistant.devices.terminal import console
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Adjustment, Control, MyHand, Query

# At the start of a line. On a line of its own, each does the same from a pipe.
SHORTCUTS: dict[str, Meaning] = {
    **{" ": MyHand(), "/": Query.CATCH_UP, "*": Control.REPEAT, "<": Adjustment.SAY_LESS, ">": Adjustment.SAY_MORE},
    **{"-": Adjustment.SLOWER, "+": Adjustment.FASTER, "=": Adjustment.FASTER},
    **{"[": Adjustment.QUIETER, "]": Adjustment.LOUDER},
}
LIST_THE_KEYS = "?"
_SEQUENCES = {"A": "up", "B": "down", "C": "right", "D": "left", "Z": "up"}
_KEY = re.compile(r"\x1b[\[O][0-9;]*[@-~]|\r\n|.", re.DOTALL)


NAME = "keyboard"


class Keyboard:
    def __init__(self) -> None:
        self._stack, self._typed = ExitStack(), ""

    def __enter__(self) -> Self:
        self._stack.enter_context(console.keys_at_once())
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def on_escape(self, act: Callable[[], None]) -> None:
        def wait() -> None:
            if KeyPressed(NAME, "escape") in self.events():
                act()

        if console.has_a_person():
            threading.Thread(target=wait, daemon=True).start()

    def events(self) -> Iterator[Event]:
        """It ends with Ctrl-D, or when the terminal goes."""
        for key in (key for block in console.key_presses() for key in _KEY.findall(block)):
            if key in "\x04\x1a" and not self._typed:
                return
            yield from self._take(key)

    def _take(self, key: str) -> Iterator[Event]:
        if key in ("\r", "\n", "\r\n"):
            text, self._typed = self._typed.strip(), ""
            console.echo("\n" * bool(text))
            yield Typed(NAME, text) if text else KeyPressed(NAME, "enter")
        elif key in ("\x7f", "\b", "\x15", "\x1b") and self._typed:
            kept = self._typed[:-1] if key in "\x7f\b" else ""
            console.echo("\b \b" * (len(self._typed) - len(kept)))
            self._typed = kept
        elif key in ("\x1b", "\x7f", "\b", "\t"):
            yield KeyPressed(NAME, {"\x1b": "escape", "\t": "down"}.get(key, "left"))
        elif not key.isprintable():
            yield KeyPressed(NAME, _SEQUENCES.get(key[-1], "other") if len(key) > 1 else "other")
        elif not self._typed and key in (*SHORTCUTS, LIST_THE_KEYS):
            yield KeyPressed(NAME, key)
        elif len(self._typed) <= MAX_LINE_LENGTH:
            if not self._typed:
                yield KeyPressed(NAME, "other")
            self._typed += key
            console.echo(key)
