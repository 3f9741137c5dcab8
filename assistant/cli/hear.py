"""`gofish hear`: what each recording means on its own."""

import json
import math
from collections.abc import Callable, Sequence

from assistant.errors import GofishError
from assistant.files import given_path
from assistant.hearing.engine import Engine
from assistant.hearing.recordings import hear_recording, voiceprints_in
from assistant.hearing.sound_files import read_recording
from assistant.hearing.voices.odds import Known, speaker_odds
from assistant.language.answers import reading_on_its_own
from assistant.language.names import is_usable
from assistant.language.text import printable
from assistant.messages.observations import Context, Voiceprint
from assistant.views.report import Json, meaning
from assistant.warning import warn


def voices_in(samples: Sequence[str], player_called: Callable[[str], str | None]) -> Known:
    """Each sample is NAME=FILE."""
    known: dict[str, list[Voiceprint]] = {}
    for sample in samples:
        name, _, file = (part.strip() for part in sample.partition("="))
        if not (file and is_usable(name)):
            raise GofishError(f"--sample {sample} isn't a name and a recording. Write it as: --sample Maya=maya.wav")
        if not (prints := voiceprints_in(read_recording(given_path(file)))):
            raise GofishError(f"Nobody speaks in {file}. Give a recording of {name} saying a sentence or two.")
        earlier = next((each for each in known if each.casefold() == name.casefold()), name)
        known.setdefault(player_called(name) or earlier, []).extend(prints)
    return known


def hear_file(engine: Engine, file: str, context: Context, known: Known | None = None) -> Json:
    try:
        utterance = hear_recording(engine, read_recording(given_path(file)), context)
    except GofishError as error:
        return {"file": file, "heard": None, "understood": None, "error": str(error)}
    reading = reading_on_its_own(utterance, context.listening)
    report: Json = {"file": file, "heard": utterance.text, "understood": None}
    if known:
        odds = speaker_odds(utterance.voiceprint, known) if utterance.voiceprint else dict.fromkeys(known, 0.0)
        # Rounded down, so that they never add up to more than 1.
        report["speaker"] = {player: math.floor(1000 * each) / 1000 for player, each in odds.items()}
    return report | {"understood" if reading.is_sure else "guess": meaning(reading.meanings)} if reading else report


def hear_files(engine: Engine, files: Sequence[str], context: Context, known: Known, *, as_json: bool) -> bool:
    """Whether they could all be read. One that can't doesn't stop the rest."""
    all_read = True
    for file in files:
        report = hear_file(engine, file, context, known)
        if "error" in report:
            warn(report["error"])
            all_read = False
        if as_json:
            print(json.dumps(report), flush=True)
        elif "error" not in report:
            print(printable(f'{file}: "{report["heard"]}" means {_described(report)}{_said_by(report)}'), flush=True)
    return all_read


def _said_by(report: Json) -> str:
    if not (odds := report.get("speaker")) or not report["heard"]:
        return ""
    speaker, share = max([*odds.items(), ("someone else", 1 - sum(odds.values()))], key=lambda each: each[1])
    return f", and sounds like {speaker} ({share:.0%})"


def _described(report: Json) -> str:
    moves, move = [], report["understood"] or report.get("guess")
    while move:
        moves.append(" ".join(str(value) for part, value in move.items() if value is not None and part != "then"))
        move = move.get("then")
    return "perhaps " * ("guess" in report) + (", then ".join(moves) or "nothing in the game")
