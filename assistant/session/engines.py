"""Sets up the chosen recogniser, and the echo canceller."""

from pathlib import Path
from typing import TYPE_CHECKING

from assistant.downloads import model_store
from assistant.errors import GofishError
from assistant.hearing.engine import Engine
from assistant.language.parser import Parser
from assistant.storage.home import EngineName
from assistant.systems import loading_libraries
from assistant.warning import warn

if TYPE_CHECKING:
    from assistant.hearing.echo_canceller import EchoCanceller


@loading_libraries()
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
        raise GofishError(f"The model in {folder} is damaged. Mend it with: gofish models get whisper") from error


def echo_canceller() -> "EchoCanceller | None":
    try:
        from assistant.hearing.echo_canceller import EchoCanceller

        return EchoCanceller()
    except (ImportError, OSError) as error:
        warn(f"The echo canceller won't load ({error}), so I won't listen while I speak. Try installing again.")
        return None
