"""An exact template, or else the gist model."""

from itertools import pairwise

from assistant.language.gist import Gist, Sentence
from assistant.language.templates import EXPECTED, Matched
from assistant.messages.kinds import Kind, Meaning, Trait
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareRanks,
    Control,
    Correction,
    Drew,
    Giving,
    GoingAgain,
    GotIt,
    Laying,
    Missed,
    No,
    NotThat,
    Okay,
    Refusing,
    Scrap,
    Yes,
)
from assistant.messages.observations import Context, Listening, Reading, calibrated

# Set with `python -m benchmarks.meaning --check`. A gist is acted on from the first, and checked from the second.
SURE, UNSURE = 0.8, 0.5
# Templates that fit only in pieces stand unless the model gives them less than this.
PLAUSIBLE = 0.15
# A "yes" with other words about it is a clear one only if the model is this sure of it too.
CLEARLY = 0.9
# What the game adds to a label that is out of place, in nats. An ask or its answer may have gone unheard.
_ANSWER_DUE = {"lucky": -3.0, "miss": -3.0}
_NONE_DUE = {"go_fish": -3.0, "give": -3.0, "correct_rank": -2.0, "correct_player": -2.0}
_SITTING_DOWN = {"setup_chatter": -1.0}
# The labels that the model would give each of these.
_TAUGHT_AS: dict[Kind, tuple[Kind, ...]] = {
    Yes: (Giving,),
    No: (Refusing, Missed),
    BareCount: (Giving,),
    BareRanks: (Asking,),
    Drew: (GotIt, Missed),
}


def needs_the_gist(matched: Matched, context: Context) -> bool:
    if context.listening == "paused":
        return False
    if not matched.is_one_sentence:
        return True
    first = matched.readings[0].first
    if context.listening == "yes_no" and first.is_a(Yes, Okay):
        return True
    # If it isn't what was expected, the referee may want another reading to fall back on.
    return first.kind not in EXPECTED.get(context.listening, ()) and not context.sitting_down


def chosen(matched: Matched, sentence: Sentence, text: str, context: Context) -> list[Reading]:
    if context.sitting_down:
        return _while_sitting_down(matched, sentence)
    gist = sentence.gist("move", _ANSWER_DUE if context.listening in ("reply", "count") else _NONE_DUE)
    return _in_play(matched, gist, context.listening, is_a_question=_is_a_question(text))


def _is_a_question(text: str) -> bool:
    return text.rstrip().endswith("?")


def _reading(gist: Gist, meaning: Meaning | None = None) -> list[Reading]:
    reading = Reading((meaning or gist.meaning,), calibrated(gist.probability, SURE), gist.probability)
    # A question about the game would be answered without being checked.
    least = SURE if reading.first.has(Trait.QUERY) or reading.first is Control.REPEAT else UNSURE
    return [reading] if gist.meaning is not Scrap.CHATTER and gist.probability >= least else []


def _in_play(matched: Matched, gist: Gist, listening: Listening, *, is_a_question: bool) -> list[Reading]:
    fallback = [each for each in _reading(gist) if each.is_sure]
    if gist.probability >= CLEARLY and gist.meaning.is_a(Missed, Refusing, Drew):
        # "Wrong one" and "Sadly not, Ben" have the words of a correction too.
        others = [each for each in matched.readings if not each.first.is_a(Correction, NotThat)]
        matched = matched._replace(readings=others or matched.readings)
    if matched.is_one_sentence:
        return [*matched.readings, *(each for each in fallback if each not in matched.readings)]
    answers = EXPECTED.get(listening, ()) if listening not in ("move", "reply") else ()

    def stands(reading: Reading) -> bool:
        said = reading.meanings
        if not _is_a_run(said, is_a_question=is_a_question, is_an_answer_due=listening != "move"):
            return False
        if reading.first.kind in answers:
            return True
        if matched.is_whole and reading.first.is_a(Correction, NotThat, GoingAgain):
            # "But there was no one" has the words of "No, there was one".
            return gist.odds["chatter"] < SURE
        if not all(each.has(Trait.TAUGHT) for each in said):
            if matched.is_whole and len(said) == 1 and reading.first.lead != "no":
                return True
            # The model knows these only as game talk.
            return 1 - gist.odds["chatter"] >= PLAUSIBLE and (matched.is_whole or gist.odds["other"] >= PLAUSIBLE)
        kinds = [kind for each in said for kind in _TAUGHT_AS.get(each.kind, (each.kind,))]
        return matched.is_whole and gist.odds_of(*kinds) + gist.odds["other"] >= PLAUSIBLE

    if standing := [_put_right(each, gist) for each in matched.readings if stands(each)]:
        return [*standing, *(each for each in fallback if each not in standing)]
    # A template that fits loosely may have a part that the model doesn't look for, such as who is asking.
    alike = (each.first for each in matched.readings if len(each.meanings) == 1 and _includes(each.first, gist.meaning))
    return _reading(gist, next(alike, None))


def _includes(said: Meaning, other: Meaning) -> bool:
    return said.kind == other.kind and all(
        getattr(said, part) == getattr(other, part) for part in ("rank", "player", "count")
    )


def _put_right(reading: Reading, gist: Gist) -> Reading:
    """Of two names or counts in the pieces of one move, the model knows which is meant."""
    said, meant = reading.first, gist.meaning
    meant = meant.as_a(BareCount) if isinstance(said, BareCount) and isinstance(meant, Giving) else meant
    if len(reading.meanings) > 1 or said.kind != meant.kind or gist.probability < CLEARLY or "asker" in said.parts:
        return reading
    return Reading((said.with_parts(**meant.parts),), reading.log_probability)


def _is_a_run(said: tuple[Meaning, ...], *, is_a_question: bool, is_an_answer_due: bool) -> bool:
    """Whether these could be moves that follow each other, and not one that has been cut into pieces."""
    if len(said) > 1 and isinstance(said[0], Asking) and said[1].has(Trait.ANSWERS_AN_ASK):
        # "You have fives, no?"
        # And "I want a ten, have you got one".
        return not (is_a_question or (said[1].is_a(BareCount, Giving) and said[1].count == 1 and not said[1].lead))
    if len(said) > 1 and said[0].has(Trait.ANSWERS_AN_ASK) and not is_an_answer_due:
        # "No way, I drew it!"
        return False
    return all(_follows(first, second) for first, second in pairwise(said))


def _follows(first: Meaning, second: Meaning) -> bool:
    if first.is_a(Correction, NotThat) or second is Control.NEVER_MIND:
        return False
    if isinstance(first, Laying) and not first.rank and second.rank and not second.player:
        # "Another pair, sevens this time".
        return False
    if isinstance(second, Laying):
        return bool(second.rank) or not isinstance(first, Laying)
    if isinstance(second, Asking):
        is_next = second.player or not first.has(Trait.TAUGHT) or first.is_a(Refusing, No, Missed, Laying, Control.UNDO)
        return bool(second.rank and is_next) and not isinstance(first, Asking)
    is_the_draw = isinstance(first, Refusing) and second.has(Trait.TELLS_THE_DRAW)
    return first is Control.UNDO or not second.has(Trait.TAUGHT) or is_the_draw


def with_the_verdict(
    readings: list[Reading], matched: Matched, sentence: Sentence, text: str, *, opens_with_yes: bool
) -> list[Reading]:
    """For a question that wants a yes or a no. A clear yes is in a template's words, and isn't taken back."""
    verdict, is_a_question = sentence.gist("verdict"), _is_a_question(text)
    is_backed = verdict.odds["agree"] >= CLEARLY and (
        opens_with_yes or (matched.is_whole and matched.readings[0].first.is_a(Yes, Okay))
    )
    is_bare = matched.is_whole and not matched.has_fillers and matched.readings[0].first.is_a(Yes, Okay)
    is_clear = (is_backed or is_bare) and not is_a_question
    said = [each for each in _reading(verdict) if each.is_sure and not (is_a_question and isinstance(each.first, Yes))]

    def stands(reading: Reading) -> bool:
        if reading.first.is_a(Yes, Okay):
            return is_clear
        # "I might have one" hands nothing over.
        is_a_hedge = reading.gist is not None and isinstance(reading.first, Giving) and not said
        return not (is_a_hedge or (isinstance(reading.first, No) and not matched.is_whole))

    kept, said = list(filter(stands, readings)), [Reading((Yes(),))] if is_clear else said
    # "I did not!" is no answer to an ask that nobody made.
    is_a_guess = all(each.gist is not None and not each.first.is_a(Asking, Laying) for each in kept)
    return [*said, *kept] if is_a_guess else [*kept, *said]


def _while_sitting_down(matched: Matched, sentence: Sentence) -> list[Reading]:
    if matched.is_one_sentence or (
        matched.is_whole and not any(each.first.has(Trait.NAME_LIKE) for each in matched.readings)
    ):
        return matched.readings
    # It is read back and can be undone, so less will do.
    gist = sentence.gist("setup", _SITTING_DOWN)
    guesses = [Reading((gist.meaning,), calibrated(gist.probability, UNSURE), gist.probability)]
    guesses = guesses * (gist.meaning is not Scrap.CHATTER)
    if guesses and guesses[0].is_sure:
        return [*guesses, *(matched.readings if matched.is_whole else [])]
    # They may have begun to play, or be saying what they drew.
    is_other_talk = min(gist.odds["setup_chatter"], sentence.gist("move").odds["chatter"]) > 1 - PLAUSIBLE
    kept = (
        each
        for each in matched.readings
        if matched.is_whole or not is_other_talk or each.first.is_a(Drew, BareRank, BareName)
    )
    return [*kept, *guesses]
