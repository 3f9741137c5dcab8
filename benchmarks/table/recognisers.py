"""Ours and the two baselines, behind one face."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from assistant.hearing.audio import Samples
from assistant.hearing.engine import Engine
from assistant.hearing.recordings import hear_recording
from assistant.language.pack import english
from assistant.language.parser import Parser
from assistant.messages.observations import Context, Utterance
from benchmarks.rig import whisper
from benchmarks.table.plain_whisper import PlainWhisperEngine


class Recogniser(NamedTuple):
    title: str
    engine: Callable[[], Engine]

    def hear(self, samples: Samples, context: Context) -> Utterance:
        """A baseline gets each clip whole, since trimming it is a part of ours."""
        if self is OURS:
            return hear_recording(self.engine(), samples, context)
        return self.engine().recognise(samples, context)


@cache
def _sphinx() -> Engine:
    from benchmarks.table.sphinx import SphinxEngine

    return SphinxEngine(Parser(english()))


OURS = Recogniser("gofish", whisper)
PLAIN = Recogniser("plain whisper-base", cache(lambda: PlainWhisperEngine(Parser(english()))))
SPHINX = Recogniser("PocketSphinx", _sphinx)
ALL = {"gofish": OURS, "whisper": PLAIN, "sphinx": SPHINX}
