"""Compiles sentence templates into one automaton over words.

hassil parses the templates. Its own matcher tries them one at a time against whole sentences, whereas the parser and
Whisper both need to ask "what may come next?" a word at a time.
"""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

import hassil

from assistant.language.text import words


class Slot(NamedTuple):
    """A place for any entry of a list. `role` is the part of the intent that it fills."""

    list_name: str
    role: str


Symbol = str | Slot


class _Piece(NamedTuple):
    first: frozenset[int]
    last: frozenset[int]
    optional: bool


_NOTHING = _Piece(frozenset(), frozenset(), optional=True)


class Node:
    """Everywhere that some words could have led to, in all templates at once. Nodes are made as they are needed."""

    def __init__(self, automaton: "Automaton", places: frozenset[int]) -> None:
        self._automaton = automaton
        self._places = places
        self._after: dict[Symbol, Node] = {}

    @cached_property
    def next_places(self) -> dict[Symbol, frozenset[int]]:
        by_symbol: dict[Symbol, set[int]] = {}
        for place in sorted({after for here in self._places for after in self._automaton.follows[here]}):
            by_symbol.setdefault(self._automaton.symbols[place], set()).add(place)
        return {symbol: frozenset(places) for symbol, places in by_symbol.items()}

    @cached_property
    def slots(self) -> list[Slot]:
        return [symbol for symbol in self.next_places if isinstance(symbol, Slot)]

    @cached_property
    def finished(self) -> list[int]:
        """The groups of templates of which a whole sentence has been said."""
        ends = self._automaton.ends
        return sorted({ends[place] for place in self._places if place in ends})

    def after(self, symbol: Symbol) -> "Node | None":
        if symbol not in self._after and symbol in self.next_places:
            self._after[symbol] = self._automaton.node(self.next_places[symbol])
        return self._after.get(symbol)


class Automaton:
    """Glushkov's construction: each word of each template is a place, linked to the places that may follow it."""

    def __init__(self, groups: Sequence[Sequence[str]], rules: Mapping[str, str]) -> None:
        self._rules = {name: _parsed(template) for name, template in rules.items()}
        # The first places stand for "before any word", one for each group.
        self.symbols: list[Symbol] = [""] * len(groups)
        self.follows: list[set[int]] = [set() for _ in groups]
        self.ends: dict[int, int] = {}
        self.spellings: dict[str, str] = {}
        self._group_count = len(groups)
        self._nodes: dict[frozenset[int], Node] = {}
        for group, templates in enumerate(groups):
            for template in templates:
                piece = self._compile(_parsed(template))
                self.follows[group] |= piece.first
                self.ends.update(dict.fromkeys(piece.last, group))

    def node(self, places: frozenset[int]) -> Node:
        if places not in self._nodes:
            self._nodes[places] = Node(self, places)
        return self._nodes[places]

    def start(self, groups: Collection[int] | None = None) -> Node:
        return self.node(frozenset(range(self._group_count) if groups is None else groups))

    def covering_sentences(self) -> Iterator[list[Symbol]]:
        """Short sentences that between them hold every pair of words that can be neighbours."""
        precedes: list[set[int]] = [set() for _ in self.symbols]
        for place, following in enumerate(self.follows):
            for after in following:
                precedes[after].add(place)
        from_start = _shortest_paths(range(self._group_count), self.follows)
        to_end = _shortest_paths(self.ends, precedes)
        covered: set[tuple[Symbol, Symbol]] = set()
        for place, following in enumerate(self.follows):
            for after in sorted(following):
                if (self.symbols[place], self.symbols[after]) not in covered:
                    path = [self.symbols[step] for step in (*from_start[place], *reversed(to_end[after]))]
                    covered.update(pairwise(path))
                    yield path[1:]

    def _compile(self, expression: hassil.Expression) -> _Piece:
        match expression:
            case hassil.TextChunk():
                return self._sequence([self._word(written) for written in expression.text.split()])
            case hassil.RuleReference():
                return self._compile(self._rules[expression.rule_name])
            case hassil.ListReference():
                return self._place(Slot(expression.list_name, expression.slot_name))
            case hassil.Alternative():
                pieces = [self._compile(item) for item in expression.items]
                return _Piece(
                    frozenset().union(*(piece.first for piece in pieces)),
                    frozenset().union(*(piece.last for piece in pieces)),
                    any(piece.optional for piece in pieces),
                )
            case hassil.Sequence():
                return self._sequence([self._compile(item) for item in expression.items])
        raise ValueError(f"Templates can't use {type(expression).__name__}.")

    def _sequence(self, pieces: list[_Piece]) -> _Piece:
        whole = _NOTHING
        for piece in pieces:
            for place in whole.last:
                self.follows[place] |= piece.first
            whole = _Piece(
                whole.first | piece.first if whole.optional else whole.first,
                whole.last | piece.last if piece.optional else piece.last,
                whole.optional and piece.optional,
            )
        return whole

    def _word(self, written: str) -> _Piece:
        (word,) = _words_of(written)
        self.spellings.setdefault(word, written)
        return self._place(word)

    def _place(self, symbol: Symbol) -> _Piece:
        self.symbols.append(symbol)
        self.follows.append(set())
        only = frozenset({len(self.symbols) - 1})
        return _Piece(only, only, optional=False)


# Each rule is compiled afresh wherever it is used, so the same few words come up thousands of times.
_words_of = cache(words)


def _parsed(template: str) -> hassil.Expression:
    return hassil.parse_sentence(" ".join(template.split())).expression


def _shortest_paths(sources: Collection[int], links: Sequence[set[int]]) -> dict[int, tuple[int, ...]]:
    paths: dict[int, tuple[int, ...]] = {source: (source,) for source in sources}
    waiting = deque(sources)
    while waiting:
        place = waiting.popleft()
        for after in sorted(after for after in links[place] if after not in paths):
            paths[after] = (*paths[place], after)
            waiting.append(after)
    return paths
