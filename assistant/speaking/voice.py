"""The system's own voice or Piper's, rendered in another process so that it can never hang the game."""

import json
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np
import soundfile

from assistant.errors import GofishError
from assistant.speaking.sounds import Audio

DEADLINE_SECONDS = 10.0
# Held back on the disk and let go when it fills, so that there is room to say so. It is about a minute of speech.
RESERVE_BYTES = 3 * 2**20
_MEMORY = "/dev/shm"
QUIETEST_KEPT = 0.003
WORKER = (sys.executable, "-P", str(Path(__file__).with_name("render_worker.py")))
# Each system's synthesiser takes some of these for commands.
_MARKUP = re.compile(r"[<>\[\]\\&\x00-\x1f]")
PIPER_WORKER = (sys.executable, "-P", str(Path(__file__).with_name("piper_worker.py")))


class Voice:
    title, fix = "The system's voice", "On Debian or Ubuntu, run: sudo apt-get install espeak-ng"

    def __init__(
        self,
        name: str = "",
        words_per_minute: int = 165,
        worker: Sequence[str] = WORKER,
        deadline_seconds: float = DEADLINE_SECONDS,
    ) -> None:
        self.name, self.words_per_minute = name, words_per_minute
        self._worker, self._deadline_seconds = worker, deadline_seconds
        self._is_closed, self.restarts, self._reserve = False, 0, _reserve()
        self._start()

    def render(self, text: str) -> Audio:
        """Raises GofishError if it fails or takes too long, and is then ready to be tried again."""
        if self._reserve and shutil.disk_usage(_scratch()).free < RESERVE_BYTES:
            self._reserve.close()
        try:
            return self._render(text)
        except OSError as error:
            raise GofishError(f"{self.title} has nowhere to work: {error.strerror}. Free some space.") from error

    def _render(self, text: str) -> Audio:
        with tempfile.TemporaryDirectory(prefix="gofish-", dir=_scratch(), ignore_cleanup_errors=True) as folder:
            path = Path(folder) / "speech.wav"
            request = {"text": _MARKUP.sub(" ", text), "path": str(path), "voice": self.name}
            self._request(json.dumps(request | {"words_per_minute": self.words_per_minute}))
            try:
                # By its header, since macOS writes AIFF whatever the name.
                with path.open("rb") as file:
                    samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
            except (OSError, soundfile.SoundFileError) as error:
                raise GofishError(f"{self.title} made no sound. {self.fix}") from error
        loud = np.flatnonzero(np.abs(samples[:, 0]) > QUIETEST_KEPT)
        return Audio(samples[loud[0] : loud[-1] + 1, 0] if len(loud) else samples[:0, 0], rate)

    def close(self) -> None:
        self._is_closed = True
        if self._reserve:
            self._reserve.close()
        self._stop()

    def _stop(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            if self._process.stdin:
                self._process.stdin.close()

    def _start(self) -> None:
        pipe = subprocess.PIPE
        # In a session of its own, so that Ctrl-C reaches only the game. It ends when its input does.
        self._process = subprocess.Popen(
            self._worker, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True, start_new_session=True
        )
        self._replies: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=_forward, args=(self._process.stdout, self._replies), daemon=True).start()

    def _request(self, request: str) -> None:
        try:
            print(request, file=self._process.stdin, flush=True)
            reply = self._replies.get(timeout=self._deadline_seconds)
        # Another thread may have closed it.
        except (OSError, ValueError, queue.Empty):
            reply = ""
        if not reply:
            self._stop()
            if not self._is_closed:
                self.restarts += 1
                self._start()
            raise GofishError(f"{self.title} isn't answering. {self.fix}")
        if errors := json.loads(reply):
            raise GofishError(f"{self.title} failed: {errors[0]}. Check the voice line in settings.toml.")


def piper_voice(model: Path, words_per_minute: int) -> Voice:
    voice = Voice(str(model), words_per_minute, (*PIPER_WORKER, str(model)))
    voice.title, voice.fix = "Piper's voice", f"Check that {model} is a Piper voice, or get it again."
    return voice


def _scratch() -> str:
    return _MEMORY if os.access(_MEMORY, os.W_OK) else tempfile.gettempdir()


def _reserve() -> IO[bytes] | None:
    with suppress(OSError):
        if _scratch() != _MEMORY:
            file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            file.write(os.urandom(RESERVE_BYTES))
            return file
    return None


def _forward(lines: Iterable[str], replies: queue.SimpleQueue[str]) -> None:
    for line in lines:
        replies.put(line)
    replies.put("")
