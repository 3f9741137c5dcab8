"""Whether one reply has shown that the canceller can be trusted. It fails if anything like speech is left."""

from dataclasses import dataclass

from assistant.hearing.audio import RATE, Samples, level_db
from assistant.hearing.echo_gate import MAX_DELAY_SECONDS

WHOLE_REPLY_SECONDS = 1.0
# Before the reply is over, this much echo must have been taken this far down.
CANCELLED_SECONDS, CANCELLED_DB = 0.15, 10.0
# The canceller hushes a later echo too at first, but then loses it.
PROMPT_SECONDS = 0.8


@dataclass
class EchoTrial:
    has_failed: bool = False
    _seconds: float = 0.0
    _echo_seconds: float = 0.0
    _cancelled_seconds: float = 0.0

    def take(self, heard: Samples, cleaned: Samples, room_db: float) -> None:
        heard_db, left_db = level_db(heard), level_db(cleaned)
        self._seconds += (seconds := len(heard) / RATE)
        if heard_db > room_db + CANCELLED_DB:
            self._echo_seconds += seconds
            self._cancelled_seconds += seconds * (heard_db > left_db + CANCELLED_DB and self._seconds < PROMPT_SECONDS)

    @property
    def has_passed(self) -> bool:
        return not self.has_failed and self._seconds >= WHOLE_REPLY_SECONDS

    @property
    def has_passed_early(self) -> bool:
        has_no_echo = self._seconds > MAX_DELAY_SECONDS and self._echo_seconds < CANCELLED_SECONDS
        return not self.has_failed and (has_no_echo or self._cancelled_seconds >= CANCELLED_SECONDS)
