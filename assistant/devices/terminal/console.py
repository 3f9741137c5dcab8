"""Standard input, and the keys of a terminal as they are pressed, on each system."""

import codecs
import io
import os
import select
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

# How long the rest of an arrow key may take to follow its escape.
ESCAPE_SECONDS = 0.05
# Windows' codes for the arrow keys, and what other systems send for them.
_ARROWS = {0x26: "\x1b[A", 0x28: "\x1b[B", 0x27: "\x1b[C", 0x25: "\x1b[D"}
_ALT = 0x12
POLL_SECONDS = 0.015


@cache
def _raw_input() -> io.RawIOBase:
    """Unbuffered, so that a thread left waiting holds no lock at the end. A Windows console gives UTF-8 through it."""
    return open(0, "rb", buffering=0, closefd=False)


def read_input(size: int) -> bytes:
    with suppress(OSError):
        return _raw_input().read(size) or b""
    return b""


def typed_answer() -> str:
    """One line and no more, so that the next answer stays where it is."""
    with suppress(OSError):
        return _raw_input().readline(1000).decode(errors="replace").strip()
    return ""


if sys.platform == "win32":
    import pywintypes
    import win32console

    def _console() -> "win32console.PyConsoleScreenBufferType":
        return win32console.GetStdHandle(win32console.STD_INPUT_HANDLE)

    def has_a_person() -> bool:
        """To `isatty`, NUL is a terminal too."""
        with suppress(pywintypes.error):
            return os.isatty(0) and _console().GetConsoleMode() is not None
        return False

    @contextmanager
    def keys_at_once() -> Iterator[None]:
        yield

    def key_presses() -> Iterator[str]:
        """`msvcrt` would take Ctrl-C for a key, and can't tell "à" from the start of an arrow."""
        decoder = codecs.getincrementaldecoder("utf-16-le")(errors="replace")
        with suppress(pywintypes.error):
            while True:
                # pywin32 would hold up every other thread while it waited.
                while not _console().PeekConsoleInput(1):
                    time.sleep(POLL_SECONDS)
                for event in _console().ReadConsoleInput(1):
                    if event.EventType != win32console.KEY_EVENT:
                        continue
                    # A letter that is typed by its number comes as Alt is let go.
                    if event.Char != "\0" and bool(event.KeyDown) != (event.VirtualKeyCode == _ALT):
                        yield decoder.decode(event.Char.encode("utf-16-le", "surrogatepass"))
                    elif event.KeyDown and event.VirtualKeyCode in _ARROWS:
                        yield _ARROWS[event.VirtualKeyCode]

    def echo(text: str) -> None:
        """Never on standard output, which may be JSON."""
        with suppress(OSError), open("CONOUT$", "w", encoding="utf-8") as console:  # noqa: PTH123
            console.write(text)

else:
    import termios
    import tty

    def has_a_person() -> bool:
        return os.isatty(0)

    @contextmanager
    def keys_at_once() -> Iterator[None]:
        before = None
        with suppress(termios.error):
            before = termios.tcgetattr(0)
            tty.setcbreak(0, termios.TCSANOW)
        try:
            yield
        finally:
            with suppress(termios.error):
                if before:
                    termios.tcsetattr(0, termios.TCSANOW, before)

    def key_presses() -> Iterator[str]:
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        while block := read_input(4096):
            while block.endswith((b"\x1b", b"\x1b[")) and select.select([0], [], [], ESCAPE_SECONDS)[0]:
                block += read_input(4096) or b"\x04"
            yield decoder.decode(block)

    def echo(text: str) -> None:
        """Never on standard output, which may be JSON."""
        with suppress(OSError):
            os.write(0, text.encode())
