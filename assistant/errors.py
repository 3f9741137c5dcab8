"""The one error that users see."""


class GofishError(Exception):
    """Something a user can mend. The message names the cause and the fix, and is shown without a traceback."""
