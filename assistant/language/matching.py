"""Finds the ways to cut an utterance into known sentences, passing over fillers and a few stray words."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.language.automaton import Node
from assistant.language.lexicon import Found, Value
from assistant.language.pack import LanguagePack

# A cheaper match explains more of the words with fewer sentences.
SENTENCE_COST = 1.0
FILLER_COST = 0.2
STRAY_COST = 1.3
NAME_LIKE_STRAY_COST = 2.0
ASIDE_COST = 2.5
RESEMBLANCE_COST = 0.6
# An aside that names a player may be the only clue to who is asked.
NAME_IN_ASIDE_COST = 3.0
MAX_SENTENCES = 6
MAX_STRAYS = 5
BEAM_WIDTH = 80
BEAM_COST = 4.5

Slots = tuple[tuple[str, Value], ...]


class Sentence(NamedTuple):
    group: int
    slots: Slots


class Match(NamedTuple):
    """A stray is one unknown word beside known ones. An aside is a whole unknown phrase, set off by punctuation."""

    cost: float = 0.0
    sentences: tuple[Sentence, ...] = ()
    matched: int = 0
    strays: int = 0
    aside_words: int = 0
    # Of those, how many came after the last word that was matched.
    closing_aside_words: int = 0
    exact: bool = True
    sure: bool = True
    # The sentence in progress, if there is one.
    node: Node | None = None
    slots: Slots = ()


def find_matches(
    pack: LanguagePack,
    phrases: Sequence[tuple[str, ...]],
    found: Sequence[Sequence[Found]],
    start: Node,
    *,
    loosely: bool,
) -> list[Match]:
    """`found` holds the list entries that begin at each word. The cheapest match comes first."""
    said = [word for phrase in phrases for word in phrase]
    asides = _asides(phrases, found) if loosely else {}
    reached: list[list[Match]] = [[Match()], *([] for _ in said)]
    for index, word in enumerate(said):
        entries = [entry for entry in found[index] if loosely or entry.exact]
        is_filler = word in pack.words.fillers
        can_stray = loosely and not _names_a_part(entries)
        stray_cost = NAME_LIKE_STRAY_COST if any(entry.list_name == "player" for entry in entries) else STRAY_COST
        for match in _best(_with_finished(reached[index])):
            node = match.node or start
            if after := node.after(word):
                reached[index + 1].append(match._replace(node=after, matched=match.matched + 1))
            for entry in entries:
                reached[index + entry.length].extend(_filling(match, node, entry))
            if is_filler:
                reached[index + 1].append(match._replace(cost=match.cost + FILLER_COST))
            elif can_stray and match.strays < MAX_STRAYS:
                reached[index + 1].append(match._replace(cost=match.cost + stray_cost, strays=match.strays + 1))
            if index in asides and match.node is None:
                length, cost = asides[index]
                skipped = match._replace(
                    cost=match.cost + cost,
                    aside_words=match.aside_words + length,
                    closing_aside_words=length if match.sentences else 0,
                )
                reached[index + length].append(skipped)
    return _best([match for match in _with_finished(reached[-1]) if match.node is None and match.sentences])


def _names_a_part(entries: Sequence[Found]) -> bool:
    return any(entry.exact and entry.list_name in ("rank", "ranks", "player") for entry in entries)


def _asides(phrases: Sequence[tuple[str, ...]], found: Sequence[Sequence[Found]]) -> dict[int, tuple[int, float]]:
    """The length and cost of each phrase that may be passed over, by its first word."""
    asides, index = {}, 0
    for phrase in phrases:
        lists = {entry.list_name for entries in found[index : index + len(phrase)] for entry in entries if entry.exact}
        if "ranks" not in lists:
            asides[index] = (len(phrase), ASIDE_COST + (NAME_IN_ASIDE_COST if "player" in lists else 0))
        index += len(phrase)
    return asides


def _filling(match: Match, node: Node, entry: Found) -> list[Match]:
    return [
        match._replace(
            node=node.after(slot),
            slots=(*match.slots, (slot.role, entry.value)),
            matched=match.matched + entry.length,
            cost=match.cost + (0 if entry.exact else RESEMBLANCE_COST),
            exact=match.exact and entry.exact,
            sure=match.sure and entry.sure,
        )
        for slot in node.slots
        if slot.list_name == entry.list_name
    ]


def _with_finished(matches: list[Match]) -> list[Match]:
    return matches + [
        match._replace(
            cost=match.cost + SENTENCE_COST,
            sentences=(*match.sentences, Sentence(group, match.slots)),
            node=None,
            slots=(),
        )
        for match in matches
        if match.node and len(match.sentences) < MAX_SENTENCES
        for group in match.node.finished
    ]


def _best(matches: list[Match]) -> list[Match]:
    cheapest: dict[object, Match] = {}
    matches.sort(key=lambda match: match.cost)
    for match in matches:
        if len(cheapest) == BEAM_WIDTH or match.cost > matches[0].cost + BEAM_COST:
            break
        cheapest.setdefault((match.node, match.slots, match.sentences, match.strays > 0), match)
    return list(cheapest.values())
