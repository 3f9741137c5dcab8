"""Hears a recording of one utterance."""

from assistant.hearing.audio import Samples
from assistant.hearing.engine import Engine
from assistant.hearing.voice_detection import speech_in
from assistant.messages.observations import Context, Utterance


def hear_recording(engine: Engine, samples: Samples, context: Context) -> Utterance:
    """If it is too long to take at once, the first part that is game talk is what counts."""
    parts = [engine.recognise(piece, context) for piece in speech_in(samples)]
    chatter = Utterance(" ".join(part.text for part in parts).strip())
    return next((part for part in parts if part.readings or part.garbled), chatter)
