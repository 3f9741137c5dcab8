"""Speaks on one named output, in the background. If that output goes, it falls silent: there is no other."""

import itertools
import threading
from collections import deque
from collections.abc import Sequence

from assistant import pulse_audio
from assistant.app.display import warn
from assistant.app.home import Settings
from assistant.app.mouth import voice_for
from assistant.errors import GofishError
from assistant.language.spellings import Spellings
from assistant.sound_devices import in_use, rescan
from assistant.speaking.private_output import find_private_output
from assistant.speaking.sounds import chime, one_after_another

CHECK_SECONDS = 1.0
# With no sound server, only a rescan finds them again, and each costs the microphone a moment.
CHECKS_PER_RESCAN = 10
# Anything older has been overtaken by play.
MOST_WAITING = 3
LAST_WORDS_SECONDS = 30.0


class Earphones:
    def __init__(self, device: str, settings: Settings) -> None:
        self._device, self._settings, self._voice = device, settings, voice_for(settings)
        self._waiting: deque[tuple[str | None, Sequence[str]]] = deque(maxlen=MOST_WAITING)
        self._has_work, self._hushed = threading.Condition(), threading.Event()
        self._is_open, self._is_speaking, self.is_there = True, False, True
        self._failures = itertools.count(1)
        self._speak(None, (), is_the_first=True)
        self._thread = threading.Thread(target=self._work, name="earphones", daemon=True)
        self._thread.start()

    def say(self, sound: str | None, sentences: Sequence[str], *, only_if_idle: bool = False) -> None:
        with self._has_work:
            if not (only_if_idle and (self._waiting or self._is_speaking)):
                self._waiting.append((sound, sentences))
                self._has_work.notify()

    def adjust(self, settings: Settings) -> None:
        self._settings, self._voice.words_per_minute = settings, settings.words_per_minute

    def hush(self) -> None:
        with self._has_work:
            self._waiting.clear()
            self._hushed.set()

    def close(self) -> None:
        """What is waiting is said first."""
        with self._has_work:
            self._is_open = False
            self._has_work.notify()
        self._thread.join(LAST_WORDS_SECONDS)
        self.hush()
        self._voice.close()

    def _work(self) -> None:
        while True:
            with self._has_work:
                self._is_speaking = False
                self._has_work.wait_for(lambda: self._waiting or not self._is_open, CHECK_SECONDS)
                if not (self._waiting or self._is_open):
                    return
                self._is_speaking = bool(self._waiting)
                sound, sentences = self._waiting.popleft() if self._waiting else (None, ())
                self._hushed.clear()
            self._speak(sound, sentences)

    def _speak(self, sound: str | None, sentences: Sequence[str], *, is_the_first: bool = False) -> None:
        """With nothing to say, it only checks that they are there."""
        try:
            parts = [chime(sound)] if sound else []
            if sentences:
                parts.append(self._voice.render(Spellings(self._settings.say_as).aloud(" ".join(sentences))))
            # A rescan would give its number to another device.
            with in_use():
                output = find_private_output(self._device, self._settings.speaker)
                if parts:
                    output.play(one_after_another(parts).at_volume(self._settings.volume), self._hushed)
            self.is_there = True
        except GofishError as error:
            # No message here may hold the words that were being said.
            if is_the_first:
                warn(str(error))
            elif not pulse_audio.devices("output").titles and next(self._failures) % CHECKS_PER_RESCAN == 0:
                rescan()
            self.is_there = False
            with self._has_work:
                self._waiting.clear()
