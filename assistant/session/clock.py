"""The loop's only way to tell the time or to wait, so that a test can give it another."""

import queue
import time
from contextlib import suppress

from assistant.devices.events import Event

Inbox = queue.Queue[Event]


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def next_event(self, inbox: Inbox, seconds: float) -> Event | None:
        with suppress(queue.Empty):
            return inbox.get(timeout=seconds)
        return None
