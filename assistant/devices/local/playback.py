"""The reply that is in the air, and what becomes of it when someone speaks over it."""

import math
import threading
import time

from assistant.devices.events import Deliver, SpokenOver
from assistant.devices.local.loudspeaker import Loudspeaker
from assistant.hearing.audio import RATE, Clip, likeness
from assistant.hearing.echo_gate import RINGING_SECONDS, EchoGate
from assistant.language.text import words
from assistant.messages.observations import Utterance
from assistant.speaking.sounds import Audio

# A reply that gets this far isn't worth saying again. A question's point is its last word, as in "any tens?"
NEARLY_SAID, NEARLY_ASKED = 0.7, 0.97
# Other voices measure up to 0.2, and its own in a living room 0.47 or more.
ECHO_LIKENESS = 0.33


class Playback:
    def __init__(self, loudspeaker: Loudspeaker, gate: EchoGate, deliver: Deliver) -> None:
        self.loudspeaker, self._gate, self._deliver, self.may_be_spoken_over = loudspeaker, gate, deliver, True
        self.render, self.prepare = loudspeaker.render, loudspeaker.prepare
        self._audio: Audio | None = None
        self._thread = threading.Thread()
        self._text, self._was_cut_short = "", False
        self._started = self.ended = 0.0

    @property
    def is_playing(self) -> bool:
        return self._thread.is_alive()

    def start(self, audio: Audio, text: str) -> None:
        # Chatter could otherwise keep a reply from ever being heard.
        self.may_be_spoken_over = not (self._was_cut_short and text == self._text)
        self._audio, self._text, self._was_cut_short, self._started = audio, text, False, time.monotonic()
        self._thread = threading.Thread(target=self._play, args=(audio,), daemon=True)
        self._thread.start()

    def stop(self, *, is_for_good: bool = False) -> None:
        """Any thread may call it. A voice may have been only chatter, but a key is always meant."""
        if (share := self.loudspeaker.stop()) is not None:
            self._gate.cut_short(time.monotonic())
            if share < (NEARLY_ASKED if self._text.endswith("?") else NEARLY_SAID) and not is_for_good:
                self._was_cut_short = True
                self._deliver(SpokenOver("loudspeaker"))

    def ends_with_its_echo(self, clip: Clip) -> bool:
        """A player goes on after the referee has stopped."""
        echo_ended = (math.inf if self.is_playing else self.ended) + self._gate.delay_seconds + RINGING_SECONDS
        return self._started <= clip.end_seconds <= echo_ended

    def is_like_the_reply(self, clip: Clip, utterance: Utterance) -> bool:
        """A player says something else, in another voice."""
        if not self._audio:
            return False
        heard, said = words(utterance.text), words(self._text)
        has_its_words = bool(heard) and 3 * sum(word in said for word in heard) >= 2 * len(heard)
        return has_its_words or likeness(clip.samples, self._audio.at(RATE)) >= ECHO_LIKENESS

    def _play(self, audio: Audio) -> None:
        self.loudspeaker.play(audio, self._gate)
        self.ended = time.monotonic()
