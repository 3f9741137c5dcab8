"""Plays a --record folder again. Each utterance is recognised afresh, so a fix to the ears shows in the replay."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soundfile

from assistant.activities.setup.plan import Choices, EarlierGame
from assistant.activities.table_game import Host
from assistant.activities.teaching.coach import CoachedHost
from assistant.app import past_games, saves
from assistant.app.choices import Choice
from assistant.app.display import warn
from assistant.app.evening import Evening
from assistant.app.mouth import Mouth
from assistant.app.recorder import BEFORE, LOG, OFFERED, RESUMED, VERSION, Entry, Opening, sound_file
from assistant.app.rules_files import presets
from assistant.errors import GofishError
from assistant.files import expanded, read_own_text
from assistant.hearing.audio import RATE, Clip, Samples
from assistant.hearing.sound_files import MAX_UTTERANCE_FILE_SECONDS, read_recording
from assistant.language.parser import Parser
from assistant.messages.lines import line

MAX_LOG_BYTES = 32 * 1024 * 1024


def folder_named(source: str) -> Path | None:
    """If --input names a recorded game, by its folder or its log."""
    path = expanded(source)
    folder = path.parent if path.name == LOG else path
    return folder if source not in ("mic", "text", "-") and os.path.isfile(folder / LOG) else None  # noqa: PTH113


def read(folder: Path, parser: Parser) -> tuple[Host, Opening, list[Entry]]:
    path = folder / LOG
    first, *rest = [text for text in read_own_text(path, MAX_LOG_BYTES).split("\n") if text.strip()] or [""]
    try:
        opening = Opening.model_validate_json(first)
    except ValueError as error:
        raise GofishError(f"{path} is damaged at its first line, or wasn't made by --record. Copy it again.") from error
    if opening.version > VERSION:
        raise GofishError(f"{folder} was recorded by a newer gofish. Upgrade gofish to replay it.")
    entries = []
    for number, text in enumerate(rest, start=2):
        try:
            entries.append(Entry.model_validate_json(text))
        except ValueError:
            warn(f"{path} is damaged at line {number}, so it is replayed only that far.")
            break

    def unfinished(names: frozenset[str]) -> EarlierGame | None:
        game = past_games.left_by(names, folder / OFFERED)
        return game.with_its_table if game else None

    resumed, before = (_game_in(folder / name) for name in (RESUMED, BEFORE))
    settled = (opening.players, opening.first, opening.rules, opening.remembered, parser.rank_sounding_like)
    choices, referee = (
        Choices(presets(), *settled, unfinished=unfinished, just_ended=before),
        resumed.referee if resumed else None,
    )
    if opening.learners:
        return CoachedHost(choices, opening.learners, parser.pack, referee, opening.seed), opening, entries
    return Host(choices, referee), opening, entries


def _game_in(path: Path) -> EarlierGame | None:
    return saves.read_game(path, will_go_on=False).with_its_table if path.exists() else None


def replay(evening: Evening, mouth: Mouth | None, folder: Path, entries: Sequence[Entry]) -> None:
    if any(entry.kind == "spoken" for entry in entries):
        evening.load_engine()
    evening.open()
    for entry in entries:
        match entry.kind:
            case "typed":
                evening.typed(entry.text or "", folder, entry.start_seconds)
            case "spoken":
                clip = Clip(_sound(folder, entry), entry.start_seconds, entry.end_seconds)
                evening.spoken(clip, entry.question_ended_seconds)
            case "played":
                evening.played(_sound(folder, entry), entry.text, entry.start_seconds)
            case "chosen":
                evening.chosen(
                    Choice(entry.text or "", entry.meant.opened() if entry.meant else None), entry.start_seconds
                )
            case "seen":
                evening.see(entry.sightings)
            case "silence":
                evening.silence()
            case "overdue":
                evening.silence_in_a_recording()
            case "told" if entry.text in evening.parser.pack.replies.replies:
                evening.tell(line(str(entry.text)))
            case "replied":
                if mouth and (audio := mouth.render(*evening.reply)):
                    mouth.play(audio)
                evening.replied()
            case "cut_short":
                evening.cut_short()


def _sound(folder: Path, entry: Entry) -> Samples:
    """Sample for sample as it was heard, once the ordinary reader has found nothing wrong with the file."""
    path = sound_file(folder, entry.sound)
    checked = read_recording(path)
    with path.open("rb") as file:
        samples, rate = soundfile.read(file, MAX_UTTERANCE_FILE_SECONDS * RATE, dtype="float32")
    return np.nan_to_num(samples) if rate == RATE and samples.ndim == 1 else checked
