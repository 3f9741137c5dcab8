"""The game as a log of events. Undo, correction, resume and replay are all ways of walking it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from assistant.game.events import Event
from assistant.game.fold import apply
from assistant.game.state import State


@dataclass(frozen=True, eq=False)
class Log:
    """Immutable, and shares its past with the logs it grew from, so keeping one for every undo costs nothing."""

    state: State
    event: Event | None = None
    before: "Log | None" = field(default=None, repr=False)
    length: int = 0

    def then(self, *events: Event) -> "Log":
        log = self
        for event in events:
            log = Log(apply(log.state, event), event, log, log.length + 1)
        return log

    def backwards(self) -> Iterator["Log"]:
        """The log as it was after each of its events, newest first."""
        log = self
        while log.before:
            yield log
            log = log.before

    def first(self, length: int) -> "Log":
        log = self
        while log.length > length and log.before:
            log = log.before
        return log

    def events_after(self, length: int) -> list[Event]:
        return [entry.event for entry in self.entries_after(length) if entry.event]

    def entries_after(self, length: int) -> list["Log"]:
        return list(takewhile(lambda log: log.length > length, self.backwards()))[::-1]

    def latest(self, wanted: Callable[[Event], bool]) -> "Log | None":
        return next((log for log in self.backwards() if log.event and wanted(log.event)), None)

    def replacing(self, entry: "Log", events: Iterable[Event]) -> "Log":
        """The same game with other events, or none, in place of the one that ends `entry`."""
        return self.first(entry.length - 1).then(*events, *self.events_after(entry.length))

    def shared_length(self, other: "Log") -> int:
        ours, theirs = self.first(other.length), other.first(self.length)
        while ours is not theirs and ours.before and theirs.before:
            ours, theirs = ours.before, theirs.before
        return ours.length
