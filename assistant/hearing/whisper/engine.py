"""The default recogniser."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from assistant.hearing.audio import Samples, loud_seconds
from assistant.hearing.whisper.grammar import Grammar
from assistant.hearing.whisper.network import Network
from assistant.hearing.whisper.prompts import prompt_for
from assistant.hearing.whisper.search import Hypotheses, search
from assistant.hearing.whisper.weighing import weigh
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.observations import Context, Utterance

MAX_PROMPT_TOKENS = 160
PEAK = 0.5
# No word takes this long, so one that seems to is more likely a room full of talk.
LONGEST_WORD_SECONDS, TOO_LONG_LOG_PROBABILITY = 2.0, -1.0


class WhisperEngine:
    def __init__(self, folder: Path, parser: Parser) -> None:
        self._network, self._parser = Network(folder), parser
        self._prepared = lru_cache(maxsize=16)(self._prepare)

    def recognise(self, samples: Samples, context: Context) -> Utterance:
        if not np.any(samples):
            return Utterance("")
        utterance = weigh(self.hypotheses(samples, context), self._parser, context)
        is_too_long = " " not in utterance.text and loud_seconds(samples) > LONGEST_WORD_SECONDS
        return utterance.heard_with(TOO_LONG_LOG_PROBABILITY) if is_too_long else utterance

    def unknown_names(self, players: Sequence[Player]) -> list[str]:
        return []

    def hypotheses(self, samples: Samples, context: Context) -> Hypotheses:
        prompt, grammar = self._prepared(context)
        levelled = samples * np.float32(PEAK / np.abs(samples).max())
        return search(self._network, self._network.listen(levelled), prompt, grammar.start)

    def _prepare(self, context: Context) -> tuple[list[int], Grammar]:
        pack = self._parser.pack
        prompt = prompt_for(pack, context, is_tuned=self._network.is_tuned)
        tokens = self._network.tokens(prompt)[-MAX_PROMPT_TOKENS:]
        return tokens, Grammar(self._network, pack, self._parser.lexicon(context), context.listening)
