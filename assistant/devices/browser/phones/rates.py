"""Whether something comes too often, and whether it has stopped coming."""

import math
import threading
from collections import deque

# A flow is judged over this long, so a shorter gap is no lapse.
WINDOW_SECONDS = 4.0
# One that lapses again this soon must then last twice as long before it counts, so that the table isn't told each time.
RELAPSE_SECONDS, LONGEST_PROOF_SECONDS = 30.0, 32.0


class Allowance:
    def __init__(self, each_second: float, at_once: float) -> None:
        self._each_second, self._at_once, self._left, self._then = each_second, at_once, at_once, -math.inf

    def allows(self, now: float, amount: float = 1.0) -> bool:
        self._left, self._then = min(self._at_once, self._left + (now - self._then) * self._each_second), now
        if is_allowed := amount <= self._left:
            self._left -= amount
        return is_allowed


class Flow:
    """It flows from its first arrival, for as long as each window brings at least so much."""

    def __init__(self, least: float) -> None:
        self._least, self._lock = least, threading.Lock()
        self._arrivals: deque[tuple[float, float]] = deque(maxlen=500)
        self._since: float | None = None
        self._proof_seconds = 0.0

    def note(self, now: float, amount: float = 1.0) -> None:
        with self._lock:
            self._notice_a_lapse(now)
            self._arrivals.append((now, amount))
            self._since = now if self._since is None else self._since

    def is_flowing(self, now: float) -> bool:
        with self._lock:
            self._notice_a_lapse(now)
            return self._since is not None and now - self._since >= self._proof_seconds

    def start_afresh(self) -> None:
        """It was stopped on purpose."""
        with self._lock:
            self._since, self._proof_seconds = None, 0.0

    def _notice_a_lapse(self, now: float) -> None:
        if self._since is None or (lasted := now - self._since) < WINDOW_SECONDS:
            return
        if sum(amount for at, amount in self._arrivals if at > now - WINDOW_SECONDS) < self._least:
            longer = min(max(2 * self._proof_seconds, 1.25 * WINDOW_SECONDS), LONGEST_PROOF_SECONDS)
            self._since, self._proof_seconds = None, longer if lasted < RELAPSE_SECONDS else 0.0
