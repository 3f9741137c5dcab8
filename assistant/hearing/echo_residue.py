"""How loud the referee's own voice may still be, once cancelled or over. In a quiet room that passes for speech."""

from assistant.hearing.audio import RATE, Samples, level_db
from assistant.hearing.voice_detection import SILENCE_DB

# It is this far below the echo's peak. A canceller lets more through while it is learning the room.
RESIDUE_BELOW_DB, UNSETTLED_BELOW_DB = 22.0, 16.0
# The peak is kept through a reply's pauses, and afterwards dies away as slowly as a bare room rings.
FADES_DB_A_SECOND, RINGS_DB_A_SECOND = 5.0, 40.0


class EchoResidue:
    def __init__(self) -> None:
        self._peak_db = SILENCE_DB

    def take(self, heard: Samples, *, is_echo_due: bool) -> None:
        self._peak_db -= (FADES_DB_A_SECOND if is_echo_due else RINGS_DB_A_SECOND) * len(heard) / RATE
        if is_echo_due:
            self._peak_db = max(self._peak_db, level_db(heard))

    def at_most_db(self, *, has_settled: bool = True) -> float:
        return self._peak_db - (RESIDUE_BELOW_DB if has_settled else UNSETTLED_BELOW_DB)
