"""An utterance as the gist model sees it, with the table's own names, ranks and numbers blanked out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from assistant.language.lexicon import Found, Lexicon, Value
from assistant.language.pack import LanguagePack
from assistant.language.text import words

_PIECE = re.compile("[,.!?;:\u2026\u2013\u2014]+|[^,.!?;:\u2026\u2013\u2014]+")
# The first list that a word is in gives its blank.
_BLANKS = {"number": "NUMBER", "ranks": "RANKS", "rank": "RANK", "player": "NAME", "players": "NAME'S", "suit": "SUIT"}
_PARTS = {**{each: each for each in (*_BLANKS, "count")}, "ranks": "rank", "players": "player"}
BREAK, QUERY, START, END = ",", "?", "<", ">"


class Token(NamedTuple):
    word: str
    # What it could fill: "two" is a rank, a count and a number.
    values: dict[str, Value]


def tokens_of(text: str, lexicon: Lexicon, pack: LanguagePack, *, typed: bool = False) -> list[Token]:
    tokens = [Token(START, {})]
    for piece in _PIECE.findall(text):
        said, index = words(piece), 0
        while index < len(said):
            found = [each for each in lexicon.find(said, index, typed=typed) if _is_blanked(each)]
            if (
                said[index] in pack.automaton.spellings
                and len(said[index]) <= 2
                and tokens[-1].word not in pack.words.articles
            ):
                # With an alphabet deck, "a", "I" and "is" are still words.
                found = [each for each in found if each.list_name not in ("rank", "ranks")]
            length = max((each.length for each in found), default=1)
            longest = [each for each in found if each.length == length]
            tokens.append(_token(said[index], longest, tokens[-1], lexicon, pack))
            index += length
        if not said and tokens[-1].word not in (START, BREAK, QUERY):
            tokens.append(Token(QUERY if "?" in piece else BREAK, {}))
    return [*tokens[: -1 if tokens[-1].word == BREAK else None], Token(END, {})]


def _is_blanked(found: Found) -> bool:
    return found.list_name in _PARTS and (found.exact or (found.sure and found.list_name == "player"))


def _token(word: str, found: Sequence[Found], before: Token, lexicon: Lexicon, pack: LanguagePack) -> Token:
    by_list, vocabulary = {each.list_name: each.value for each in found}, pack.words
    if "player" in by_list and "rank" in by_list:
        # A player called Jack.
        del by_list["player" if before.word in vocabulary.articles else "rank"]
    if "ranks" in by_list:
        by_list.pop("players", None)
    values = {_PARTS[name]: value for name, value in by_list.items()}
    if "count" in by_list:
        return Token(f"N{by_list['count']}", values)
    if word in vocabulary.count_words and word != lexicon.book_word:
        values["count"] = vocabulary.count_words[word]
    # Only its place in the sentence can tell May from "may".
    is_a_word_too = by_list.keys() == {"player"} and found[0].length == 1 and word in vocabulary.names.also_words
    blank = next((blank for name, blank in _BLANKS.items() if name in by_list and not is_a_word_too), word)
    is_their_own_word = blank == lexicon.book_word and blank not in vocabulary.lists["book"]
    return Token(vocabulary.lists["book"][0] if is_their_own_word else blank, values)
