"""The lines of a transcript or a pipe, as events."""

from collections.abc import Iterator
from pathlib import Path

from assistant.devices.events import Event, KeyPressed, Typed
from assistant.devices.files.lines import BLOCK_BYTES, spoken_lines
from assistant.devices.terminal import console
from assistant.errors import GofishError
from assistant.files import WIDE_ENCODINGS, encoding_of, opened

MAX_TRANSCRIPT_BYTES = 16 * 1024 * 1024
# A file with such a name is a damaged recording, and never a transcript.
SOUND_SUFFIXES = (
    ".wav",
    ".flac",
    ".ogg",
    ".oga",
    ".opus",
    ".mp3",
    ".aif",
    ".aiff",
    ".m4a",
    ".aac",
    ".webm",
    ".mp4",
    ".mov",
)


def check_input_file(path: Path) -> bool:
    """Whether it is a recording. This comes before the game starts, so that a wrong name leaves no empty game."""
    # FFmpeg is large, and a live game has no use for it.
    from assistant import media
    from assistant.hearing.sound_files import stream_recording

    if path.exists() and not (path.is_file() or path.is_dir()):
        return False
    with opened(path) as file:
        start = file.read(BLOCK_BYTES)
    is_text = b"\0" not in start[:1024] or encoding_of(start) in WIDE_ENCODINGS
    if not is_text or path.suffix.lower() in SOUND_SUFFIXES or media.holds(path, "audio"):
        next(stream_recording(path))
        return True
    if path.stat().st_size > MAX_TRANSCRIPT_BYTES:
        limit = MAX_TRANSCRIPT_BYTES // 2**20
        raise GofishError(f"{path} is larger than {limit} MB, the most I read as a transcript. Cut it into parts.")
    return False


def events_in_a_file(path: Path) -> Iterator[Event]:
    with path.open("rb") as file:
        yield from (Typed("transcript", text, path.parent) for text in spoken_lines(file.read1))


def events_from_a_pipe(*, keep_blank: bool) -> Iterator[Event]:
    """A blank line stands for Enter."""
    for text in spoken_lines(console.read_input, keep_blank=keep_blank):
        yield Typed("pipe", text) if text else KeyPressed("pipe", "enter")
