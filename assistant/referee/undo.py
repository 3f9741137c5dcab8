"""Undo, for a game and for sitting down alike: each state points to the one before the last thing that was said."""

from typing import Self


class Undoable:
    """For a frozen dataclass with a field of this name."""

    earlier: Self | None

    @property
    def timeline(self) -> list[Self]:
        """Oldest first, ending with this one."""
        states = [self]
        while (earlier := states[-1].earlier) is not None:
            states.append(earlier)
        return states[::-1]
