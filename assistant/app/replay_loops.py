"""Plays from input that isn't live: typed lines, a transcript, or a recording of a whole game."""

import heapq
from collections.abc import Iterable, Iterator
from pathlib import Path

from assistant import media
from assistant.app import terminal
from assistant.app.evening import Evening
from assistant.app.mouth import Mouth
from assistant.app.text_input import BLOCK_BYTES, spoken_lines
from assistant.app.turn_taking import TurnTaker
from assistant.errors import GofishError
from assistant.files import WIDE_ENCODINGS, encoding_of, opened
from assistant.game.sightings import Sighting
from assistant.hearing.audio import Clip
from assistant.hearing.sound_files import stream_recording
from assistant.hearing.voice_detection import UNFINISHED_SECONDS, Segmenter, utterances_in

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


def keyboard_lines(*, keep_blank: bool = False) -> Iterable[str]:
    return spoken_lines(terminal.read_input, keep_blank=keep_blank)


def check_input_file(path: Path) -> bool:
    """Whether it is a recording. This comes before the game starts, so that a wrong name leaves no empty game."""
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


def play_typed(evening: Evening, mouth: Mouth | None) -> None:
    is_a_person = terminal.has_a_person()
    speak(evening, mouth)
    for text in keyboard_lines():
        evening.typed(text)
        speak(evening, mouth)
        # A program is owed one object for each line that it sends, even after the game.
        if is_a_person and evening.host.is_done:
            return


def transcript_lines(path: Path) -> Iterator[str]:
    with path.open("rb") as file:
        yield from spoken_lines(file.read1)


def play_transcript(evening: Evening, mouth: Mouth | None, path: Path) -> None:
    speak(evening, mouth)
    for text in transcript_lines(path):
        evening.typed(text, path.parent)
        speak(evening, mouth)


def play_recording(
    evening: Evening,
    mouth: Mouth | None,
    path: Path,
    video: Path | None = None,
    *,
    wait_seconds: float = UNFINISHED_SECONDS,
    needs_its_name: bool = False,
) -> None:
    """A video of the same game is taken to begin at the same moment."""
    speak(evening, mouth)
    segmenter = Segmenter(early=True, unfinished_seconds=wait_seconds)
    turns = TurnTaker(evening, segmenter, needs_its_name=needs_its_name)
    blocks = map(evening.recorder.keep_sound, stream_recording(path))
    clips = ((clip.end_seconds, clip) for clip in utterances_in(blocks, segmenter))
    quiet_since = 0.0
    for seconds, news in heapq.merge(clips, _sightings(video, evening), key=lambda timed: timed[0]):
        patience, began = evening.step.patience_seconds, news.start_seconds if isinstance(news, Clip) else seconds
        if patience is not None and began - quiet_since >= patience:
            evening.silence_in_a_recording()
        if isinstance(news, Clip):
            turns.take(news)
        else:
            evening.see([news])
        speak(evening, mouth)
        quiet_since = seconds


def _sightings(video: Path | None, evening: Evening) -> Iterator[tuple[float, Clip | Sighting]]:
    if video:
        from assistant.seeing.watcher import sightings_in_video

        yield from sightings_in_video(video, evening.host.rules.book_size)


def speak(evening: Evening, mouth: Mouth | None) -> None:
    if mouth and (audio := mouth.render(*evening.reply)):
        mouth.play(audio)
    evening.replied()
