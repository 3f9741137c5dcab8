"""The process that owns pyttsx3, which can hang and prints to standard output. It takes one JSON request a line."""

import json
import os
import sys
import threading
import time
from typing import Any

import pyttsx3

SETTING_SECONDS, POLL_SECONDS, SETTLING_SECONDS = 1.0, 0.005, 0.08


def main() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    engine = pyttsx3.init()
    usual_voice = engine.getProperty("voice")
    chosen: tuple[str, int] | None = None
    finished, errors = threading.Event(), list[str]()

    def on_finished(**_: Any) -> None:
        finished.set()

    def on_error(exception: Exception, **_: Any) -> None:
        errors.append(str(exception))
        finished.set()

    engine.connect("finished-utterance", on_finished)
    engine.connect("error", on_error)
    for line in sys.stdin:
        request = json.loads(line)
        finished.clear()
        errors.clear()
        if voice := _voice_called(engine, request["voice"]) if request["voice"] else usual_voice:
            if (wanted := (voice, request["words_per_minute"])) != chosen:
                _choose(engine, *(chosen := wanted))
            # One phrase a call: the espeak driver has room for only one, and returns before it is written.
            engine.save_to_file(request["text"], request["path"])
            engine.runAndWait()
            finished.wait()
        else:
            errors.append(f"no voice is called {request['voice']!r}")
        print(json.dumps(errors[:1]), file=replies, flush=True)


def _choose(engine: Any, voice: str, words_per_minute: int) -> None:
    engine.setProperty("voice", voice)
    engine.setProperty("rate", words_per_minute)
    if sys.platform == "linux":
        # espeak sets the rate on a thread of its own, and pyttsx3 cancels that if it is still going at the next run.
        engine.proxy.setBusy(False)
        deadline = time.monotonic() + SETTING_SECONDS
        while engine.getProperty("rate") != words_per_minute and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        time.sleep(SETTLING_SECONDS)


def _voice_called(engine: Any, name: str) -> str | None:
    voices = engine.getProperty("voices")
    return next((str(each.id) for each in voices if name.casefold() in f"{each.name} {each.id}".casefold()), None)


if __name__ == "__main__":
    main()
