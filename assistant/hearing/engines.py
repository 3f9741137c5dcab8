"""The recognisers that there are. Each has its model pinned under the same name in models/speech.toml."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, assert_never

# The command line needs the names, and mustn't wait for any library.
if TYPE_CHECKING:
    from assistant.hearing.engine import Engine
    from assistant.language.parser import Parser

EngineName = Literal["whisper", "vosk"]


def engine_called(name: EngineName, folder: Path, parser: "Parser") -> "Engine":
    match name:
        case "whisper":
            from assistant.hearing.whisper.engine import WhisperEngine

            return WhisperEngine(folder, parser)
        case "vosk":
            from assistant.hearing.vosk_engine import VoskEngine

            return VoskEngine(folder, parser)
    assert_never(name)
