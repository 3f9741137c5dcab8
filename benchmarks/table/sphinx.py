"""A baseline: PocketSphinx, with its own English model, held to a grammar of the dealer's wordings."""

import re
from collections.abc import Sequence

import numpy as np
from pocketsphinx import Decoder

from assistant.hearing.audio import Samples
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.observations import Context, Utterance
from benchmarks.table import kept
from simulation.players.wordings import COUNTS, PLURAL, SINGULAR, WORDINGS

_MISSING_WORDS = {
    "priya": "P R IY Y AH",
    "anouk": "AH N UW K",
    "ximena": "Z AY M IY N AH",
    "kwame": "K W AA M EY",
    "tariq": "T AA R IH K",
}
_REPAIRS = ["undo", "take that back", "no i said {ranks}", "it's {player} turn", "carry on"]
_ANSWERS = {
    "rank": ["{rank}", "{ranks}"],
    "player": ["{player}"],
    "yes_no": ["yes", "no", "yes that's right", "no that's wrong"],
}
_LISTS = {
    "rank": [*SINGULAR.values()],
    "ranks": [*PLURAL.values()],
    "a_rank": [f"{'an' if rank in '8A' else 'a'} {word}" for rank, word in SINGULAR.items()],
    "cards": [*SINGULAR.values(), *PLURAL.values()],
    "count": [*COUNTS.values()],
    "book": ["book", "set", "pair"],
    "size": ["two", "four"],
}


class SphinxEngine:
    def __init__(self, parser: Parser) -> None:
        self._parser, self._decoder, self._grammars = parser, Decoder(lm=None, loglevel="FATAL"), set[str]()
        for word, phones in _MISSING_WORDS.items():
            if not self._decoder.lookup_word(word):
                self._decoder.add_word(word, phones)

    def recognise(self, samples: Samples, context: Context) -> Utterance:
        text = kept.transcript(lambda sound: self.transcribe(sound, context), samples, self._grammar(context))
        return self._parser.parse(text, context)

    def transcribe(self, samples: Samples, context: Context) -> str:
        name = repr((context.players, context.listening))
        if name not in self._grammars:
            self._decoder.add_jsgf_string(name, self._grammar(context))
            self._grammars.add(name)
        self._decoder.activate_search(name)
        self._decoder.start_utt()
        levelled = samples * 16000 / max(float(np.abs(samples).max()), 1e-6)
        self._decoder.process_raw(levelled.astype("<i2").tobytes(), full_utt=True)
        self._decoder.end_utt()
        return str(best.hypstr) if (best := self._decoder.hyp()) else ""

    def unknown_names(self, players: Sequence[Player]) -> list[str]:
        return []

    def _grammar(self, context: Context) -> str:
        kinds = (
            ("give", "go_fish") if context.listening in ("reply", "count") else WORDINGS.keys() - {"give", "go_fish"}
        )
        moves = [part for kind in sorted(kinds) for wording in WORDINGS[kind] for part in wording.split("|")]
        wordings = _ANSWERS.get(context.listening) or [*moves, *_REPAIRS, "yes", "no"]
        plain = (re.sub(r"[,.!?]|(?<=})'s", "", each.lower()).replace("{other}", "{player}") for each in wordings)
        said = [each for each in dict.fromkeys(plain) if each and all(map(self._is_known, each.split()))]
        lists = _LISTS | {"player": [player.name.lower() for player in context.players]}
        rules = [f"public <said> = {' | '.join(said)};", *(f"<{name}> = {' | '.join(lists[name])};" for name in lists)]
        return "\n".join(["#JSGF V1.0;", "grammar table;", *rules]).replace("{", "<").replace("}", ">")

    def _is_known(self, word: str) -> bool:
        return word.startswith("{") or bool(self._decoder.lookup_word(word))
