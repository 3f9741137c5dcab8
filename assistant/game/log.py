"""The game as a log of events. Undo, correction, resume and replay are all ways of walking it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from assistant.game.events import Event
from assistant.game.fold import apply
from assistant.game.state import State


class Log:
    """Immutable, and shares its past with the logs it grew from. Its state is worked out only when it is wanted."""

    __slots__ = ("__weakref__", "_state", "before", "clue", "event", "is_unheard", "length")

    def __init__(self, dealt: State | None) -> None:
        self._state, self.length = dealt, 0
        self.event: Event | None = None
        self.before: Log | None = None
        # The number of the clue that told of its event, if one did.
        self.clue: int | None = None
        # Its event is only the likeliest explanation of what came after.
        self.is_unheard = False

    @property
    def state(self) -> State:
        if self._state is None:
            pending = list(takewhile(lambda log: log._state is None, self.backwards()))
            for log in reversed(pending):
                assert log.before and log.event
                log._state = apply(log.before.state, log.event)
        assert self._state is not None
        return self._state

    def then(self, *events: Event, clue: int | None = None, is_unheard: bool = False) -> "Log":
        log = self
        for event in events:
            before, log = log, Log(None)
            log.event, log.before, log.length = event, before, before.length + 1
            log.clue, log.is_unheard = clue, is_unheard
        return log

    def followed_by(self, entries: Iterable["Log"]) -> "Log":
        """With the events that end each of these."""
        log = self
        for entry in entries:
            log = log.then(entry.event, clue=entry.clue, is_unheard=entry.is_unheard) if entry.event else log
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

    def replacing(self, entry: "Log", *events: Event, clue: int | None = None) -> "Log":
        """The same game with other events, or none, in place of the one that ends `entry`."""
        is_unheard = entry.is_unheard and clue is None
        changed = self.first(entry.length - 1).then(
            *events, clue=entry.clue if clue is None else clue, is_unheard=is_unheard
        )
        return changed.followed_by(self.entries_after(entry.length))

    def shared_length(self, other: "Log", is_alike: Callable[["Log", "Log"], bool] = lambda *_: True) -> int:
        """How many events the two begin with alike."""
        ours, theirs = self.first(other.length), other.first(self.length)
        shared = ours.length
        while ours is not theirs and ours.before and theirs.before:
            shared = shared if ours.event == theirs.event and is_alike(ours, theirs) else ours.length - 1
            ours, theirs = ours.before, theirs.before
        return shared
