"""The `gofish` command. Ctrl-C ends it cleanly at any moment, so this imports nothing slow until that is seen to."""

import gc
import os
import signal
import sys
import threading
from contextlib import suppress

INTERRUPTED = 130
# If something has swallowed the interruption or won't close, the program ends anyway. Every move is saved already.
CLOSING_SECONDS = 6.0
# At Python's usual 700, an eighth of the start goes on searching the grammar and the libraries for garbage.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    from assistant.errors import interrupted

    def on_interrupt(*_: object) -> None:
        if not interrupted.is_set():
            interrupted.set()
            sys.unraisablehook = lambda _: None
            threading.Timer(CLOSING_SECONDS, _leave).start()
        raise KeyboardInterrupt

    try:
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            signal.signal(signal.SIGINT, on_interrupt)
        from assistant.cli import commands

        commands.main()
    # A library that is interrupted as it loads may raise anything.
    except BaseException as leaving:
        if not interrupted.is_set():
            raise
        _leave(0 if isinstance(leaving, SystemExit) and not leaving.code else INTERRUPTED)
    finally:
        signal.signal(signal.SIGINT, lambda *_: _leave())
        # Python's last collections, over the grammar and every library, would take a fifth of a short command's time.
        gc.freeze()


def _leave(code: int = INTERRUPTED) -> None:
    try:
        with suppress(OSError, ValueError, RuntimeError):
            sys.stdout.flush()
    finally:
        os._exit(code)


if __name__ == "__main__":
    main()
