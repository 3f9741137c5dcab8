"""An utterance as the gist model sees it: names and ranks blanked out, and then cut into small cues."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from assistant.language.lexicon import Found, Lexicon, Value
from assistant.language.pack import Words
from assistant.language.text import words

_PIECE = re.compile("[,.!?;:\u2026\u2013\u2014]+|[^,.!?;:\u2026\u2013\u2014]+")
_BLANKS = {"ranks": "RANKS", "rank": "RANK", "player": "NAME", "players": "NAME'S", "suit": "SUIT"}
_PARTS = {"ranks": "rank", "rank": "rank", "player": "player", "players": "player", "suit": "suit", "count": "count"}
BREAK, START, END = ",", "<", ">"
STEM_LETTERS = 4
MAX_PAIR_DISTANCE = 4


class Token(NamedTuple):
    word: str
    # What it could fill: "two" is a rank and a count.
    values: dict[str, Value]


def tokens_of(text: str, lexicon: Lexicon, vocabulary: Words) -> list[Token]:
    tokens = [Token(START, {})]
    for piece in _PIECE.findall(text):
        said, index = words(piece), 0
        while index < len(said):
            found = [each for each in lexicon.find(said, index, typed=False) if each.exact and each.list_name in _PARTS]
            length = max((each.length for each in found), default=1)
            longest = [each for each in found if each.length == length]
            token = _token(said[index], longest, follows_an_article=tokens[-1].word in vocabulary.articles)
            if token.word in vocabulary.count_words:
                token.values["count"] = vocabulary.count_words[token.word]
            tokens.append(token)
            index += length
        if not said and tokens[-1].word not in (START, BREAK):
            tokens.append(Token(BREAK, {}))
    if tokens[-1].word == BREAK:
        tokens.pop()
    return [*tokens, Token(END, {})]


def _token(word: str, found: Sequence[Found], *, follows_an_article: bool) -> Token:
    by_list = {each.list_name: each.value for each in found}
    if "player" in by_list and "rank" in by_list:
        # A player called Jack.
        del by_list["player" if follows_an_article else "rank"]
    if "ranks" in by_list:
        by_list.pop("players", None)
    blank = (
        f"N{by_list['count']}" if "count" in by_list else next((b for n, b in _BLANKS.items() if n in by_list), word)
    )
    return Token(blank, {_PARTS[name]: value for name, value in by_list.items()})


def cues_of(tokens: Sequence[Token], text: str) -> set[str]:
    said = [token.word for token in tokens]
    bare = [word for word in said if word != BREAK]
    blanks = sorted({word for word in bare if word.isupper()})
    cues = {"", f"#{min(len(bare) // 3, 5)}", "+".join(["all", *blanks]), *"?" * ("?" in text)}
    cues |= {" ".join(run) for line in (said, bare) for size in (1, 2, 3) for run in _runs(line, size)}
    cues |= {f"{word[:STEM_LETTERS]}-" for word in bare if len(word) >= STEM_LETTERS and word.islower()}
    pairs = combinations(range(len(bare)), 2)
    cues |= {f"{bare[a]}..{bare[b]}" for a, b in pairs if 1 < b - a <= MAX_PAIR_DISTANCE}
    # What comes last often takes back what came first: "no, wait, I do".
    last_break = max((place for place, word in enumerate(said) if word == BREAK), default=0)
    return cues | {f"last {word}" for word in said[last_break + 1 : -1]}


def mention_cues(tokens: Sequence[Token], place: int, part: str, intent: str) -> set[str]:
    """What tells the name, rank or count that is meant from one that is taken back or only talked about."""
    said = [*[START] * 3, *(token.word for token in tokens), *[END] * 3]
    at, others = place + 3, [n for n, token in enumerate(tokens) if part in token.values and n != place]
    spans = ((0, 1), (-1, 0), (-2, 0), (-3, 0), (1, 2), (1, 3), (1, 4), (-2, -1), (2, 3), (-1, 1), (0, 2), (-1, 2))
    cues = {f"{first}:{' '.join(said[at + first : at + last])}" for first, last in spans}
    cues |= {f"before {word}" for word in said[at - 3 : at]} | {f"after {word}" for word in said[at + 1 : at + 5]}
    cues.add(f"first {all(n > place for n in others)} last {all(n < place for n in others)}")
    return {f"{scope} {cue}" for cue in cues for scope in ("any", part, f"{part} {intent}")}


def _runs(said: Sequence[str], size: int) -> Iterator[Sequence[str]]:
    return (said[start : start + size] for start in range(len(said) - size + 1))
