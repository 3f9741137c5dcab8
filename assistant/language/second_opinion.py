"""Weighs the gist of an utterance against what the templates made of it."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise

from assistant.language.cues import Token, tokens_of
from assistant.language.gist import CHATTER, GistModel
from assistant.language.intents import Intent, Listening, Reading
from assistant.language.lexicon import Lexicon
from assistant.language.pack import LanguagePack

FILE = "gist.json"
# How probable a gist must be: to be acted on, alone or with a template's backing, and to be asked about.
SURE, SURE_IF_BACKED, UNSURE = 0.8, 0.7, 0.5
# And to come before a template's reading, or to throw it out as chatter.
OVERRULES, VETOES = 0.85, 0.7
MAX_TOKENS_IN_A_STOCK_PHRASE = 4
_ANSWERS = {"go_fish", "give", "yes", "no", "count"}
_DRAWS = {"lucky", "drew", "miss"}
# The meanings that the model has been taught. It has no say against any other.
_TAUGHT = {*_ANSWERS, *_DRAWS, "ask", "ranks", "book", "correct", "not_that", "undo", "wrong", "again"}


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
        first, answer_is_due = readings[0].intents if readings else (), listening in ("reply", "count")
        tokens = tokens_of(text, lexicon, self._pack.words)
        has_a_repair = any(token.word in self._pack.words.repairs for token in tokens)
        is_a_muddle = _is_a_muddle(first, has_a_repair=has_a_repair) or _leaves_a_value_out(first, tokens)
        is_a_muddle |= _is_cut_wrongly(first, is_a_question=text.rstrip().endswith("?"), answer_is_due=answer_is_due)
        may_overrule = is_a_muddle or not (is_exact or any(each.name not in _TAUGHT for each in first))
        is_out_of_place = bool(first) and first[0].name in (_DRAWS if answer_is_due else _ANSWERS)
        if not (may_overrule or len(first) > 1 or (is_out_of_place and len(tokens) > MAX_TOKENS_IN_A_STOCK_PHRASE)):
            return readings
        meant, probability = self.model.gist(tokens, text, self._pack.words.negations, answer_is_due=answer_is_due)
        if meant.name == CHATTER:
            has_a_say = not first or any(each.name in _TAUGHT for each in first)
            return [] if has_a_say and probability >= VETOES and not is_exact else readings
        if meant.name in _DRAWS and listening != "move":
            return readings
        is_backed = meant.name in (each.name for each in first)
        is_sure = probability >= (SURE_IF_BACKED if is_backed else SURE)
        if not is_sure and meant.name not in _TAUGHT:
            # A question about the game would be answered without being checked.
            return readings
        if may_overrule and probability >= (UNSURE if is_backed or not readings else OVERRULES):
            return [Reading((meant,), is_sure, probability), *readings]
        # The referee comes to this only if the templates' readings don't fit the game.
        return [*readings, Reading((meant,), gist=probability)] if is_sure else readings


def _is_a_muddle(intents: tuple[Intent, ...], *, has_a_repair: bool) -> bool:
    """Several moves that don't follow from each other are likelier to be one, said in pieces or taken back."""
    names = [each.name for each in intents]
    is_taken_back = has_a_repair and len({*names}) < len(names)
    return is_taken_back or not all(_follows(first, second) for first, second in pairwise(intents))


def _is_cut_wrongly(intents: tuple[Intent, ...], *, is_a_question: bool, answer_is_due: bool) -> bool:
    """Such as "You have fives, no?", "Yes, Maya, I've got fours" and "No way, I drew it!"."""
    if len(intents) < 2:
        return False
    first, second, *_ = (each.name for each in intents)
    if first == "ask":
        return is_a_question and second in _ANSWERS
    return first in _ANSWERS and (not answer_is_due or ((first, second) == ("give", "ask") and not is_a_question))


def _follows(first: Intent, second: Intent) -> bool:
    if first.name in ("correct", "not_that"):
        return False
    if second.name == "book":
        return bool(second.rank) or first.name != "book"
    if first.name == "ask":
        return second.name in _ANSWERS or second.name not in _TAUGHT
    if second.name == "ask":
        return bool(second.rank and (second.player or first.name in ("go_fish", "no", "miss", "undo")))
    return first.name == "undo" or second.name not in _TAUGHT or (first.name == "go_fish" and second.name in _DRAWS)


def _leaves_a_value_out(intents: tuple[Intent, ...], tokens: Sequence[Token]) -> bool:
    """Whether a lone ask or handover has more names or counts in it than it has a use for."""
    if len(intents) != 1 or intents[0].lead == "correction" or intents[0].asker:
        return False
    part = {"ask": "player", "give": "count", "count": "count"}.get(intents[0].name, "")
    return len({token.values[part] for token in tokens if part in token.values and token.word.isupper()}) > 1


@cache
def second_opinion_for(pack: LanguagePack) -> SecondOpinion | None:
    return SecondOpinion(pack) if (pack.folder / FILE).is_file() else None
