"""Reduces text to words that compare equal however they were typed or transcribed."""

import re
import unicodedata
from functools import lru_cache

_APOSTROPHES = re.compile("['\u2018\u2019\u02bc`\u00b4]")
_PHRASE_END = re.compile("[,.!?;:()\u2026\u2013\u2014]+| - ")
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
# "Noooo" is "no".
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Letters that Unicode doesn't count as a plain letter and an accent.
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"})


def split_words(text: str) -> list[str]:
    """Splits at everything but letters, digits, marks and apostrophes."""
    text = _APOSTROPHES.sub("'", text)
    return "".join(c if c == "'" or unicodedata.category(c)[0] in "LNM" else " " for c in text).split()


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold())
    bare = _DRAWN_OUT.sub(r"\1", bare)
    return tuple(split_words(unicodedata.normalize("NFC", bare).translate(_STROKES)))


def phrases(text: str) -> list[tuple[str, ...]]:
    """The words between punctuation marks."""
    return [found for part in _PHRASE_END.split(text) if (found := words(part))]


def printable(text: str) -> str:
    """Text that can't steer a terminal."""
    return _CONTROLS.sub(" ", text)
