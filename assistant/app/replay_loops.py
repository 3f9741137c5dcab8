"""Plays from input that isn't live: typed lines, a transcript, or a recording of a whole game."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from assistant.app.evening import Evening
from assistant.app.mouth import Mouth
from assistant.app.text_input import spoken_lines
from assistant.errors import GofishError
from assistant.files import unreadable, wide_encoding
from assistant.hearing.audio import is_recording, stream_recording
from assistant.hearing.voice_detection import utterances_in

MAX_TRANSCRIPT_BYTES = 16 * 1024 * 1024


def keyboard_lines() -> Iterable[str]:
    """Unbuffered, so that a thread left waiting here holds no lock when the program ends."""

    def read(size: int) -> bytes:
        try:
            if sys.platform == "win32" and sys.stdin.isatty():
                return sys.stdin.readline().encode()
            return os.read(0, size)
        except OSError:
            return b""

    return spoken_lines(read)


def check_input_file(path: Path) -> bool:
    """Whether it is a recording. This comes before the game starts, so that a wrong name leaves no empty game."""
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):
            return False
        with path.open("rb") as file:
            start, size = file.read(1024), os.fstat(file.fileno()).st_size
    except OSError as error:
        raise unreadable(path, error) from error
    if is_recording(path, start):
        next(stream_recording(path))
        return True
    if size > MAX_TRANSCRIPT_BYTES or (b"\0" in start and not wide_encoding(start)):
        limit = MAX_TRANSCRIPT_BYTES // 2**20
        raise GofishError(f"{path} isn't a transcript (text, up to {limit} MB) or a WAV, FLAC, OGG or MP3 recording.")
    return False


def play_typed(evening: Evening, mouth: Mouth | None) -> None:
    is_a_person = os.isatty(0)
    speak(evening, mouth)
    for text in keyboard_lines():
        evening.typed(text)
        speak(evening, mouth)
        # A program is owed one object for each line that it sends, even after the game.
        if is_a_person and evening.host.is_done:
            return


def play_transcript(evening: Evening, mouth: Mouth | None, path: Path) -> None:
    speak(evening, mouth)
    with path.open("rb") as file:
        for text in spoken_lines(file.read1):
            evening.typed(text, path.parent)
            speak(evening, mouth)


def play_recording(evening: Evening, mouth: Mouth | None, path: Path) -> None:
    speak(evening, mouth)
    quiet_since = 0.0
    for clip in utterances_in(stream_recording(path)):
        patience = evening.step.patience_seconds
        was_silent = patience is not None and clip.start_seconds - quiet_since >= patience
        evening.spoken(clip, after=evening.host.silence().lines if was_silent else ())
        speak(evening, mouth)
        quiet_since = clip.end_seconds


def speak(evening: Evening, mouth: Mouth | None) -> None:
    if mouth and (audio := mouth.render(*evening.reply)):
        mouth.play(audio)
    evening.replied()
