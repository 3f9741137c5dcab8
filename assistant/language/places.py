"""Finds a wish to go elsewhere, where no template fits."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import chain

from assistant.language.pack import LanguagePack, Place, Places
from assistant.language.text import phrases, words
from assistant.messages.meanings import GoTo

MAX_WORDS, A_FEW_WORDS, A_SENTENCE = 20, 4, 7
STRANGERS_IN_A_WISH = 2


def wish_in(pack: LanguagePack, text: str, names: Collection[str], *, is_at_home: bool) -> GoTo | None:
    """At home little else is expected, and a wrong turn costs nothing. In a game it takes a plain request."""
    if (table := pack.places) is None or len(words(text)) > MAX_WORDS:
        return None
    called = {word + ending for name in names for word in words(name) for ending in ("", "s")}
    clauses = [
        " ".join("NAME" if word in called else word for word in clause.split() if word not in pack.words.fillers)
        for phrase in phrases(text)
        for clause in _pattern(table.joining).sub("|", " ".join(phrase)).split("|")
    ]
    is_leaving = any(map(_pattern(table.leaving).search, clauses))
    clauses = [each for each in clauses if each and not _pattern(f"{table.refusal}|{table.leaving}").search(each)]
    found: Iterator[Place]
    if is_at_home:
        found = _cued(pack, table, clauses)
    else:
        # "Stop the game, I don't want to play" is no wish for another.
        cued = (each for each in _cued(pack, table, clauses) if each.name) if is_leaving else iter(())
        found = chain(_requested(table, clauses), cued)
    return next((GoTo(topic=place.topic) for place in found), None)


def _cued(pack: LanguagePack, table: Places, clauses: list[str]) -> Iterator[Place]:
    said = " ".join(clauses)
    length, strangers = len(said.split()), [word for word in said.split() if not _is_familiar(word, pack, table)]
    is_a_wish, is_a_request = (any(map(_pattern(each).search, clauses)) for each in (table.wish, table.request))
    most = STRANGERS_IN_A_WISH if is_a_wish else length > A_SENTENCE
    if (is_a_wish or is_a_request or length <= A_FEW_WORDS) and len(strangers) <= most:
        yield from (place for place in table.places if _pattern(place.cue).search(said))


def _is_familiar(word: str, pack: LanguagePack, table: Places) -> bool:
    patterns = (table.wish, table.request, *(each for place in table.places for each in (place.cue, place.name)))
    is_a_cue = any(word in _words_in(each) or _pattern(each).fullmatch(word) for each in patterns)
    return is_a_cue or word in pack.everyday_words or word in table.plain


def _requested(table: Places, clauses: list[str]) -> Iterator[Place]:
    for place in table.places:
        request = f"^{table.asking}({table.going}) (({table.before}) )*({place.name})( ({table.after}))*$"
        if place.name and any(map(_pattern(request).search, clauses)):
            yield place


@cache
def _words_in(written: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", written))


@cache
def _pattern(written: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{''.join(written.splitlines())})\b")
