"""Sets up the chosen recogniser, and the chosen way of listening."""

from pathlib import Path

from assistant.app import model_store
from assistant.app.display import warn
from assistant.app.home import EngineName, Settings
from assistant.errors import GofishError
from assistant.hearing.engine import Engine
from assistant.hearing.listener import Listener
from assistant.hearing.voice_detection import Segmenter
from assistant.language.parser import Parser
from assistant.systems import loading_libraries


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


def listener_for(settings: Settings, *, is_heard: bool) -> Listener:
    """`is_heard` is whether the referee speaks aloud. In a very loud room, it would never get to finish."""
    segmenter = Segmenter(early=True, unfinished_seconds=settings.wait_seconds)
    if is_heard and settings.talk_over and settings.listen == "always":
        try:
            from assistant.hearing.echo_canceller import EchoCanceller

            return Listener(segmenter, EchoCanceller())
        except (ImportError, OSError) as error:
            warn(f"The echo canceller won't load ({error}), so I won't listen while I speak. Try installing again.")
    return Listener(segmenter, needs_a_key=settings.listen == "key")
