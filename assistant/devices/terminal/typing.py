"""Lines and keys that come while other devices are running, read on a thread of their own."""

import threading
from collections.abc import Iterable

from assistant.devices.device import Device
from assistant.devices.events import Deliver, Event


class Typing(Device):
    def __init__(self, events: Iterable[Event], deliver: Deliver, *, outlasts_the_game: bool) -> None:
        """A program is owed one object for each line that it sends, even after the game."""
        self._events, self._deliver, self._outlasts_the_game = events, deliver, outlasts_the_game
        self._thread = threading.Thread(target=self._read, name="typing", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def keeps_it_going(self, *, is_done: bool) -> bool:
        return self._thread.is_alive() and (self._outlasts_the_game or not is_done)

    def _read(self) -> None:
        for event in self._events:
            self._deliver(event)
