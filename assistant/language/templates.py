"""Reads text by the templates in sentences.toml: exactly if it can, and otherwise passing over a few words."""

import math
import re
from itertools import pairwise, product
from typing import Any, NamedTuple

from assistant.language.automaton import Node
from assistant.language.decks import ordinary_ranks, pictures_from_speech
from assistant.language.joining import joined
from assistant.language.lexicon import Found, lexicon_for
from assistant.language.matching import Match, Sentence, find_matches
from assistant.language.names import (
    is_usable,
)
from assistant.language.pack import LanguagePack
from assistant.language.text import phrases, words
from assistant.messages.kinds import Kind, Meaning, Trait
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareRanks,
    BareSuit,
    BooksHeld,
    Drew,
    Giving,
    GotIt,
    HouseRule,
    Laying,
    Missed,
    No,
    Refusing,
    Scrap,
    Whose,
    Yes,
    meaning_called,
)
from assistant.messages.observations import Context, Listening, Reading

MAX_READINGS = 8
# A reading that leaves this much more unexplained than the best one isn't worth falling back on.
FALLBACK_COST = 2.2
MAX_NICKNAME_WORDS = 2
MAX_PREAMBLE_WORDS = 5
MAX_WORDS_BEFORE_A_LIST = 9

_WRITTEN_WORD = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*")
_ROLES = {"ranks": "rank", "players": "player"}
_UNUSED_ROLES = {"stock", "book", "books"}
# A sentence that fits only loosely is right less often than not, and so is checked.
EXACT, LOOSE = 0.0, math.log(0.4)
# Of two readings that explain the words equally well, the one that is expected comes first.
EXPECTED: dict[Listening, tuple[Kind, ...]] = {
    "move": (Asking, GotIt, Drew, Missed, Laying),
    "reply": (Giving, Refusing, BareCount, Yes, No),
    "count": (BareCount, Giving),
    "books": (BooksHeld,),
    "rank": (BareRank, BareRanks),
    "suit": (BareSuit,),
    "player": (BareName, Whose),
    "yes_no": (Yes, No),
}


class Matched(NamedTuple):
    """What the templates make of an utterance."""

    readings: list[Reading]
    # The entries of the lexicon that begin at each word.
    found: list[list[Found]]
    # Every word is accounted for, and then whether by one sentence, but for a name beside it.
    is_whole: bool = False
    is_one_sentence: bool = False
    has_fillers: bool = False
    # An ask that has an unknown word where its rank should be.
    garbled: Meaning | None = None


class Templates:
    def __init__(self, pack: LanguagePack) -> None:
        self.pack = pack

    def match(self, text: str, context: Context, *, typed: bool = False) -> Matched:
        parts, said = phrases(text), words(text)
        lexicon = lexicon_for(self.pack, context.players, context.rules)
        found = [lexicon.find(said, index, typed=typed) for index in range(len(said))]
        if context.sitting_down:
            for index in range(max(1, len(said) - MAX_NICKNAME_WORDS), len(said)):
                found[index].append(Found("words", _as_written(said[index:], text), len(said) - index))
        if context.sitting_down or context.listening == "move":
            self._find_lists(said, text, found)
        if not context.sitting_down:
            self._find_newcomers(said, text, found)
        in_play = self.pack.start_counting_up if context.listening == "books" else self.pack.start_in_play
        start = self.pack.start_sitting_down if context.sitting_down else in_play
        readings = self._readings(matches := find_matches(self.pack, parts, found, start, loosely=False), context)
        if not readings:
            readings = self._readings(matches := find_matches(self.pack, parts, found, start, loosely=True), context)
        if not readings:
            return Matched(
                [], found, garbled=None if set(said) & self.pack.words.not_cards else self._garbled_ask(matches)
            )
        best = next(match for match in matches if readings[0].meanings in joined(self._intents(match)))
        is_whole, sentences = not (best.strays or best.aside_words), self._intents(best)
        weighty = [each for each in sentences if not each.is_a(BareName, Scrap.THANKS)]
        is_one = is_whole and len(weighty) <= 1 and sum(isinstance(each, BareName) for each in sentences) <= 1
        return Matched(readings, found, is_whole, is_one, best.matched < len(said) or len(sentences) > 1)

    def opens_with_yes(self, text: str) -> bool:
        opening = phrases(text)[:1]
        matches = find_matches(self.pack, opening, [[] for _ in opening[0]], self.pack.start_in_play, loosely=False)
        return any(all(isinstance(each, Yes) for each in self._intents(match)) for match in matches)

    def _find_lists(self, said: tuple[str, ...], text: str, found: list[list[Found]]) -> None:
        """Offers the rest of the text as a list of pictures, wherever a sentence has a place for one."""
        for first in range(min(len(said), MAX_WORDS_BEFORE_A_LIST)):
            node: Node | None = self.pack.start_in_play
            for index in range(first, len(said)):
                if node is None:
                    break
                if any(slot.role == "pictures" for slot in node.slots):
                    spans = list(_WRITTEN_WORD.finditer(text))[index - len(said) :]
                    names = pictures_from_speech(text[spans[0].start() :], self.pack.words) if spans else ()
                    lists = ["pictures"] * bool(names) + ["some_ranks"] * bool(ordinary_ranks(names, self.pack.words))
                    found[index] += [Found(each, ",".join(names), len(said) - index) for each in lists]
                node = node.after(said[index])

    def _find_newcomers(self, said: tuple[str, ...], text: str, found: list[list[Found]]) -> None:
        """Offers as a name any words that mean nothing else."""
        vocabulary, written = self.pack.words, _WRITTEN_WORD.findall(text)

        def is_free(at: int) -> bool:
            is_ordinary = (
                said[at] in self.pack.automaton.spellings or said[at] in vocabulary.fillers | vocabulary.names.not_names
            )
            is_a_name = said[at].isalpha() and not is_ordinary and not any(each.exact for each in found[at])
            return is_a_name or said[at] in vocabulary.names.titles

        if len(written) != len(said) or vocabulary.joining.isdisjoint(said):
            return
        free = list(map(is_free, range(len(said))))
        for first, length in product(range(len(said)), range(1, MAX_NICKNAME_WORDS + 1)):
            name = " ".join(written[first : first + length])
            if free[first : first + length] == [True] * length and is_usable(name):
                found[first].append(Found("newcomer", name.title() if name.islower() else name, length))

    def _readings(self, matches: list[Match], context: Context) -> list[Reading]:
        costs: dict[Reading, float] = {}
        for match in matches:
            if costs and match.cost > min(costs.values()) + FALLBACK_COST:
                break
            for intents in joined(self._intents(match)):
                sure = self._confidence(match, intents, context)
                if sure is not None:
                    costs.setdefault(Reading(intents, EXACT if sure else LOOSE), round(match.cost, 3))
        expected = EXPECTED.get(context.listening, ())
        ranked = sorted(costs, key=lambda each: (costs[each], len(each.meanings), each.first.kind not in expected))
        # One sentence cut into several moves is never a better guess than the sentence whole.
        return [each for each in ranked if len(each.meanings) <= len(ranked[0].meanings)][:MAX_READINGS]

    def _confidence(self, match: Match, intents: tuple[Meaning, ...], context: Context) -> bool | None:
        """Whether to act (True) or check (False), or None if too much is unexplained for it to be game talk."""
        first = intents[0]
        if (match.exact or (match.sure and match.matched > 2)) and not (match.strays or match.aside_words):
            return True
        if any(self.pack.groups[sentence.group].distinct for sentence in match.sentences):
            if match.strays >= match.matched or match.aside_words > 4 + 2 * match.matched:
                return None
            return match.sure and match.strays <= match.matched // 2 and match.matched > 2 * bool(match.strays)
        if match.strays:
            return None
        if isinstance(first, Asking) and first.rank and match.matched >= 3:
            return match.sure
        if not match.exact:
            is_the_answer = first.kind in EXPECTED.get(context.listening, ()) and not match.aside_words
            return match.sure if is_the_answer and context.listening in ("rank", "player") else None
        if _is_a_whole_answer(first) and match.matched >= 3 and match.aside_words <= match.matched + 2:
            return True
        # "How did you know? Here." is an answer, but "No, you can't have a biscuit" is not.
        is_due = context.listening != "move" and first.kind in EXPECTED.get(context.listening, ())
        is_due |= first.has(Trait.INSISTENT)
        return True if is_due and match.aside_words <= MAX_PREAMBLE_WORDS and not match.closing_aside_words else None

    def _garbled_ask(self, matches: list[Match]) -> Meaning | None:
        """An ask that has an unknown word where its rank should be."""
        for match in matches[:3]:
            for first, *_ in joined(self._intents(match)):
                if match.strays == 1 and not match.aside_words and isinstance(first, Asking) and not first.rank:
                    return first
        return None

    def _intents(self, match: Match) -> list[Meaning]:
        """A sentence that `repeats` is one meaning for each player that it names."""
        sentences = []
        for group, slots in match.sentences:
            names = [at for at, (role, _) in enumerate(slots) if role == "player" and self.pack.groups[group].repeats]
            sentences += [Sentence(group, slots[start:end]) for start, end in pairwise([0, *names[1:], len(slots)])]
        return list(map(self._intent, sentences))

    def _intent(self, sentence: Sentence) -> Meaning:
        group = self.pack.groups[sentence.group]
        slots: dict[str, Any] = {
            _ROLES.get(role, role): value for role, value in sentence.slots if role not in _UNUSED_ROLES
        }
        if "pictures" in slots:
            return deck_of(tuple(slots["pictures"].split(",")), self.pack)
        return meaning_called(group.intent, **(group.set | slots))


def deck_of(names: tuple[str, ...], pack: LanguagePack) -> Meaning:
    ranks = ordinary_ranks(names, pack.words)
    return HouseRule(option="ranks" if ranks else "pictures", setting=ranks or names)


def _is_a_whole_answer(said: Meaning) -> bool:
    return said.is_a(Giving, Refusing) or said.has(Trait.TELLS_THE_DRAW)


def _as_written(last_words: tuple[str, ...], text: str) -> str:
    """The end of the text with its accents and capitals."""
    ending = " ".join(_WRITTEN_WORD.findall(text)[-len(last_words) :])
    return ending.title() if ending.islower() else ending
