"""Sure, unsure or not game talk, for a Whisper that hasn't been tuned. The thresholds were set on whisper-base."""

import re
from dataclasses import dataclass, replace

import numpy as np

from assistant.hearing.whisper.search import Hypotheses, Transcript
from assistant.language.intents import Context, Utterance
from assistant.language.parser import Parser
from assistant.language.text import words

MAX_NO_SPEECH = 0.6
SURE_NO_SPEECH = 0.3
# To be acted on, a meaning needs this log-probability, less a little for each token...
SURE_FLOOR, FLOOR_PER_TOKEN = -3.5, -0.4
# ...must trail the free transcript by no more than this, and must lead the next meaning by this.
SURE_GAP, SURE_LEAD = 3.5, 1.0
# To be asked about, it may miss the floor and the gap by this much.
UNSURE_SLACK = 2.0
# Whisper will gladly account for a long sentence with one short word, so a transcript pays for the sound that it
# leaves unexplained, and for the words that the free transcript has beyond its own.
SPARE_SECONDS, SECONDS_PER_SYLLABLE, COST_PER_SECOND = 0.45, 0.27, 12.0
SPARE_WORDS, COST_PER_WORD = 1, 1.0
COST_PER_MISSING_PART, COST_PER_INVENTED_WORD = 3.5, 1.0
MAX_SENTENCES_PARSED = 16

_SYLLABLE = re.compile(r"[aeiouy]+|\d|[^\W\x00-\x7f]", re.IGNORECASE)


@dataclass
class Meaning:
    utterance: Utterance
    best: Transcript
    total: float
    # How many more words it has than the free transcript.
    invented_words: int

    @property
    def standing(self) -> float:
        """People say whole moves, so "then give me your tens" is likelier to have been "Ben, give me your tens"."""
        said = self.utterance.readings[0].intents[0]
        missing = {"ask": (said.player, said.rank), "book": (said.rank,)}.get(said.name, ()).count(None)
        return self.total - COST_PER_MISSING_PART * missing - COST_PER_INVENTED_WORD * self.invented_words

    def rivals(self, other: "Meaning") -> bool:
        """False if the other is only this with something left out."""
        ours, theirs = (vars(each.utterance.readings[0].intents[0]) for each in (self, other))
        return any(theirs[part] not in (None, ours[part]) for part in ("name", "player", "rank", "suit", "count"))


def decide(heard: Hypotheses, loud_seconds: float, parser: Parser, context: Context) -> Utterance:
    if heard.no_speech > MAX_NO_SPEECH:
        return Utterance("")
    free, found = parser.parse(heard.free.text, context), meanings(heard, loud_seconds, parser, context)
    if not found:
        return replace(free, readings=())
    best = found[0]
    floor = SURE_FLOOR + FLOOR_PER_TOKEN * best.best.token_count
    # Names that nobody has said yet are bound to be a surprise.
    is_open = context.sitting_down and best.best.text == heard.free.text
    margin = min(best.total - floor * (2 if is_open else 1), best.total - heard.free.log_probability + SURE_GAP)
    lead = min((best.standing - other.standing for other in found if best.rivals(other)), default=np.inf)
    if margin >= 0 and lead >= SURE_LEAD and heard.no_speech <= SURE_NO_SPEECH:
        return best.utterance
    if margin >= -UNSURE_SLACK:
        return replace(best.utterance, readings=tuple(replace(each, sure=False) for each in best.utterance.readings))
    return replace(free, readings=(), garbled=free.garbled or any(r.intents[0].name == "ask" for r in free.readings))


def meanings(heard: Hypotheses, loud_seconds: float, parser: Parser, context: Context) -> list[Meaning]:
    """Adds up the transcripts that mean the same, likeliest meaning first."""
    meant = {words(wrong): right for right, wrongs in parser.pack.hearing.mishearings.items() for wrong in wrongs}
    by_text = {each.text: _charged(each, heard.free, loud_seconds) for each in (*heard.in_grammar, heard.free)}
    found: dict[object, Meaning] = {}
    for transcript in sorted(by_text.values(), key=lambda each: -each.log_probability)[:MAX_SENTENCES_PARSED]:
        utterance = with_its_name(meant.get(words(transcript.text), transcript.text), parser, context)
        if not utterance.readings:
            continue
        gist = tuple(replace(intent, lead=None) for intent in utterance.readings[0].intents)
        invented_words = max(0, len(transcript.text.split()) - len(heard.free.text.split()))
        meaning = found.setdefault(gist, Meaning(utterance, transcript, -np.inf, invented_words))
        meaning.total = float(np.logaddexp(meaning.total, transcript.log_probability))
        is_close = transcript.log_probability >= meaning.best.log_probability - SURE_GAP
        if is_close and utterance.readings[0].sure and not meaning.utterance.readings[0].sure:
            meaning.utterance = utterance
    return sorted(found.values(), key=lambda meaning: -meaning.standing)


def with_its_name(text: str, parser: Parser, context: Context) -> Utterance:
    """Whisper prefers an everyday word to a name that rhymes with it: "Then may I have" for "Ben, may I have"."""
    utterance = parser.parse(text, context)
    first, _, rest = text.partition(" ")
    name = parser.lexicon(context).player_rhyming_with(first)
    if name and [(each.intents[0].name, each.intents[0].player) for each in utterance.readings[:1]] == [("ask", None)]:
        named = parser.parse(f"{name}, {rest}", context)
        return named if named.readings else utterance
    return utterance


def _charged(transcript: Transcript, free: Transcript, loud_seconds: float) -> Transcript:
    # A word said over and over would explain any length of sound.
    said = words(transcript.text)
    counted = " ".join(said if transcript.text == free.text else set(said))
    explained_seconds = SPARE_SECONDS + SECONDS_PER_SYLLABLE * len(_SYLLABLE.findall(counted))
    missing_words = len(free.text.split()) - len(transcript.text.split()) - SPARE_WORDS
    cost = COST_PER_SECOND * max(0.0, loud_seconds - explained_seconds) + COST_PER_WORD * min(max(0, missing_words), 4)
    return transcript._replace(log_probability=transcript.log_probability - cost)
