"""Sure, unsure or not game talk. The thresholds were set with benchmarks.words and benchmarks.spoken_games."""

from dataclasses import dataclass, replace

import numpy as np

from assistant.hearing.whisper.search import Hypotheses, Transcript
from assistant.language.intents import Context, Utterance
from assistant.language.parser import Parser

MAX_NO_SPEECH = 0.3
# To be acted on, a meaning needs this log-probability, must trail the free transcript by no more than this...
SURE_FLOOR = -6.0
SURE_GAP = 4.0
# ...and must lead the next meaning by this.
SURE_LEAD = 1.0
# To be asked about.
UNSURE_FLOOR = -8.5
UNSURE_GAP = 5.5
MAX_SENTENCES_PARSED = 16


@dataclass
class _Meaning:
    utterance: Utterance
    best: Transcript
    total: float


def decide(heard: Hypotheses, parser: Parser, context: Context) -> Utterance:
    free = parser.parse(heard.free.text, context)
    if heard.no_speech > MAX_NO_SPEECH:
        return Utterance("")
    meanings = _meanings(heard, parser, context)
    if not meanings:
        return free
    best, *others = meanings
    gap = heard.free.log_probability - best.total
    lead = best.total - others[0].total if others else np.inf
    if best.total >= SURE_FLOOR and gap <= SURE_GAP and lead >= SURE_LEAD:
        return best.utterance
    if best.total >= UNSURE_FLOOR and gap <= UNSURE_GAP:
        return replace(best.utterance, readings=tuple(replace(each, sure=False) for each in best.utterance.readings))
    return replace(free, readings=())


def _meanings(heard: Hypotheses, parser: Parser, context: Context) -> list[_Meaning]:
    """Adds up the transcripts that mean the same, likeliest meaning first."""
    transcripts = sorted({heard.free, *heard.in_grammar}, key=lambda each: -each.log_probability)
    meanings: dict[object, _Meaning] = {}
    for transcript in transcripts[:MAX_SENTENCES_PARSED]:
        utterance = parser.parse(transcript.text, context)
        if utterance.readings:
            key = utterance.readings[0].intents
            meaning = meanings.setdefault(key, _Meaning(utterance, transcript, -np.inf))
            meaning.total = float(np.logaddexp(meaning.total, transcript.log_probability))
    return sorted(meanings.values(), key=lambda meaning: -meaning.total)
