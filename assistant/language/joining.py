"""Joins the sentences of one utterance into what was meant: "Yes. Two. Here you go, Maya." is one handover."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

from assistant.language.intents import Intent

_PARTS = (
    *("player", "rank", "suit", "count", "asker", "text", "old_player", "old_rank", "old_count"),
    *("slip", "option", "setting", "last_rank", "topic"),
)
_VALUES = {"rank", "ranks", "suit", "count", "player", "whose", "not_that"}
_ONLY_ALONE = {"lead_in", "okay", "nickname", "rename", "play_again", "halt", "skip", "goodbye"}
# "Faster, Ben!" isn't said to the referee.
ADJUSTMENTS = {"slower", "faster", "louder", "quieter", "say_less", "say_more", "voice_off", "voice_on"}
_LEADS: dict[str, Literal["yes", "no", "correction"]] = {"yes": "yes", "no": "no", "correction": "correction"}
# Two neighbouring sentences that say one thing between them, and what that is.
_ONE_THING = {
    ("give", "count"): "give",
    ("count", "give"): "give",
    ("give", "ranks"): "give",
    ("give", "yes"): "give",
    ("player", "yes"): "player",
    ("count", "yes"): "count",
    ("go_fish", "no"): "go_fish",
    ("miss", "no"): "miss",
    ("lucky", "yes"): "lucky",
    ("lucky", "again"): "lucky",
    ("lucky", "drew"): "lucky",
    ("drew", "lucky"): "lucky",
    ("lucky", "rank"): "lucky",
    ("rank", "lucky"): "lucky",
    ("drew", "again"): "drew",
    ("book", "again"): "book",
    ("book", "yes"): "book",
    ("book", "ranks"): "book",
    ("book", "rank"): "book",
    ("ranks", "book"): "book",
    ("ask", "ranks"): "ask",
    ("ask", "rank"): "ask",
    ("ranks", "ask"): "ask",
    ("lead_in", "ask"): "ask",
    ("lead_in", "ranks"): "ask",
    ("ranks", "give"): "give",
    ("ranks", "go_fish"): "go_fish",
    ("undo", "no"): "undo",
    ("wrong", "no"): "wrong",
    ("wrong", "undo"): "undo",
    ("ask", "suit"): "ask",
    ("report", "had"): "had",
    ("had", "report"): "had",
    ("report", "lacked"): "lacked",
    ("lacked", "report"): "lacked",
    ("let_it_go", "never_mind"): "let_it_go",
    ("never_mind", "let_it_go"): "let_it_go",
    ("okay", "let_it_go"): "let_it_go",
    ("let_it_go", "carry_on"): "let_it_go",
    ("why", "explain"): "explain",
    ("repeat", "explain"): "explain",
    ("ready", "dealt"): "dealt",
    ("dealt", "ready"): "dealt",
}


def joined(sentences: Sequence[Intent]) -> Iterator[tuple[Intent, ...]]:
    """Each way that the sentences make sense together. Words that merely happen to be sentences give none."""
    if len(sentences) > 1:
        sentences = [sentence for sentence in sentences if sentence.name != "thanks"] or sentences[:1]
    attempts = [sentences]
    # A name may be a part of the move, or only the person spoken to.
    unaddressed = [sentence for sentence in sentences if sentence.name != "player"]
    if (
        unaddressed
        and len(unaddressed) < len(sentences)
        and not any(s.name in (_VALUES | ADJUSTMENTS) - {"count"} for s in unaddressed)
    ):
        names = [sentence.player for sentence in sentences if sentence.name == "player"]
        attempts.append([_addressed(sentence, names) for sentence in unaddressed])
    for attempt in attempts:
        intents = _in_order(attempt)
        if intents and _hangs_together(intents):
            yield tuple(intents)


def _addressed(sentence: Intent, names: list[str | None]) -> Intent:
    is_about_them = sentence.name == "ask" or "you" in (sentence.text, sentence.topic)
    return replace(sentence, player=names[-1]) if is_about_them and not sentence.player else sentence


def _in_order(sentences: Sequence[Intent]) -> list[Intent]:
    intents: list[Intent] = []
    for sentence in sentences:
        while intents and (both := _as_one(intents[-1], sentence)):
            intents.pop()
            sentence = both
        intents.append(sentence)
    return _with_more_books(intents)


def _as_one(first: Intent, second: Intent) -> Intent | None:
    names = (first.name, second.name)
    if first.name in _LEADS and second.name not in _LEADS:
        return _led(first.name, second)
    if first.name in ("wrong", "undo") and second.name in _VALUES | {"correct"}:
        return _led("correction", second)
    if first.name == "wrong" and second.name in ("ask", "book", "turn_is", "book_is"):
        return _led("correction", second)
    if names in (("no", "correction"), ("correction", "no")):
        return replace(second, lead="correction")
    if first.name in ("give", "count") and second.name == "give" and second.lead == "correction":
        return replace(second, lead=None)
    if names in (("yes", "okay"), ("okay", "yes")):
        return Intent("yes")
    if names in (("yes", "no"), ("no", "yes")):
        # "Yeah, nah" and "nah, yeah": the last word is the answer.
        return second
    if first.name in ("ask", "book", "give", "ranks", "count") and second.name == "correct" and not _has_old(second):
        # Second thoughts: "any sevens, no, eights".
        return replace(first, **_parts(second))
    if (
        first.name in _VALUES | {"correct"}
        and second.name in _VALUES | {"correct"}
        and _has_old(first) != _has_old(second)
    ):
        return _merged(first, second, "correct")
    if names in (("ask", "not_that"), ("book", "not_that"), ("give", "not_that")):
        return replace(first, lead="correction")
    if names in (("turn_is", "not_that"), ("book_is", "not_that"), ("turn_is", "turn_is_not")):
        return first
    if names == ("turn_is_not", "turn_is"):
        return second
    if names in (
        ("player", "ranks"),
        ("player", "rank"),
        ("ranks", "player"),
        ("rank", "player"),
        ("player", "lead_in"),
    ):
        return _merged(first, second, "ask")
    if names in (("player", "ask"), ("ask", "player")):
        return _merged(first, second, "ask")
    if names in (("correct", "ranks"), ("correct", "player")):
        return _merged(first, second, "correct")
    if first.name == second.name and not (first.name == "book" and first.rank and second.rank):
        return _merged(first, second, first.name)
    return _merged(first, second, _ONE_THING[names]) if names in _ONE_THING else None


def _led(lead: str, intent: Intent) -> Intent:
    if lead != "yes" and intent.name in _VALUES:
        intent = replace(intent, name="correct")
    return intent if intent.lead == "correction" else replace(intent, lead=_LEADS[lead])


def _parts(intent: Intent) -> dict[str, Any]:
    return {part: value for part in _PARTS if (value := getattr(intent, part)) is not None}


def _has_old(intent: Intent) -> bool:
    return any(part.startswith("old_") for part in _parts(intent))


def _merged(first: Intent, second: Intent, name: str) -> Intent | None:
    ours, theirs = _parts(first), _parts(second)
    if any(ours[part] != theirs[part] for part in ours.keys() & theirs.keys()):
        return None
    return replace(first, name=name, late=first.late or second.late, lead=first.lead or second.lead, **theirs)


def _with_more_books(intents: list[Intent]) -> list[Intent]:
    """Spells out "two pairs of tens" and "a pair of twos and nines", and lets "Ben has..." cover all his books."""
    result: list[Intent] = []
    for intent in intents:
        last = result[-1] if result and result[-1].name == "book" else None
        if last and intent.name in ("ranks", "book"):
            result.append(replace(intent, name="book", player=intent.player or last.player, late=last.late))
        elif intent.name == "two_books" and "ranks" not in (each.name for each in intents):
            result += [replace(intent, name="book")] * 2
        else:
            result.append(replace(intent, name="book") if intent.name in ("more_books", "two_books") else intent)
    return result


def _hangs_together(intents: list[Intent]) -> bool:
    if len(intents) == 1:
        return intents[0].name != "correction" and not (intents[0].lead and intents[0].name == "lead_in")
    first, *rest = (intent.name for intent in intents)
    loose_ends = _VALUES | _ONLY_ALONE | {"correction"}
    if first == "ask" and rest[0] in ("go_fish", "give") and intents[1].rank not in (None, intents[0].rank):
        return False
    if rest in (["yes"], ["no"], ["count"]) and first == "ask" and intents[0].rank:
        return True
    return first not in loose_ends - {"count"} and not any(name in loose_ends | _LEADS.keys() for name in rest)
