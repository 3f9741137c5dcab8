"""Finds a question or a request by its key words, where no template fits. Neither can change the game."""

import re
from collections.abc import Sequence
from functools import cache

from assistant.language.lexicon import Found, Value
from assistant.language.pack import Keyworded, LanguagePack
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import meaning_called

MAX_WORDS = 20
# A sentence this long may have one word that isn't plain.
WORDS_FOR_AN_UNKNOWN_ONE = 10
_MARKS = {
    **{"player": "NAME", "players": "NAME", "ranks": "RANK", "rank": "RANK"},
    **{"book": "BOOK", "books": "BOOK", "stock": "STOCK"},
}


def meaning_of_keywords(pack: LanguagePack, said: Sequence[str], found: Sequence[Sequence[Found]]) -> Meaning | None:
    if len(said) > MAX_WORDS:
        return None
    marked, values = _marked(said, found)
    bare = [word for word in marked if word not in pack.words.fillers]
    # "Too" and "so" are fillers, except in "too fast".
    texts = (" ".join(bare), " ".join(marked))
    for meaning, needs, unless, known in _compiled(pack):
        if all(any(map(each.search, texts)) for each in needs) and not (unless and any(map(unless.search, texts))):
            unknown = sum(word not in known for word in bare)
            if unknown <= (len(said) >= WORDS_FOR_AN_UNKNOWN_ONE):
                return _intent(meaning, values)
    return None


def _marked(said: Sequence[str], found: Sequence[Sequence[Found]]) -> tuple[list[str], dict[str, Value]]:
    """The words with a mark in place of each name, rank and so on, and the first value from each list."""
    marked, values, index = list[str](), dict[str, Value](), 0
    while index < len(said):
        entries = sorted((each for each in found[index] if each.exact), key=lambda each: -each.length)
        for entry in entries:
            values.setdefault(entry.list_name, entry.value)
        first = next((each for each in entries if each.list_name in _MARKS), None)
        marked.append(_MARKS[first.list_name] if first else said[index])
        index += first.length if first else 1
    return marked, values


def _intent(meaning: Keyworded, values: dict[str, Value]) -> Meaning:
    """A part that is set to "said" is taken from the words, if they have one."""
    heard = {
        "player": values.get("player") or values.get("players"),
        "rank": values.get("ranks") or values.get("rank"),
        "count": values.get("number"),
    }
    parts = {part: heard[part] if value == "said" else value for part, value in meaning.set.items()}
    return meaning_called(meaning.intent, **parts)


def _spelt_out(pack: LanguagePack, choices: str) -> str:
    return " ".join(re.sub(r"<(\w+)>", lambda at: f"({pack.keywords.groups[at[1]]})", choices).split())


@cache
def _pattern(pack: LanguagePack, choices: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{_spelt_out(pack, choices).replace(' ... ', ' (?:.* )?')})\b")


@cache
def _compiled(pack: LanguagePack) -> list[tuple[Keyworded, list[re.Pattern[str]], re.Pattern[str] | None, set[str]]]:
    compiled = []
    for meaning in pack.keywords.meanings:
        own = re.findall(r"\w+", _spelt_out(pack, " ".join(meaning.needs)))
        known = {*pack.keywords.plain, *meaning.also, *own, *_MARKS.values()}
        unless = _pattern(pack, meaning.unless) if meaning.unless else None
        compiled.append((meaning, [_pattern(pack, each) for each in meaning.needs], unless, known))
    return compiled
