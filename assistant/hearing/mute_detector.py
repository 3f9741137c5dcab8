"""Notices a microphone that gives only exact zeros."""

from assistant.hearing.audio import Samples

# Where permission is missing, macOS gives exact zeros and no error, and so does a phone that has been locked.
SILENT_AFTER_SECONDS = 20.0
# A noise floor is a long run with no block of zeros, and in it a longer lull than a noise gate stays open for.
FLOOR_SECONDS, LULL_SECONDS, LULL_LEVEL = 10.0, 3.0, 0.01
LONGEST_STEP_SECONDS = 1.0


class MuteDetector:
    """A noise gate or a virtual sound card gives zeros between utterances, so they count only after a noise floor."""

    def __init__(self, now: float) -> None:
        self._then, self._zeros_seconds, self._run_seconds, self._lull_seconds = now, 0.0, 0.0, 0.0
        self._has_had_a_lull = self._has_a_floor = False
        self._awaits_first_sound = True

    def has_just_noticed(self, block: Samples, end: float) -> bool:
        # A gap between blocks is neither sound nor silence.
        seconds, self._then = min(end - self._then, LONGEST_STEP_SECONDS), end
        if block.any():
            self._awaits_first_sound, self._zeros_seconds = False, 0.0
            self._run_seconds += seconds
            self._lull_seconds = self._lull_seconds + seconds if block.std() < LULL_LEVEL else 0.0
            self._has_had_a_lull |= self._lull_seconds > LULL_SECONDS
            self._has_a_floor |= self._has_had_a_lull and self._run_seconds > FLOOR_SECONDS
            return False
        self._run_seconds, self._lull_seconds, self._has_had_a_lull = 0.0, 0.0, False
        self._zeros_seconds += seconds
        if (self._awaits_first_sound or self._has_a_floor) and self._zeros_seconds > SILENT_AFTER_SECONDS:
            self._awaits_first_sound = self._has_a_floor = False
            return True
        return False
