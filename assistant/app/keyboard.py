"""A terminal's keys, each as it is pressed. Letters and digits make up a typed line, and the rest act at once."""

import codecs
import os
import re
import select
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from assistant.app.text_input import MAX_LINE_LENGTH

# At the start of a line. On a line of its own, each does the same from a pipe.
SHORTCUTS = {
    **{" ": "my_hand", "?": "keys", "/": "catch_up", "*": "repeat"},
    **{"-": "slower", "+": "faster", "=": "faster", "[": "quieter", "]": "louder", "<": "say_less", ">": "say_more"},
}
_SEQUENCES = {"A": "up", "B": "down", "C": "right", "D": "left", "Z": "up"}
_WINDOWS_KEYS = {"H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D"}
_KEY = re.compile(r"\x1b[\[O][0-9;]*[@-~]|\r\n|.", re.DOTALL)
# How long the rest of an arrow key may take to follow its escape.
ESCAPE_SECONDS = 0.05


@dataclass(frozen=True)
class Key:
    """A shortcut's name; up, down, left, right, enter or escape; or "other", which only stops the voice."""

    name: str


class Keyboard:
    def __init__(self) -> None:
        self._before: Any = None
        self._typed = ""

    def __enter__(self) -> Self:
        if sys.platform != "win32":
            import termios
            import tty

            with suppress(termios.error):
                self._before = termios.tcgetattr(0)
                tty.setcbreak(0, termios.TCSANOW)
        return self

    def __exit__(self, *_: object) -> None:
        if self._before and sys.platform != "win32":
            import termios

            with suppress(termios.error):
                termios.tcsetattr(0, termios.TCSANOW, self._before)

    def on_escape(self, act: Callable[[], None]) -> None:
        def wait() -> None:
            if Key("escape") in self.presses():
                act()

        if os.isatty(0):
            threading.Thread(target=wait, daemon=True).start()

    def presses(self) -> Iterator[Key | str]:
        """A string is a whole typed line. It ends with Ctrl-D, or when the terminal goes."""
        for key in (key for block in _blocks() for key in _KEY.findall(block)):
            if key in "\x04\x1a" and not self._typed:
                return
            yield from self._take(key)

    def _take(self, key: str) -> Iterator[Key | str]:
        if key in ("\r", "\n", "\r\n"):
            text, self._typed = self._typed.strip(), ""
            _echo("\n" * bool(text))
            yield text or Key("enter")
        elif key in ("\x7f", "\b", "\x15", "\x1b") and self._typed:
            kept = self._typed[:-1] if key in "\x7f\b" else ""
            _echo("\b \b" * (len(self._typed) - len(kept)))
            self._typed = kept
        elif key in ("\x1b", "\x7f", "\b", "\t"):
            yield Key({"\x1b": "escape", "\t": "down"}.get(key, "left"))
        elif not key.isprintable():
            yield Key(_SEQUENCES.get(key[-1], "other") if len(key) > 1 else "other")
        elif not self._typed and key in SHORTCUTS:
            yield Key(SHORTCUTS[key])
        elif len(self._typed) <= MAX_LINE_LENGTH:
            yield from [Key("other")] * (not self._typed)
            self._typed += key
            _echo(key)


def _blocks() -> Iterator[str]:
    if sys.platform == "win32":
        import msvcrt

        while True:
            key = msvcrt.getwch()
            yield _WINDOWS_KEYS.get(msvcrt.getwch(), "\0") if key in "\0\xe0" else key
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    with suppress(OSError):
        while block := os.read(0, 4096):
            while block.endswith((b"\x1b", b"\x1b[")) and select.select([0], [], [], ESCAPE_SECONDS)[0]:
                block += os.read(0, 4096) or b"\x04"
            yield decoder.decode(block)


def _echo(text: str) -> None:
    """Never on standard output, which may be JSON."""
    with suppress(OSError):
        os.write(0 if sys.platform != "win32" else 2, text.encode())
