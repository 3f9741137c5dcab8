"""Ours and the two baselines, behind one face."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from assistant.hearing.audio import Samples
from assistant.hearing.engine import Engine
from assistant.hearing.recordings import hear_recording
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.messages.observations import Context, Utterance
from benchmarks.table.plain_whisper import PlainWhisperEngine
from simulation.rig import whisper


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

    return SphinxEngine(Parser(chosen_pack()))


OURS = Recogniser("gofish", whisper)
PLAIN = Recogniser("plain whisper-base", cache(lambda: PlainWhisperEngine(Parser(chosen_pack()))))
SPHINX = Recogniser("PocketSphinx", _sphinx)
ALL = {"gofish": OURS, "whisper": PLAIN, "sphinx": SPHINX}
