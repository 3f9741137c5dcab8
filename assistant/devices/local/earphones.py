"""Speaks on one named output, in the background. If that output goes, it falls silent: there is no other."""

import threading
from collections import deque
from collections.abc import Sequence

from assistant.devices.device import Device, Output, Speech
from assistant.devices.local.loudspeaker import voice_for
from assistant.devices.local.private_output import NOTHING, PrivateOutput
from assistant.errors import GofishError
from assistant.language.spellings import Spellings
from assistant.speaking.sounds import chime, one_after_another
from assistant.storage.home import Settings
from assistant.warning import warn

CHECK_SECONDS = 2.0
# Anything older has been overtaken by play.
MOST_WAITING = 3
LAST_WORDS_SECONDS = 30.0


class Earphones(Device):
    def __init__(self, device: str, settings: Settings, seat: str) -> None:
        self.seat = seat
        self._output, self._settings = PrivateOutput(device, settings.speaker), settings
        self._voice = voice_for(settings)
        self._waiting: deque[tuple[str | None, Sequence[str]]] = deque(maxlen=MOST_WAITING)
        self._has_work = threading.Condition()
        self._is_open, self._is_speaking, self.is_there = True, False, True
        self._speak(None, (), is_the_first=True)
        self._thread = threading.Thread(target=self._work, name="earphones", daemon=True)
        self._thread.start()

    def put_out(self, output: Output) -> None:
        with self._has_work:
            if isinstance(output, Speech) and not (output.only_if_idle and (self._waiting or self._is_speaking)):
                self._waiting.append((output.sound, output.sentences))
                self._has_work.notify()

    def adjust(self, settings: Settings) -> None:
        self._settings, self._voice.words_per_minute = settings, settings.words_per_minute

    def hush(self) -> None:
        with self._has_work:
            self._waiting.clear()
            self._output.hush()

    def close(self) -> None:
        """What is waiting is said first."""
        with self._has_work:
            self._is_open = False
            self._has_work.notify()
        self._thread.join(LAST_WORDS_SECONDS)
        self.hush()
        self._voice.close()
        self._output.close()

    def _work(self) -> None:
        while True:
            with self._has_work:
                self._is_speaking = False
                self._has_work.wait_for(lambda: self._waiting or not self._is_open, CHECK_SECONDS)
                if not (self._waiting or self._is_open):
                    return
                self._is_speaking = bool(self._waiting)
                sound, sentences = self._waiting.popleft() if self._waiting else (None, ())
                self._output.go_on()
            self._speak(sound, sentences)

    def _speak(self, sound: str | None, sentences: Sequence[str], *, is_the_first: bool = False) -> None:
        """With nothing to say, it only checks that they are there."""
        try:
            parts = [chime(sound)] if sound else []
            if sentences:
                parts.append(self._voice.render(Spellings(self._settings.say_as).aloud(" ".join(sentences))))
            self._output.play(one_after_another(parts).at_volume(self._settings.volume) if parts else NOTHING)
            self.is_there = True
        except GofishError as error:
            # No message here may hold the words that were being said.
            if is_the_first:
                warn(str(error))
            self.is_there = False
            with self._has_work:
                self._waiting.clear()
