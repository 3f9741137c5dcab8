"""The system's own voice or Piper's, rendered in another process so that it can never hang the game."""

import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np
import soundfile

from assistant.errors import GofishError
from assistant.speaking.sounds import Audio
from assistant.systems import advice
from assistant.worker import NoAnswer, Worker, python_running

DEADLINE_SECONDS = 10.0
# Held back on the disk and let go when it fills, so that there is room to say so. It is about a minute of speech.
RESERVE_BYTES = 3 * 2**20
_MEMORY = "/dev/shm"
QUIETEST_KEPT = 0.003
WORKER = python_running("assistant.speaking.render_worker")
# Each system's synthesiser takes some of these for commands.
_MARKUP = re.compile(r"[<>\[\]\\&\x00-\x1f]")


class Voice:
    def __init__(
        self,
        name: str = "",
        words_per_minute: int = 165,
        worker: Sequence[str] = WORKER,
        deadline_seconds: float = DEADLINE_SECONDS,
    ) -> None:
        self.name, self.words_per_minute = name, words_per_minute
        self.title, self.fix = "The system's voice", advice().voice
        self._worker, self._deadline_seconds, self._reserve = Worker(worker), deadline_seconds, _reserve()

    @property
    def restarts(self) -> int:
        return self._worker.restarts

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
            manner: dict[str, str | int] = {"voice": self.name, "words_per_minute": self.words_per_minute}
            self._request({"text": _MARKUP.sub(" ", text), "path": str(path)} | manner)
            try:
                # By its header, since macOS writes AIFF whatever the name.
                with path.open("rb") as file:
                    samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
            except (OSError, soundfile.SoundFileError) as error:
                raise GofishError(f"{self.title} made no sound. {self.fix}") from error
        loud = np.flatnonzero(np.abs(samples[:, 0]) > QUIETEST_KEPT)
        return Audio(samples[loud[0] : loud[-1] + 1, 0] if len(loud) else samples[:0, 0], rate)

    def close(self) -> None:
        if self._reserve:
            self._reserve.close()
        self._worker.close()

    def _request(self, request: dict[str, str | int]) -> None:
        try:
            errors = self._worker.ask(request, self._deadline_seconds)
        except NoAnswer as error:
            raise GofishError(f"{self.title} isn't answering. {self.fix}") from error
        if errors:
            raise GofishError(f"{self.title} failed: {errors[0]}. Check the voice line in settings.toml.")


def piper_voice(model: Path, words_per_minute: int) -> Voice:
    voice = Voice(str(model), words_per_minute, python_running("assistant.speaking.piper_worker", str(model)))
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
