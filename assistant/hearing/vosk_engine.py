"""Vosk: a small, quick recogniser that is held to a grammar."""

import json
import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from assistant.errors import GofishError
from assistant.hearing.audio import RATE, Samples
from assistant.hearing.vosk_grammar import UNKNOWN, grammar_phrases, missing_words, spoken_form
from assistant.language.lexicon import Lexicon
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.observations import Context, Utterance, calibrated

# For the least certain word. They are guesses: no English model was at hand to set them with.
SURE_CONFIDENCE = 0.8
UNSURE_CONFIDENCE = 0.4
MAX_FOLDER_DEPTH = 3


class VoskEngine:
    def __init__(self, folder: Path, parser: Parser) -> None:
        vosk.SetLogLevel(-2)
        found = model_folder(folder)
        try:
            self._model = vosk.Model(str(found))
        # Vosk raises nothing narrower.
        except Exception as error:
            raise GofishError(
                f"The Vosk model in {found} is damaged. Get it again with: gofish models get vosk"
            ) from error
        self._parser = parser
        self._knows = cache(lambda word: self._model.vosk_model_find_word(word) >= 0)
        self._recogniser = lru_cache(maxsize=2)(self._new_recogniser)

    def recognise(self, samples: Samples, context: Context) -> Utterance:
        # Nobody knows the names until they have been said, so those are heard with no grammar.
        recogniser = self._recogniser(None if context.listening == "names" else self._parser.lexicon(context))
        recogniser.AcceptWaveform((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
        return utterance_from_result(json.loads(recogniser.FinalResult()), self._parser, context)

    def unknown_names(self, players: Sequence[Player]) -> list[str]:
        return [each.name for each in players if not any(spoken_form(alias, self._knows) for alias in each.aliases)]

    def missing_words(self) -> list[str]:
        return missing_words(self._parser.pack, self._knows)

    def _new_recogniser(self, lexicon: Lexicon | None) -> Any:
        phrases = grammar_phrases(self._parser.pack, lexicon, self._knows) if lexicon else None
        recogniser = vosk.KaldiRecognizer(
            self._model, RATE, *([json.dumps(phrases, ensure_ascii=False)] if phrases else [])
        )
        recogniser.SetWords(True)
        return recogniser


def utterance_from_result(result: dict[str, Any], parser: Parser, context: Context) -> Utterance:
    utterance = parser.parse(result.get("text", ""), context)
    heard = [word for word in result.get("result", ()) if word["word"] not in (UNKNOWN, *parser.pack.words.fillers)]
    confidence = min((word["conf"] for word in heard), default=1.0)
    if confidence < UNSURE_CONFIDENCE:
        return Utterance(utterance.text)
    return utterance.heard_with(calibrated(confidence, SURE_CONFIDENCE))


def model_folder(folder: Path) -> Path:
    """Unzipping often leaves the model a level or two down."""
    marks = (mark for depth in range(MAX_FOLDER_DEPTH) for mark in sorted(folder.glob("*/" * depth + "am/final.mdl")))
    found = next((mark.parent.parent.resolve() for mark in marks), None)
    if found is None:
        raise GofishError(
            f"{folder} holds no Vosk model (am/final.mdl is missing). Get one with: gofish models get vosk"
        )
    if not (found / "graph" / "HCLr.fst").is_file():
        raise GofishError(f"The Vosk model in {found} can't take a grammar. Use a small model, or one marked lgraph.")
    if sys.platform == "win32" and not str(found).isascii():
        raise GofishError(f"On Windows, Vosk can't open {found}. Move it to a folder with no accents in its path.")
    return found
