"""The one error that users see."""

import threading

from assistant.passwords import without_passwords

# Set by Ctrl-C. An error that follows it is only its doing, and isn't shown.
interrupted = threading.Event()


class GofishError(Exception):
    """Something a user can mend. The message names the cause and the fix, and is shown without a traceback."""

    def __init__(self, message: str = "") -> None:
        super().__init__(without_passwords(message))
