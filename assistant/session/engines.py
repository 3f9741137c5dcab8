"""Sets up the chosen recogniser, and the echo canceller."""

from pathlib import Path
from typing import TYPE_CHECKING

from assistant.downloads import model_store
from assistant.errors import GofishError
from assistant.hearing.engine import Engine
from assistant.hearing.engines import EngineName, engine_called
from assistant.language.parser import Parser
from assistant.systems import loading_libraries
from assistant.warning import warn

if TYPE_CHECKING:
    from assistant.hearing.echo_canceller import EchoCanceller


@loading_libraries()
def load_engine(name: EngineName, model: Path | None, parser: Parser) -> Engine:
    folder = model_store.find(name, model)
    try:
        return engine_called(name, folder, parser)
    except (GofishError, ImportError):
        raise
    # onnxruntime's and tokenizers' errors have no base in common but this one.
    except Exception as error:
        raise GofishError(f"The model in {folder} is damaged. Mend it with: gofish models get {name}") from error


def echo_canceller() -> "EchoCanceller | None":
    try:
        from assistant.hearing.echo_canceller import EchoCanceller

        return EchoCanceller()
    except (ImportError, OSError) as error:
        warn(f"The echo canceller won't load ({error}), so I won't listen while I speak. Try installing again.")
        return None
