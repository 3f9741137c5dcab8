"""The game's sentences as Whisper's tokens: for any tokens so far, which may come next."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.whisper.network import Network
from assistant.language.automaton import Node, Slot
from assistant.language.lexicon import Lexicon
from assistant.language.pack import LanguagePack
from assistant.messages.observations import Listening

_PUNCTUATION = (",", ".", "?", "!")


@dataclass(eq=False)
class _Branch:
    """Part of the way through a word. `arrivals` is where the sentence has got to if the word ends here."""

    children: dict[int, "_Branch"] = field(default_factory=dict)
    arrivals: set[Node] = field(default_factory=set)


class Point:
    """All that some tokens could be the beginning of."""

    def __init__(self, grammar: "Grammar", inside: frozenset[_Branch], between: frozenset[Node], bare: bool) -> None:
        self._grammar, self._inside, self._between, self._bare = grammar, inside, between, bare
        self._after: dict[int, Point] = {}

    @cached_property
    def _branches(self) -> list[_Branch]:
        nodes = set(self._between)
        if any(node.finished for node in nodes):
            nodes.add(self._grammar.start_node)
        return [*self._inside, *map(self._grammar.words_from, nodes)]

    @cached_property
    def can_end(self) -> bool:
        return any(node.finished for node in self._between)

    @cached_property
    def next_tokens(self) -> NDArray[np.int64]:
        tokens = {token for branch in self._branches for token in branch.children}
        return np.array(sorted(tokens | (self._grammar.punctuation if self._bare else set())), np.int64)

    def after(self, token: int) -> "Point":
        if token not in self._after:
            reached = [branch.children[token] for branch in self._branches if token in branch.children]
            between = frozenset(node for branch in reached for node in branch.arrivals)
            inside = frozenset(branch for branch in reached if branch.children)
            if self._bare and token in self._grammar.punctuation:
                self._after[token] = self._grammar.point(inside, self._between, bare=False)
            else:
                self._after[token] = self._grammar.point(inside, between, bare=bool(between))
        return self._after[token]


class Grammar:
    """Any run of the sentences that are listened for, with any spelling of a rank and optional punctuation."""

    def __init__(self, network: Network, pack: LanguagePack, lexicon: Lexicon, listening: Listening) -> None:
        self._network, self._pack, self._lexicon = network, pack, lexicon
        wanted = pack.hearing.listen_for[listening]
        self.start_node = pack.automaton.start([n for n, group in enumerate(pack.groups) if group.intent in wanted])
        self.punctuation = {network.tokens(mark)[0] for mark in _PUNCTUATION}
        self._words: dict[Node, _Branch] = {}
        self._points: dict[object, Point] = {}
        self.start = self.point(frozenset(), frozenset({self.start_node}), bare=False)

    def point(self, inside: frozenset[_Branch], between: frozenset[Node], *, bare: bool) -> Point:
        return self._points.setdefault((inside, between, bare), Point(self, inside, between, bare))

    def words_from(self, node: Node) -> _Branch:
        if node not in self._words:
            root = self._words[node] = _Branch()
            for symbol in node.next_places:
                if isinstance(symbol, Slot):
                    spellings = [entry.written for entry in self._lexicon.listed(symbol.list_name)]
                else:
                    spellings = [self._pack.automaton.spellings[symbol]]
                for written in spellings:
                    self._add(root, written, node.after(symbol) or node)
            for written in self._pack.hearing.fillers if node.next_places or node.finished else ():
                self._add(root, written, node)
        return self._words[node]

    def _add(self, root: _Branch, written: str, arrival: Node) -> None:
        for form in {written, written[0].upper() + written[1:], written.title()}:
            branch = root
            for token in self._network.tokens(f" {form}"):
                branch = branch.children.setdefault(token, _Branch())
            branch.arrivals.add(arrival)
