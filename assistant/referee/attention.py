"""What the referee keeps in mind only for a few seconds. None of it is saved or undone."""

from assistant.language.intents import Intent, Utterance
from assistant.referee.draft import Circumstances

FRAGMENT_SECONDS = 10.0
REPEAT_SECONDS = 4.0


class Attention:
    def __init__(self) -> None:
        # Game talk that couldn't be made out, and long silences, each in a row.
        self.misses = self.silences = 0
        self.fragment: Intent | None = None
        self._fragment_until_seconds = 0.0
        self._repeats_until_seconds = -1.0

    def turn_to(self, utterance: Utterance, question_ended_seconds: float) -> Circumstances:
        began, self.silences = utterance.start_seconds, 0
        if began > self._fragment_until_seconds:
            self.fragment = None
        straight_after, self._repeats_until_seconds = began <= self._repeats_until_seconds, -1.0
        return Circumstances(self.fragment, began < question_ended_seconds, straight_after)

    def note_silence(self) -> None:
        self.silences += 1
        self._repeats_until_seconds = -1.0
        if self.silences > 1:
            self.fragment = None

    def keep_fragment(self, player: str | None, utterance: Utterance) -> None:
        self.fragment = Intent("ask", player=player or (self.fragment.player if self.fragment else None))
        self._fragment_until_seconds = utterance.end_seconds + FRAGMENT_SECONDS

    def allow_repeats_of(self, utterance: Utterance) -> None:
        self._repeats_until_seconds = utterance.end_seconds + REPEAT_SECONDS

    def start_afresh(self) -> None:
        self.misses, self.fragment = 0, None
