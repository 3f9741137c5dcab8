"""Loads the chosen recogniser."""

from pathlib import Path

from assistant.app import model_store
from assistant.app.home import EngineName
from assistant.errors import GofishError
from assistant.hearing.engine import Engine
from assistant.language.parser import Parser


def load_engine(name: EngineName, model: Path | None, parser: Parser) -> Engine:
    folder = model_store.find(name, model)
    if name == "vosk":
        from assistant.hearing.vosk_engine import VoskEngine

        return VoskEngine(folder, parser)
    from assistant.hearing.whisper.engine import WhisperEngine

    try:
        return WhisperEngine(folder, parser)
    # onnxruntime's and tokenizers' errors have no base in common but this one.
    except Exception as error:
        raise GofishError(f"The model in {folder} is damaged. Delete it, and run: gofish models get whisper") from error
