"""A baseline: whisper-base as it comes (fp32, a 30 s window, no prompt, greedy), followed by our parser."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from assistant.downloads import model_files
from assistant.hearing.audio import Samples
from assistant.hearing.whisper.graphs import convert
from assistant.hearing.whisper.network import Network
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.observations import Context, Utterance
from assistant.storage.home import model_cache
from benchmarks.table import kept

MAX_TOKENS = 40


class PlainWhisperEngine:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser

    def recognise(self, samples: Samples, context: Context) -> Utterance:
        return self._parser.parse(kept.transcript(transcribe, samples), context)

    def unknown_names(self, players: Sequence[Player]) -> list[str]:
        return []


@cache
def network() -> Network:
    folder = model_cache() / "benchmark-whisper-fp32"
    if not (folder / "tokenizer.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        convert(model_files.checkpoint(model_files.catalogue()["whisper"], may_download=True), folder, quantise=False)
    return Network(folder)


def transcribe(samples: Samples) -> str:
    whisper, tokens = network(), list[int]()
    decoding = whisper.listen(samples, window_seconds=30)
    opening = whisper.opening
    (row,) = decoding.extend(opening, range(-1, len(opening) - 1), rows=[len(opening) - 1])
    while len(tokens) < MAX_TOKENS:
        row[whisper.suppressed] = -np.inf
        if (token := int(row[: whisper.end + 1].argmax())) == whisper.end:
            break
        tokens.append(token)
        (row,) = decoding.extend([token], [decoding.slots - 1])
    return whisper.text(tokens)
