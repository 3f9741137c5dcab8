"""What the ranks of a deck are called, whether they are numbers or a family's own pictures."""

import re
from functools import lru_cache

from assistant.game.rules import JOKER, Rules
from assistant.language.pack import LanguagePack, RankWords, Words
from assistant.language.text import words

MAX_WORDS_IN_A_PICTURE = 2


@lru_cache(maxsize=16)
def rank_words(pack: LanguagePack, rules: Rules) -> dict[str, RankWords]:
    """A short deck still has words for the ranks that it lacks, so that the referee can say that they aren't in it."""
    known = {each.partition("/")[0]: _picture_words(each, pack.words) for each in rules.pictures} or pack.words.ranks
    return known | {JOKER: pack.words.joker} if rules.jokers and pack.words.joker else known


def pictures_from_speech(text: str, vocabulary: Words) -> tuple[str, ...]:
    """Reads "a whale, a crab and a sea horse". Anything that isn't a list of two or more things gives none."""
    separators = "|".join(map(re.escape, vocabulary.names.separators))
    parts = re.split(rf"[,;:.!?&\u2026]|\b(?:{separators})\b", text.lower().replace("\u2019", "'"))
    passed_over = vocabulary.pictures.passed_over
    names = [[word for word in part.split() if set(words(word)) - passed_over] for part in parts]
    if "," not in text and any(len(name) > MAX_WORDS_IN_A_PICTURE for name in names):
        names = [[word] for name in names for word in name]
    pictures = tuple(dict.fromkeys(" ".join(name) for name in names if name))
    is_a_list = len(pictures) > 1 and all(len(name) <= MAX_WORDS_IN_A_PICTURE for name in names)
    said = set(words(" ".join(pictures)))
    return pictures if is_a_list and not said & vocabulary.names.not_names and said - vocabulary.fillers else ()


def ordinary_ranks(names: tuple[str, ...], vocabulary: Words) -> tuple[str, ...]:
    """The ranks that these are, if they are all from an ordinary deck."""
    ranks = {words(form): rank for rank, each in vocabulary.ranks.items() for form in (*each.one, *each.many)}
    return tuple(dict.fromkeys(ranks[words(name)] for name in names)) if set(map(words, names)) <= ranks.keys() else ()


def _picture_words(picture: str, vocabulary: Words) -> RankWords:
    """The family may have written either the singular or the plural."""
    name, _, plural = picture.partition("/")

    def forms(one: str, many: str) -> RankWords:
        childish = (one + ending for ending in vocabulary.pictures.childish_endings)
        return RankWords(one=[one], many=list(dict.fromkeys((many, *childish))))

    for one, many in [] if plural else vocabulary.pictures.endings:
        if one and name.lower().endswith(one):
            return forms(name, name[: -len(one)] + many)
        if name.lower().endswith(many):
            return forms(name[: -len(many)] + one, name)
        if not one:
            return forms(name, name + many)
    return forms(name, plural or name)
