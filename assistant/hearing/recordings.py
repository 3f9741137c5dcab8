"""Hears a recording of one utterance."""

import math
from dataclasses import replace

import numpy as np

from assistant.hearing.audio import RATE, Samples
from assistant.hearing.engine import Engine
from assistant.hearing.voice_detection import speech_in
from assistant.hearing.voices.prints import MOST_SECONDS, voiceprint
from assistant.messages.observations import Context, Utterance, Voiceprint


def hear_recording(engine: Engine, samples: Samples, context: Context) -> Utterance:
    """If it is too long to take at once, the first part that is game talk is what counts."""
    parts = [with_its_voiceprint(engine.recognise(piece, context), piece) for piece in speech_in(samples)]
    chatter = Utterance(
        " ".join(part.text for part in parts).strip(), voiceprint=parts[0].voiceprint if parts else None
    )
    return next((part for part in parts if part.readings or part.garbled), chatter)


def voiceprints_in(samples: Samples) -> list[Voiceprint]:
    """Of one person, who may speak at length."""
    pieces = (np.array_split(each, math.ceil(len(each) / RATE / MOST_SECONDS)) for each in speech_in(samples))
    return [found for parts in pieces for part in parts if (found := voiceprint(part))]


def with_its_voiceprint(utterance: Utterance, samples: Samples) -> Utterance:
    return replace(utterance, voiceprint=voiceprint(samples))
