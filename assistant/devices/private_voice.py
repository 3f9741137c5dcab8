"""Speaks to one player, in the background. If their output goes, it falls silent: there is no other."""

import threading
from collections import deque
from collections.abc import Sequence
from typing import Protocol

from assistant.devices.device import Device, Output, Speech
from assistant.devices.local.loudspeaker import voice_for
from assistant.errors import GofishError
from assistant.language.spellings import Spellings
from assistant.speaking.sounds import NOTHING, Audio, chime, one_after_another
from assistant.storage.home import Settings
from assistant.warning import warn

CHECK_SECONDS = 2.0
# Anything older has been overtaken by play.
MOST_WAITING = 3
LAST_WORDS_SECONDS = 30.0


class PrivateSpeaker(Protocol):
    def play(self, audio: Audio) -> None:
        """With nothing to play, it only checks that it is there."""

    def hush(self) -> None:
        """Stops what is playing, and plays nothing more until `go_on`."""

    def go_on(self) -> None: ...
    def close(self) -> None: ...


class PrivateVoice(Device):
    # The name of the laptop's output, or None for a phone.
    earphones: str | None = None

    def __init__(self, output: PrivateSpeaker, settings: Settings, seat: str) -> None:
        self.seat, self._output, self._settings = seat, output, settings
        self._voice = voice_for(settings)
        self._waiting: deque[Speech] = deque(maxlen=MOST_WAITING)
        self._has_work = threading.Condition()
        self._is_open, self._is_working = True, True
        self._speaking: Speech | None = None
        self._speak(None, (), is_the_first=True)
        self._thread = threading.Thread(target=self._work, name="earphones", daemon=True)
        self._thread.start()

    @property
    def is_there(self) -> bool:
        return self._is_working

    def put_out(self, output: Output) -> None:
        with self._has_work:
            if not isinstance(output, Speech) or (output.only_if_idle and (self._waiting or self._speaking)):
                return
            self._waiting = deque([*(each for each in self._waiting if not each.gives_way), output], MOST_WAITING)
            if self._speaking and self._speaking.gives_way:
                self._output.hush()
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
                self._speaking = None
                self._has_work.wait_for(lambda: self._waiting or not self._is_open, CHECK_SECONDS)
                if not (self._waiting or self._is_open):
                    return
                self._speaking = speech = self._waiting.popleft() if self._waiting else None
                self._output.go_on()
            self._speak(*((speech.sound, speech.sentences) if speech else (None, ())))

    def _speak(self, sound: str | None, sentences: Sequence[str], *, is_the_first: bool = False) -> None:
        """With nothing to say, it only checks that they are there."""
        try:
            parts = [chime(sound)] if sound else []
            if sentences:
                parts.append(self._voice.render(Spellings(self._settings.say_as).aloud(" ".join(sentences))))
            self._output.play(one_after_another(parts).at_volume(self._settings.volume) if parts else NOTHING)
            self._is_working = True
        except GofishError as error:
            # No message here may hold the words that were being said.
            if is_the_first:
                warn(str(error))
            self._is_working = False
            with self._has_work:
                self._waiting.clear()
