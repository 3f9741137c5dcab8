"""`gofish hear`: what each recording means on its own."""

import json
from collections.abc import Sequence

from assistant.errors import GofishError
from assistant.files import given_path
from assistant.hearing.engine import Engine
from assistant.hearing.recordings import hear_recording
from assistant.hearing.sound_files import read_recording
from assistant.language.answers import reading_on_its_own
from assistant.language.text import printable
from assistant.messages.observations import Context
from assistant.views.report import Json, meaning
from assistant.warning import warn


def hear_file(engine: Engine, file: str, context: Context) -> Json:
    try:
        utterance = hear_recording(engine, read_recording(given_path(file)), context)
    except GofishError as error:
        return {"file": file, "heard": None, "understood": None, "error": str(error)}
    reading = reading_on_its_own(utterance, context.listening)
    report: Json = {"file": file, "heard": utterance.text, "understood": None}
    return report | {"understood" if reading.is_sure else "guess": meaning(reading.meanings)} if reading else report


def hear_files(engine: Engine, files: Sequence[str], context: Context, *, as_json: bool) -> bool:
    """Whether they could all be read. One that can't doesn't stop the rest."""
    all_read = True
    for file in files:
        report = hear_file(engine, file, context)
        if "error" in report:
            warn(report["error"])
            all_read = False
        if as_json:
            print(json.dumps(report), flush=True)
        elif "error" not in report:
            print(printable(f'{file}: "{report["heard"]}" means {_described(report)}'), flush=True)
    return all_read


def _described(report: Json) -> str:
    moves, move = [], report["understood"] or report.get("guess")
    while move:
        moves.append(" ".join(str(value) for part, value in move.items() if value is not None and part != "then"))
        move = move.get("then")
    return "perhaps " * ("guess" in report) + (", then ".join(moves) or "nothing in the game")
