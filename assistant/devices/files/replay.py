"""A --record folder as events. Each utterance is recognised afresh, so a fix to the ears shows in the replay."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from assistant.devices.events import (
    Changed,
    Chosen,
    Event,
    Heard,
    Lull,
    News,
    Played,
    ReplyDue,
    Sighted,
    SpokenOver,
    Told,
    Typed,
)
from assistant.hearing.audio import RATE, Clip, Samples
from assistant.hearing.sound_files import MAX_UTTERANCE_FILE_SECONDS, read_recording
from assistant.messages.choices import Choice
from assistant.messages.observations import Utterance
from assistant.storage.recorder import Entry, sound_file

NAME = "replay"


def replayed(
    folder: Path, entries: Sequence[Entry], recognise: Callable[[Clip, str | None], Utterance]
) -> Iterator[Event]:
    for entry in entries:
        match entry.kind:
            case "typed":
                yield Typed(NAME, entry.text or "", folder, seconds=entry.start_seconds)
            case "spoken":
                clip = Clip(_sound(folder, entry), entry.start_seconds, entry.end_seconds)
                yield Heard(NAME, clip, recognise(clip, entry.seat), entry.question_ended_seconds, seat=entry.seat)
            case "played":
                yield Played(NAME, _sound(folder, entry), entry.text, seconds=entry.start_seconds)
            case "chosen":
                choice = partial(Choice, entry.text or "", entry.meant.opened() if entry.meant else None)
                yield Chosen(NAME, choice, seconds=entry.start_seconds, seat=entry.seat)
            case "seen":
                yield Sighted(NAME, entry.sightings)
            case "silence" | "overdue":
                yield Lull(NAME, is_over=entry.kind == "overdue")
            case "told" if entry.text in tuple(News):
                yield Told(NAME, News(str(entry.text)))
            case "changed" if entry.circumstances:
                yield Changed(NAME, entry.circumstances)
            case "replied":
                yield ReplyDue(NAME)
            case "cut_short":
                yield SpokenOver(NAME)


def _sound(folder: Path, entry: Entry) -> Samples:
    """Sample for sample as it was heard, once the ordinary reader has found nothing wrong with the file."""
    path = sound_file(folder, entry.sound)
    checked = read_recording(path)
    with path.open("rb") as file:
        samples, rate = soundfile.read(file, MAX_UTTERANCE_FILE_SECONDS * RATE, dtype="float32")
    return np.nan_to_num(samples) if rate == RATE and samples.ndim == 1 else checked
