"""What a short sentence amounts to, given what is expected, and whether anything more is likely to follow it."""

from dataclasses import replace

from assistant.language.text import words
from assistant.messages.kinds import Kind, Meaning, Statement, Trait, blank
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareRanks,
    BareSuit,
    BooksHeld,
    Control,
    Correction,
    Giving,
    GotIt,
    Laying,
    LeadIn,
    Missed,
    No,
    Okay,
    Refusing,
    Whose,
    Yes,
)
from assistant.messages.observations import Context, Listening, Reading, Utterance

AS_ANSWERS: dict[Listening, dict[Kind, type[Statement]]] = {
    "move": {BareRanks: Asking},
    "reply": {No: Refusing, Yes: Giving, BareCount: Giving},
    "rank": {BareRank: BareRank, BareRanks: BareRank},
    "suit": {BareSuit: BareSuit},
    "player": {BareName: BareName, Whose: BareName},
    "count": {BareCount: BareCount, Giving: BareCount},
    "books": {BooksHeld: BooksHeld, BareCount: BooksHeld},
    "yes_no": {Yes: Yes, Okay: Yes, Control.WRONG: No, No: No},
}


def as_an_answer(said: Meaning, listening: Listening) -> Meaning:
    return said.as_a(kind) if (kind := AS_ANSWERS.get(listening, {}).get(said.kind)) else said


def essence(meanings: tuple[Meaning, ...], listening: Listening) -> tuple[Meaning, ...]:
    """Equal for all ways of making the same moves: "no", "go fish" and "no tens, Maya"."""

    def bare(said: Meaning) -> Meaning:
        is_plain = said.is_a(Refusing, GotIt, Missed)
        kept = (
            ("count",)
            if said.is_a(Giving, BareCount)
            else ("player", "rank", "suit", "count", "players", "text", "topic")
        )
        return blank(said.kind).with_parts(
            **{part: said.parts[part] for part in kept if part in said.parts and not is_plain}
        )

    return tuple(bare(as_an_answer(said, listening)) for said in meanings)


def reading_on_its_own(utterance: Utterance, listening: Listening) -> Reading | None:
    """With no game to try it on."""
    for reading in utterance.readings:
        first, *rest = reading.meanings
        answer = as_an_answer(first, listening)
        if first.kind in AS_ANSWERS.get(listening, {}) and not (isinstance(answer, BareCount) and answer.count is None):
            return replace(reading, meanings=(answer, *rest))
        if first is Control.WRONG:
            return replace(reading, meanings=(Control.UNDO, *rest))
        if not first.has(Trait.NEEDS_CONTEXT):
            return reading
    return None


def is_whole(utterance: Utterance, context: Context) -> bool:
    """A bare "yes" or "no" isn't, since it so often opens something else."""
    if context.sitting_down or not (utterance.readings and utterance.readings[0].is_sure):
        return False
    match last := utterance.readings[0].meanings[-1]:
        case Asking():
            return bool(last.rank and (last.suit or not context.rules.is_asked_for_by_suit(last.rank)))
        case Giving() | BareCount():
            return bool(last.count) and context.listening in ("reply", "count")
        case Laying() | Correction():
            return bool(last.rank)
    return last.has(Trait.WHOLE) or AS_ANSWERS.get(context.listening, {}).get(last.kind) in (BareRank, BareName)


def is_broken_off(utterance: Utterance, context: Context, fillers: frozenset[str]) -> bool:
    is_all_fillers = bool(said := words(utterance.text)) and fillers.issuperset(said)
    if not utterance.readings or (is_all_fillers and not utterance.readings[0].is_sure):
        return is_all_fillers
    last = utterance.readings[0].meanings[-1]
    is_a_name = isinstance(last, BareName) and context.listening == "move"
    return is_a_name or isinstance(last, LeadIn) or (isinstance(last, Asking) and not last.rank)
