"""Joins the sentences of one utterance into what was meant: "Yes. Two. Here you go, Maya." is one handover."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from assistant.messages.kinds import Kind, Lead, Meaning, Trait, blank
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareRanks,
    BareSuit,
    BookOf,
    Control,
    Correction,
    Dealt,
    Drew,
    Explain,
    Giving,
    GoingAgain,
    GotIt,
    Had,
    Lacked,
    Laying,
    LeadIn,
    LetItGo,
    Missed,
    MoreBooks,
    No,
    NotThat,
    NotTurnOf,
    Okay,
    Ready,
    Refusing,
    Report,
    Scrap,
    TurnOf,
    TwoBooks,
    Why,
    Yes,
)

_LEADS: dict[Kind, Lead] = {Yes: "yes", No: "no", Scrap.I_MEANT: "correction"}
_NOT_COMPARED = ("lead", "late", "goes_on")
# What two neighbouring sentences say between them: the first pairs in that order, and the second in either.
_ONE_THING: dict[tuple[Kind, Kind], Kind] = {
    **{(Giving, BareRanks): Giving, (Giving, Yes): Giving, (BareName, Yes): BareName, (BareCount, Yes): BareCount},
    **{(Refusing, No): Refusing, (Missed, No): Missed, (GotIt, Yes): GotIt, (GotIt, GoingAgain): GotIt},
    **{(Drew, GoingAgain): Drew, (Laying, GoingAgain): Laying, (Laying, Yes): Laying, (Laying, BareRank): Laying},
    **{(Asking, BareRank): Asking, (Asking, BareSuit): Asking, (BareName, LeadIn): Asking},
    **{(LeadIn, Asking): Asking, (LeadIn, BareRanks): Asking},
    **{(BareRanks, Giving): Giving, (BareRanks, Refusing): Refusing},
    **{(Correction, BareRanks): Correction, (Correction, BareName): Correction},
    **{
        (Control.UNDO, No): Control.UNDO,
        (Control.WRONG, No): Control.WRONG,
        (Control.WRONG, Control.UNDO): Control.UNDO,
    },
    **{(Okay, LetItGo): LetItGo, (LetItGo, Control.CARRY_ON): LetItGo},
    **{(Why, Explain): Explain, (Control.REPEAT, Explain): Explain},
}
_EITHER_WAY: dict[tuple[Kind, Kind], Kind] = {
    **{(Giving, BareCount): Giving, (GotIt, Drew): GotIt, (GotIt, BareRank): GotIt, (Laying, BareRanks): Laying},
    **{
        (Asking, BareRanks): Asking,
        (Asking, BareName): Asking,
        (BareName, BareRanks): Asking,
        (BareName, BareRank): Asking,
    },
    **{(Report, Had): Had, (Report, Lacked): Lacked, (LetItGo, Control.NEVER_MIND): LetItGo, (Ready, Dealt): Dealt},
}


def joined(sentences: Sequence[Meaning]) -> Iterator[tuple[Meaning, ...]]:
    """Each way that the sentences make sense together. Words that merely happen to be sentences give none."""
    if len(sentences) > 1:
        sentences = [each for each in sentences if each is not Scrap.THANKS] or sentences[:1]
    attempts = [sentences]
    # A name may be a part of the move, or only the person spoken to.
    names = [each.player for each in sentences if isinstance(each, BareName)]
    rest = [each for each in sentences if not isinstance(each, BareName)]
    needs_it = (each.has(Trait.VALUE | Trait.SAID_TO_ANYONE) and not each.is_a(BareCount) for each in rest)
    if names and rest and not any(needs_it):
        attempts.append([_addressed(each, names[-1]) for each in rest])
    for attempt in attempts:
        meanings = _in_order(attempt)
        if meanings and _hangs_together(meanings):
            yield tuple(meanings)


def _addressed(sentence: Meaning, name: str | None) -> Meaning:
    is_about_them = isinstance(sentence, Asking) or sentence.parts.get("pronoun") == "you"
    return sentence.with_parts(player=name) if is_about_them and not sentence.player else sentence


def _in_order(sentences: Sequence[Meaning]) -> list[Meaning]:
    meanings: list[Meaning] = []
    for sentence in sentences:
        while meanings and (both := _as_one(meanings[-1], sentence)):
            meanings.pop()
            sentence = both
        meanings.append(sentence)
    return _with_more_books(meanings)


def _as_one(first: Meaning, second: Meaning) -> Meaning | None:
    if first.kind in _LEADS and second.kind not in _LEADS:
        return _led(_LEADS[first.kind], second)
    if first.is_a(Control.WRONG, Control.UNDO) and _is_a_value(second):
        return _led("correction", second)
    match first, second:
        case Control.WRONG, Asking() | Laying() | TurnOf() | BookOf():
            return _led("correction", second)
        case (No(), Scrap.I_MEANT) | (Scrap.I_MEANT, No()):
            return second.with_parts(lead="correction")
        case Giving() | BareCount(), Giving(lead="correction"):
            return replace(second, lead=None)
        case (Yes(), No()) | (No(), Yes()):
            # "Yeah, nah" and "nah, yeah": the last word is the answer.
            return second
        case Okay(), Yes():
            return Yes()
        case Asking() | Laying() | Giving() | BareRanks() | BareCount(), Correction() if not _has_old(second):
            # Second thoughts: "any sevens, no, eights".
            return first.with_parts(**_compared(second))
        case _ if _is_a_value(first) and _is_a_value(second) and _has_old(first) != _has_old(second):
            return _merged(first, second, Correction)
        case Asking() | Laying() | Giving(), NotThat():
            return first.with_parts(lead="correction")
        case (TurnOf() | BookOf(), NotThat()) | (TurnOf(), NotTurnOf()):
            return first
        case NotTurnOf(), TurnOf():
            return second
        case Laying(rank=str()), Laying(rank=str()):
            return None
    kinds = first.kind, second.kind
    both = _ONE_THING.get(kinds) or _EITHER_WAY.get(kinds) or _EITHER_WAY.get((second.kind, first.kind))
    kind = first.kind if first.kind == second.kind else both
    return _merged(first, second, kind) if kind else None


def _is_a_value(said: Meaning) -> bool:
    return said.has(Trait.VALUE) or isinstance(said, Correction)


def _led(lead: Lead, said: Meaning) -> Meaning:
    if lead != "yes" and said.has(Trait.VALUE):
        said = said.as_a(Correction)
    return said if said.lead == "correction" else said.with_parts(lead=lead)


def _compared(said: Meaning) -> dict[str, Any]:
    return {part: value for part, value in said.parts.items() if part not in _NOT_COMPARED}


def _has_old(said: Meaning) -> bool:
    return any(part.startswith("old_") for part in said.parts)


def _merged(first: Meaning, second: Meaning, kind: Kind) -> Meaning | None:
    ours, theirs = _compared(first), _compared(second)
    if any(ours[part] != theirs[part] for part in ours.keys() & theirs.keys()):
        return None
    return blank(kind).with_parts(**second.parts | first.parts)


def _with_more_books(meanings: list[Meaning]) -> list[Meaning]:
    """Spells out "two pairs of tens" and "a pair of twos and nines", and lets "Ben has..." cover all his books."""
    result: list[Meaning] = []
    for said in meanings:
        if result and isinstance(last := result[-1], Laying) and said.is_a(BareRanks, Laying):
            result.append(replace(said.as_a(Laying), player=said.player or last.player, late=last.late))
        elif isinstance(said, TwoBooks) and not any(isinstance(each, BareRanks) for each in meanings):
            result += [said.as_a(Laying)] * 2
        else:
            result.append(said.as_a(Laying) if said.is_a(MoreBooks, TwoBooks) else said)
    return result


def _hangs_together(meanings: list[Meaning]) -> bool:
    def is_a_loose_end(said: Meaning) -> bool:
        return said.has(Trait.VALUE | Trait.ALONE) or said is Scrap.I_MEANT

    match meanings:
        case [only]:
            return only is not Scrap.I_MEANT and not (isinstance(only, LeadIn) and only.lead)
        case [Asking() as ask, Refusing() | Giving() as answer, *_] if answer.rank not in (None, ask.rank):
            return False
        case [Asking(rank=str()), Yes() | No() | BareCount()]:
            return True
    first, *rest = meanings
    can_open = isinstance(first, BareCount) or not is_a_loose_end(first)
    return can_open and not any(is_a_loose_end(each) or each.kind in _LEADS for each in rest)
