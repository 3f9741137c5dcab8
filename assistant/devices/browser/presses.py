"""What a browser can send."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Press:
    """A button, by the id that the page was given for it, or else some typed words."""

    button: str = ""
    words: str = ""
