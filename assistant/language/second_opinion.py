"""Weighs the gist of an utterance against what the templates made of it."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise

from assistant.language.cues import Token, tokens_of
from assistant.language.gist import GistModel
from assistant.language.lexicon import Lexicon
from assistant.language.pack import LanguagePack
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.meanings import (
    Asking,
    BareCount,
    Control,
    Correction,
    Giving,
    Laying,
    Missed,
    No,
    NotThat,
    Refusing,
    Scrap,
)
from assistant.messages.observations import Listening, Reading, calibrated

FILE = "gist.json"
# How probable a gist must be: to be acted on, alone or with a template's backing, and to be asked about.
SURE, SURE_IF_BACKED, UNSURE = 0.8, 0.7, 0.5
# To be taken for an answer when none was due.
SURE_IF_UNASKED = 0.95
# And to come before a template's reading, or to throw it out as chatter.
OVERRULES, VETOES = 0.85, 0.7
MAX_TOKENS_IN_A_STOCK_PHRASE = 4
_ANSWERS, _DRAWS, _TAUGHT = Trait.ANSWERS_AN_ASK, Trait.TELLS_THE_DRAW, Trait.TAUGHT


class SecondOpinion:
    def __init__(self, pack: LanguagePack) -> None:
        self._pack = pack

    @cached_property
    def model(self) -> GistModel:
        return GistModel(self._pack.folder / FILE)

    def on(
        self, readings: list[Reading], text: str, lexicon: Lexicon, listening: Listening, *, is_exact: bool
    ) -> list[Reading]:
        """The readings as they should stand."""
        if listening == "paused":
            return readings
        tokens = tokens_of(text, lexicon, self._pack.words)
        weighed = self._weighed(readings, text, tokens, listening, is_exact=is_exact)
        is_settled = any(each.is_sure and not each.first.has(_DRAWS) for each in weighed[:1])
        if is_settled or listening not in ("move", "yes_no", "player"):
            return weighed
        # The ask may have gone unheard, or the table may be answering it over the referee's question.
        meant, probability = self.model.gist(tokens, text, self._pack.words.negations, answer_is_due=True)
        answer = Reading((meant,), calibrated(probability, SURE_IF_UNASKED), probability)
        is_an_answer = meant.has(_ANSWERS) and answer.is_sure
        return sorted([*weighed, answer], key=lambda each: not each.is_sure) if is_an_answer else weighed

    def _weighed(
        self, readings: list[Reading], text: str, tokens: Sequence[Token], listening: Listening, *, is_exact: bool
    ) -> list[Reading]:
        first, answer_is_due = readings[0].meanings if readings else (), listening in ("reply", "count")
        has_a_repair = any(token.word in self._pack.words.repairs for token in tokens)
        is_a_muddle = _is_a_muddle(first, has_a_repair=has_a_repair) or _leaves_a_value_out(first, tokens)
        is_a_muddle |= _is_cut_wrongly(first, is_a_question=text.rstrip().endswith("?"), answer_is_due=answer_is_due)
        may_overrule = is_a_muddle or not (is_exact or any(not each.has(_TAUGHT) for each in first))
        is_out_of_place = bool(first) and first[0].has(_DRAWS if answer_is_due else _ANSWERS)
        if not (may_overrule or len(first) > 1 or (is_out_of_place and len(tokens) > MAX_TOKENS_IN_A_STOCK_PHRASE)):
            return readings
        meant, probability = self.model.gist(tokens, text, self._pack.words.negations, answer_is_due=answer_is_due)
        if meant is Scrap.CHATTER:
            has_a_say = not first or any(each.has(_TAUGHT) for each in first)
            return [] if has_a_say and probability >= VETOES and not is_exact else readings
        if meant.has(_DRAWS) and listening != "move":
            return readings
        is_backed = meant.kind in (each.kind for each in first)
        reading = Reading((meant,), calibrated(probability, SURE_IF_BACKED if is_backed else SURE), probability)
        is_sure = reading.is_sure
        if not is_sure and not meant.has(_TAUGHT):
            # A question about the game would be answered without being checked.
            return readings
        if may_overrule and probability >= (UNSURE if is_backed or not readings else OVERRULES):
            return [reading, *readings]
        # The referee comes to this only if the templates' readings don't fit the game.
        return [*readings, reading] if is_sure else readings


def _is_a_muddle(intents: tuple[Meaning, ...], *, has_a_repair: bool) -> bool:
    """Several moves that don't follow from each other are likelier to be one, said in pieces or taken back."""
    names = [each.kind for each in intents]
    is_taken_back = has_a_repair and len({*names}) < len(names)
    return is_taken_back or not all(_follows(first, second) for first, second in pairwise(intents))


def _is_cut_wrongly(intents: tuple[Meaning, ...], *, is_a_question: bool, answer_is_due: bool) -> bool:
    """Such as "You have fives, no?", "Yes, Maya, I've got fours" and "No way, I drew it!"."""
    if len(intents) < 2:
        return False
    first, second, *_ = intents
    if isinstance(first, Asking):
        return is_a_question and second.has(_ANSWERS)
    return first.has(_ANSWERS) and (
        not answer_is_due or ((first.kind, second.kind) == (Giving, Asking) and not is_a_question)
    )


def _follows(first: Meaning, second: Meaning) -> bool:
    if first.is_a(Correction, NotThat):
        return False
    if isinstance(second, Laying):
        return bool(second.rank) or not isinstance(first, Laying)
    if isinstance(first, Asking):
        return second.has(_ANSWERS) or not second.has(_TAUGHT)
    if isinstance(second, Asking):
        return bool(second.rank and (second.player or first.is_a(Refusing, No, Missed, Control.UNDO)))
    return first is Control.UNDO or not second.has(_TAUGHT) or (isinstance(first, Refusing) and second.has(_DRAWS))


def _leaves_a_value_out(intents: tuple[Meaning, ...], tokens: Sequence[Token]) -> bool:
    """Whether a lone ask or handover has more names or counts in it than it has a use for."""
    if len(intents) != 1 or intents[0].lead == "correction" or "asker" in intents[0].parts:
        return False
    part = "player" if intents[0].is_a(Asking) else "count" if intents[0].is_a(Giving, BareCount) else ""
    return len({token.values[part] for token in tokens if part in token.values and token.word.isupper()}) > 1


@cache
def second_opinion_for(pack: LanguagePack) -> SecondOpinion | None:
    return SecondOpinion(pack) if (pack.folder / FILE).is_file() else None
