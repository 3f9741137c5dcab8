"""The process that owns pyttsx3, which can hang and prints to standard output."""

import json
import re
import sys
import threading
import time
from typing import Any

import pyttsx3

from assistant.worker import answering

SETTING_SECONDS, POLL_SECONDS, SETTLING_SECONDS = 1.0, 0.005, 0.08
# As in "en_GB", "gmw/en" and "TTS_MS_EN-US_ZIRA_11.0".
_ENGLISH = re.compile(r"(?<![a-z])(en(?![a-z])|english)", re.IGNORECASE)
# The clear ones that come with each system. A Mac lists its joke voices first.
_CLEAREST = ("samantha", "daniel", "karen", "moira", "tessa", "alex", "zira", "david", "hazel")


class Synthesiser:
    def __init__(self) -> None:
        self._engine = pyttsx3.init()
        self._usual_voice = self._engine.getProperty("voice")
        self._chosen: tuple[str, int] | None = None
        self._idle, self._errors = threading.Event(), list[str]()
        self._engine.connect("started-utterance", lambda **_: self._idle.clear())
        self._engine.connect("finished-utterance", lambda **_: self._idle.set())
        self._engine.connect("error", self._on_error)

    def render(self, text: str, path: str, voice: str, words_per_minute: int) -> list[str]:
        """Gives what went wrong, if anything did."""
        self._errors.clear()
        self._idle.set()
        if (voice, words_per_minute) != self._chosen:
            self._choose(voice, words_per_minute)
        if not self._errors:
            # Left idle, as 2.99 leaves it, the engine would end its loop before it began and cut the phrase off.
            self._engine.proxy.setBusy(True)
            self._engine.save_to_file(text, path)
            self._engine.runAndWait()
            # Only espeak returns before the file is written, and only it says that it has started.
            self._idle.wait()
        return self._errors[:1]

    def _on_error(self, exception: Exception, **_: Any) -> None:
        self._errors.append(str(exception))
        self._idle.set()

    def _choose(self, name: str, words_per_minute: int) -> None:
        engine, voice = self._engine, self._voice_called(name) if name else self._english_voice()
        if name and not voice:
            self._errors.append(f"no voice is called {name!r}")
            return
        # While it is idle, a setting takes effect at once.
        engine.proxy.setBusy(False)
        if voice:
            engine.setProperty("voice", voice)
        engine.setProperty("rate", words_per_minute)
        if sys.platform == "linux":
            # espeak sets the rate on a thread of its own, and pyttsx3 cancels that if it still is at the next run.
            deadline = time.monotonic() + SETTING_SECONDS
            while engine.getProperty("rate") != words_per_minute and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)
            time.sleep(SETTLING_SECONDS)
        self._chosen = None if self._errors else (name, words_per_minute)

    def _voice_called(self, name: str) -> str | None:
        voices = self._engine.getProperty("voices")
        return next((str(each.id) for each in voices if name.casefold() in f"{each.name} {each.id}".casefold()), None)

    def _english_voice(self) -> str | None:
        """The system's own if that is English. On macOS 15 its own has no name, and may be in any language."""
        if _ENGLISH.search(self._usual_voice or ""):
            return str(self._usual_voice)
        voices = self._engine.getProperty("voices")
        english = [str(each.id) for each in voices if _ENGLISH.search(f"{each.id} {each.name} {each.languages}")]
        clearest = (each for name in _CLEAREST for each in english if name in each.casefold())
        return self._usual_voice if self._usual_voice in english else next(clearest, next(iter(english), None))


def main() -> None:
    reply, synthesiser = answering(), Synthesiser()
    for line in sys.stdin:
        reply(synthesiser.render(**json.loads(line)))


if __name__ == "__main__":
    main()
