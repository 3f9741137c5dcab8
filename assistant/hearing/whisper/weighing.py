"""Adds up Whisper's transcripts by what they mean, and gives each meaning its odds."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant.hearing.whisper.search import Hypotheses, Transcript
from assistant.language.answers import essence
from assistant.language.parser import Parser
from assistant.language.text import words
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Asking, Giving, GoTo, HouseRule, Laying, Okay, Refusing, Report, Yes
from assistant.messages.observations import Context, Listening, Reading, Utterance, calibrated


class Thresholds(NamedTuple):
    # How probable it must be that this was game talk, to act and to ask.
    act: float
    ask: float
    # The share that the best meaning must have, between itself and its closest rival.
    lead: float
    # What is left of the odds of a single word that is no part of the game.
    stray_word: float = 1.0


# Set on the real recordings and with `python -m benchmarks.table --tuning`.
THRESHOLDS: dict[Listening, Thresholds] = {
    "move": Thresholds(0.5, 0.25, 0.72),
    "reply": Thresholds(0.5, 0.25, 0.72, 0.5),
    "rank": Thresholds(0.35, 0.2, 0.68, 0.15),
    "yes_no": Thresholds(0.28, 0.15, 0.72, 0.3),
}
USUAL_THRESHOLDS = Thresholds(0.4, 0.2, 0.7, 0.3)
# For a meaning that no template has. Its odds already allow for the gist model's own doubt.
GIST_THRESHOLDS = Thresholds(0.45, 0.08, 0.65)
# Chatter that passes for an answer is nearly always longer than this, so a terse one may be fainter.
TERSE_ANSWER_THRESHOLDS, MAX_WORDS_IN_A_TERSE_ANSWER = Thresholds(0.22, 0.1, 0.72, 0.5), 3
# Fainter still if it is several words that Whisper chose with no grammar to guide it, such as "go fish".
TERSE_PHRASE_THRESHOLDS = Thresholds(0.05, 0.02, 0.6, 0.5)
# The transcripts that the search never reached count against a move. They count less the longer it is, since more
# and more of them are that same move in other words. Chatter seldom adds up to a full ask or book, or to a due answer.
UNREACHED_NATS_IF_SPECIFIC, UNREACHED_NATS = 0.5, 0.2
LEAST_SHARE_FOR_AN_ASK, LEAST_FOR_A_LONG_YES = 0.62, 0.85
# A room has far more other talk than a keyboard does, so in play the gist model's doubt counts this many times over.
GIST_DOUBT = 12
MAX_SENTENCES_PARSED, FAR_BEHIND_NATS = 12, 7.0
# What an ask or a book loses to its rivals for having no rank, and an ask for having no name.
NO_RANK_NATS, NO_NAME_NATS = 3.0, 1.5


@dataclass
class _Candidate:
    meanings: tuple[Meaning, ...]
    utterance: Utterance
    best: Transcript
    probability: float = 0.0
    # What the game adds to it, in nats.
    leaning: float = 0.0

    @property
    def weight(self) -> float:
        """A word is more easily lost than made up, so "then give me your tens" may be "Ben, give me your tens"."""
        said = self.meanings[0]
        has_no_name, has_no_rank = said.is_a(Asking) and not said.player, said.is_a(Asking, Laying) and not said.rank
        return self.probability * math.exp(self.leaning - NO_NAME_NATS * has_no_name - NO_RANK_NATS * has_no_rank)

    def includes(self, other: "_Candidate") -> bool:
        """Whether the other is only this with something left out."""
        ours, theirs = self.meanings[0], other.meanings[0]
        return all(
            getattr(theirs, part) in (None, getattr(ours, part)) for part in ("kind", "player", "rank", "suit", "count")
        )


def weigh(heard: Hypotheses, parser: Parser, context: Context) -> Utterance:
    limits = THRESHOLDS.get(context.listening, USUAL_THRESHOLDS)
    found, other_talk, reached = _meanings(heard, parser, context, limits.stray_word)
    is_noise = heard.no_speech > max([math.exp(heard.free.log_probability), *(each.probability for each in found)])
    chatter = Utterance("") if is_noise else parser.parse(heard.free.text, context)
    if not found:
        return replace(chatter, readings=())
    best = found[0]
    if best.utterance.readings[0].gist is not None:
        limits = GIST_THRESHOLDS
    elif context.listening == "reply" and _is_a_terse_answer(best, heard):
        is_a_phrase = " " in heard.free.text and words(heard.free.text) == words(best.best.text)
        limits = TERSE_PHRASE_THRESHOLDS if is_a_phrase else TERSE_ANSWER_THRESHOLDS
    # Names that nobody has said yet are bound to be a surprise.
    is_open = context.sitting_down and best.best.text == heard.free.text and best.best.token_count > 2
    per_token = UNREACHED_NATS_IF_SPECIFIC if _is_specific(best, context) else UNREACHED_NATS
    unreached = 0.0 if is_open else max(0.0, 1 - reached) * math.exp(-per_token * max(0, best.best.token_count - 2))
    unreached *= 1.0 if " " in heard.free.text else limits.stray_word
    # The game may speak for a move, but never against its having been said.
    support = sum(each.probability * math.exp(max(0.0, each.leaning)) for each in found)
    presence = support / (support + other_talk + heard.no_speech + unreached)
    whole = sum(each.weight for each in found)
    ours = sum(each.weight for each in found if best.includes(each))
    lead = ours / (ours + max((each.weight for each in found if not best.includes(each)), default=0.0))
    # An ask has so many rivals that they can outweigh it between them.
    share = calibrated(ours / whole, LEAST_SHARE_FOR_AN_ASK) if isinstance(best.meanings[0], Asking) else 0.0
    rivals = tuple(Reading(each.meanings, math.log(presence * each.weight / whole + 1e-30)) for each in found)
    if presence >= limits.ask:
        log_probability = min(calibrated(presence, limits.act), calibrated(lead, limits.lead), share)
        utterance = (
            _no_clearer_than(chatter, best.utterance, presence) if context.listening == "yes_no" else best.utterance
        )
        return replace(utterance.heard_with(log_probability), rivals=rivals)
    is_garbled = chatter.garbled or any(isinstance(each.first, Asking) for each in chatter.readings)
    return replace(chatter, readings=(), garbled=is_garbled, rivals=rivals)


def _no_clearer_than(free: Utterance, best: Utterance, presence: float) -> Utterance:
    """A yes is a clear one only if Whisper heard it so with no grammar to guide it. "I didn't" is near to "I did"."""
    is_clear = free.meant.is_a(Yes, Okay) and not free.meant.parts.get("goes_on")
    if is_clear and (len(words(free.text)) == 1 or presence >= LEAST_FOR_A_LONG_YES):
        return best
    unclear = (Yes(goes_on=True),)
    readings = (replace(each, meanings=unclear) if each.first.is_a(Yes, Okay) else each for each in best.readings)
    return replace(best, readings=tuple(readings))


def _is_a_terse_answer(meaning: _Candidate, heard: Hypotheses) -> bool:
    longest = max(len(each.text.split()) for each in (meaning.best, heard.free))
    return meaning.meanings[0].is_a(Refusing, Giving) and longest <= MAX_WORDS_IN_A_TERSE_ANSWER


def _is_specific(meaning: _Candidate, context: Context) -> bool:
    said = meaning.meanings[0]
    is_a_template = meaning.utterance.readings[0].gist is None
    if isinstance(said, Asking):
        return bool(said.rank and (said.player or is_a_template or len(context.players) == 2))
    if said.is_a(Refusing, Giving):
        return context.listening == "reply"
    return is_a_template and (context.sitting_down or said.is_a(Laying, HouseRule, Report, GoTo))


def _meanings(
    heard: Hypotheses, parser: Parser, context: Context, stray_word: float
) -> tuple[list[_Candidate], float, float]:
    """The meanings, weightiest first; the probability of the transcripts that have none; and that of all reached."""
    by_text = {each.text: each for each in (*heard.in_grammar, *heard.also_free, heard.free)}
    transcripts = sorted(by_text.values(), key=lambda each: -each.log_probability)[:MAX_SENTENCES_PARSED]
    found, other_talk, reached = dict[object, _Candidate](), 0.0, heard.no_speech
    # The search must not make "I have a book" out of "I nearly have a book".
    is_other_talk = not with_its_name(heard.free.text, parser, context).readings
    for transcript in transcripts:
        if transcript.log_probability < transcripts[0].log_probability - FAR_BEHIND_NATS:
            break
        utterance, probability = with_its_name(transcript.text, parser, context), math.exp(transcript.log_probability)
        reached += probability
        if not utterance.readings or (is_other_talk and _is_cut_from(transcript.text, heard.free.text)):
            other_talk += probability * (1.0 if " " in transcript.text else stray_word)
            continue
        intents = essence(utterance.readings[0].meanings, context.listening)
        nats = sum(each.nats for each in context.leanings if each.applies_to(intents[0]))
        meaning = found.setdefault(intents, _Candidate(intents, utterance, transcript, leaning=nats))
        gist = (utterance.readings[0].gist or 1.0) ** (1 if context.sitting_down else GIST_DOUBT)
        other_talk += probability * (1 - gist)
        meaning.probability += probability * gist
        is_close = transcript.log_probability >= meaning.best.log_probability - 2
        if is_close and utterance.readings[0].is_sure and not meaning.utterance.readings[0].is_sure:
            meaning.utterance = utterance
    return sorted(found.values(), key=lambda meaning: -meaning.weight), other_talk, reached


def _is_cut_from(text: str, whole: str) -> bool:
    kept, every = words(text), iter(words(whole))
    return len(kept) < len(words(whole)) and all(word in every for word in kept)


def with_its_name(text: str, parser: Parser, context: Context) -> Utterance:
    """Whisper prefers an everyday word to a name that rhymes with it: "Then may I have" for "Ben, may I have"."""
    utterance = parser.parse(text, context)
    first, _, rest = text.partition(" ")
    name = parser.lexicon(context).player_rhyming_with(first)
    if name and [(each.first.kind, each.first.player) for each in utterance.readings[:1]] == [(Asking, None)]:
        named = parser.parse(f"{name}, {rest}", context)
        return named if named.readings else utterance
    return utterance
