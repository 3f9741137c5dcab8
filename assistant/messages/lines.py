"""A thing to be said, before it is put into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Line:
    """A reply of replies.toml, and what it is about. An int is a number to spell, and a tuple is a list."""

    key: str
    about: Mapping[str, "Topic"] = field(default_factory=dict)
    in_full: bool = False
    # The character who says whatever follows a colon in it.
    voice: str | None = None


Topic = str | int | tuple[str | Line, ...] | None


def line(key: str, **about: Topic) -> Line:
    return Line(key, about)
