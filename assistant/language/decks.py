"""What the ranks of a deck are called, whether they are numbers or a family's own pictures."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from assistant.game.rules import JOKER, Rules
from assistant.language.pack import LanguagePack, RankWords, Words
from assistant.language.text import words

MAX_WORDS_IN_A_PICTURE = 2
SHORT_FORM_LETTERS = (4, 5)


@lru_cache(maxsize=16)
def rank_words(pack: LanguagePack, rules: Rules) -> dict[str, RankWords]:
    """A short deck still has words for the ranks that it lacks, so that the referee can say that they aren't in it."""
    pictures = {each.partition("/")[0]: _picture_words(each, pack.words) for each in rules.pictures}
    known = _with_other_names(pictures, pack) or pack.words.ranks
    return known | {JOKER: pack.words.joker} if rules.jokers and pack.words.joker else known


def pictures_from_speech(text: str, vocabulary: Words, *, least: int = 2) -> tuple[str, ...]:
    """Reads "a whale, a crab and a sea horse". Anything that isn't a list of that many things gives none."""
    separators, text = "|".join(map(re.escape, vocabulary.names.separators)), text.lower().replace("\u2019", "'")
    if letters := _letters(re.sub(rf"\b(?:{separators})\b", ",", text), vocabulary):
        return letters if len(letters) >= least else ()
    parts = re.split(rf"[,;:.!?&\u2026]|\b(?:{separators})\b", text)
    passed_over = vocabulary.pictures.passed_over
    names = [[word for word in part.split() if set(words(word)) - passed_over] for part in parts]
    if "," not in text and any(len(name) > MAX_WORDS_IN_A_PICTURE for name in names):
        names = [[word] for name in names for word in name]
    pictures = tuple(dict.fromkeys(" ".join(name) for name in names if name))
    is_a_list = len(pictures) >= least and all(len(name) <= MAX_WORDS_IN_A_PICTURE for name in names)
    said = set(words(" ".join(pictures)))
    return pictures if is_a_list and not said & vocabulary.names.not_names and said - vocabulary.fillers else ()


def _letters(text: str, vocabulary: Words) -> tuple[str, ...]:
    """Those of an alphabet deck: "A, B, C", or "A to H"."""
    alphabet, said = list(vocabulary.pictures.letters), [word.upper() for word in words(text)]
    if len(said) == 3 and len(said[1]) > 1 and {said[0], said[2]} <= set(alphabet):
        return tuple(alphabet[alphabet.index(said[0]) : alphabet.index(said[2]) + 1])
    said = said[1:] if len(said) == 2 and said[0] in ("A", "AN") and "," not in text else said
    return tuple(dict.fromkeys(said)) if set(said) <= set(alphabet) else ()


def ordinary_ranks(names: tuple[str, ...], vocabulary: Words) -> tuple[str, ...]:
    """The ranks that these are, if they are all from an ordinary deck."""
    ranks = {words(form): rank for rank, each in vocabulary.ranks.items() for form in (*each.one, *each.many)}
    return tuple(dict.fromkeys(ranks[words(name)] for name in names)) if set(map(words, names)) <= ranks.keys() else ()


def _with_other_names(pictures: dict[str, RankWords], pack: LanguagePack) -> dict[str, RankWords]:
    """Each also goes by whatever a child may make of its name, unless that could be another, or an everyday word."""
    others = {rank: set(_other_names(each.one[0], pack.words)) for rank, each in pictures.items()}
    taken = {" ".join(words(form)) for each in pictures.values() for form in (*each.one, *each.many)}
    taken |= pack.everyday_words
    claims = Counter(name for names in others.values() for name in names)

    def extended(own: RankWords, names: set[str]) -> RankWords:
        free = [_picture_words(name, pack.words) for name in sorted(names - taken) if claims[name] == 1]
        one, many = [each.one[0] for each in free], [each.many[0] for each in free]
        return own.model_copy(update={"one": [*own.one, *one], "many": [*own.many, *many]})

    return {rank: extended(own, others[rank]) for rank, own in pictures.items()}


def _other_names(name: str, vocabulary: Words) -> Iterator[str]:
    """ "Angelfish" and "angel" for an angel fish, "hippo" for a hippopotamus, and "piggy" for a pig."""
    parts = words(name)
    if len(parts) > 1:
        yield from ("".join(parts), *parts)
    elif len(name) > 2:
        word = parts[0]
        yield from (word[:end] for end in SHORT_FORM_LETTERS if len(word) > end + 2)
        stems = (word, word + word[-1], word.removesuffix("e")) if len(word) <= max(SHORT_FORM_LETTERS) else ()
        yield from (stem + ending for stem in stems for ending in vocabulary.pictures.pet_endings)


def _picture_words(picture: str, vocabulary: Words) -> RankWords:
    """The family may have written either the singular or the plural."""
    name, _, plural = picture.partition("/")
    if (sounds := vocabulary.pictures.letters.get(letter := name.upper())) is not None:
        article = "an" if letter in vocabulary.pictures.letters_with_an else "a"
        plurals = [f"{letter}'s", *(f"{each}s" for each in sounds)]
        return RankWords(one=[letter, *sounds], many=plurals, a=f"{article} {letter}")

    if name.isdecimal() and int(name) < 100 and not plural:
        spelt = _picture_words(vocabulary.numbers.spelt(int(name)), vocabulary)
        return RankWords(one=[*spelt.one, name], many=[*spelt.many, f"{name}s"])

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
