"""Turns text into ranked readings. It knows the names and what is expected, and nothing else about the game."""

import math
import re
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

from assistant.language.automaton import Node
from assistant.language.decks import ordinary_ranks, pictures_from_speech
from assistant.language.joining import joined
from assistant.language.keywords import is_wondering, meaning_of_keywords
from assistant.language.lexicon import Found, Lexicon, lexicon_for, sounds_like
from assistant.language.matching import Match, Sentence, find_matches
from assistant.language.names import (
    adds_to_the_list,
    is_usable,
    leaves_out_the_speaker,
    looks_like_a_list,
    players_from_speech,
)
from assistant.language.pack import LanguagePack
from assistant.language.second_opinion import second_opinion_for
from assistant.language.text import phrases, words
from assistant.messages.kinds import Kind, Meaning, Trait
from assistant.messages.meanings import (
    Adjustment,
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareRanks,
    BareSuit,
    BooksHeld,
    Control,
    Dealt,
    Drew,
    Giving,
    GotIt,
    HouseRule,
    Laying,
    Missed,
    MorePlayers,
    No,
    PlayerList,
    Refusing,
    Scrap,
    Whose,
    Yes,
    meaning_called,
)
from assistant.messages.observations import Context, Listening, Reading, Utterance

MAX_WORDS = 60
MAX_READINGS = 8
# A reading that leaves this much more unexplained than the best one isn't worth falling back on.
FALLBACK_COST = 2.2
MAX_NICKNAME_WORDS = 2
MAX_ANSWER_WORDS = 7
MAX_PREAMBLE_WORDS = 5
MAX_WORDS_BEFORE_A_LIST = 9
# Without its comma, "no, one" looks like an idiom.
MAX_WORDS_IN_A_TERSE_MOVE = 3

_WRITTEN_WORD = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*")
_ROLES = {"ranks": "rank", "players": "player"}
_UNUSED_ROLES = {"stock", "book", "books"}
# A sentence that fits only loosely is right less often than not, and so is checked.
EXACT, LOOSE = 0.0, math.log(0.4)
# Of two readings that explain the words equally well, the one that is expected comes first.
_EXPECTED: dict[Listening, tuple[Kind, ...]] = {
    "move": (Asking, GotIt, Drew, Missed, Laying),
    "reply": (Giving, Refusing, BareCount, Yes, No),
    "count": (BareCount, Giving),
    "books": (BooksHeld,),
    "rank": (BareRank, BareRanks),
    "suit": (BareSuit,),
    "player": (BareName, Whose),
    "yes_no": (Yes, No),
}


class Parser:
    def __init__(self, pack: LanguagePack) -> None:
        self.pack = pack
        self._second_opinion = second_opinion_for(pack)

    def load(self) -> None:
        """The gist model is otherwise read when it is first wanted."""
        if self._second_opinion:
            self._second_opinion.model  # noqa: B018

    def lexicon(self, context: Context) -> Lexicon:
        return lexicon_for(self.pack, context.players, context.rules)

    def rank_sounding_like(self, name: str) -> str | None:
        key = "".join(words(name))
        for rank, spellings in self.pack.words.ranks.items():
            if any(sounds_like(key, spelling) for spelling in (spellings.one[0], spellings.many[0])):
                return rank
        return self.pack.words.names.rhymes.get(key)

    def parse(self, text: str, context: Context, *, typed: bool = False) -> Utterance:
        plainly = text
        for idiom, word in self.pack.words.idioms.items() if len(words(text)) > MAX_WORDS_IN_A_TERSE_MOVE else ():
            plainly = re.sub(rf"\b{idiom}\b", word, plainly, flags=re.IGNORECASE)
        return replace(self._parse_plain(plainly, context, typed=typed), text=text)

    def _parse_plain(self, text: str, context: Context, *, typed: bool) -> Utterance:
        parts = phrases(text)
        said = tuple(word for part in parts for word in part)
        if not said or len(said) > MAX_WORDS:
            return Utterance(text)
        lexicon = self.lexicon(context)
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
        matches = find_matches(self.pack, parts, found, start, loosely=False)
        readings = self._readings(matches, context)
        never_meant = Trait.STATED if is_wondering(self.pack, parts, found) else Trait.NONE
        readings = _without(never_meant, readings)
        is_in_pieces = bool(readings) and len(readings[0].meanings) > 1 and not _is_a_whole_answer(readings[0].first)
        if (is_in_pieces or not readings) and (asked := meaning_of_keywords(self.pack, said, found)):
            return Utterance(text, (Reading((asked,)),))
        is_a_whole_sentence = any(not reading.first.has(Trait.NAME_LIKE) for reading in readings)
        if not readings:
            matches = find_matches(self.pack, parts, found, start, loosely=True)
            readings = self._readings(matches, context)
        is_one_template = bool(matches) and len(matches[0].sentences) == 1 and matches[0].matched == len(said)
        if not (is_one_template or self.pack.words.negations.isdisjoint(parts[-1])):
            # "Don't make it harder."
            readings = [each for each in readings if not _is_an_adjustment(each.first)]
        if any(reading.first is Scrap.CHATTER for reading in readings):
            return Utterance(text)
        if not context.sitting_down and self._second_opinion:
            is_exact = bool(readings) and not (matches[0].strays or matches[0].aside_words)
            readings = self._second_opinion.on(readings, text, lexicon, context.listening, is_exact=is_exact)
        readings = _without(never_meant, readings)
        if context.listening == "pictures":
            pictures = () if is_a_whole_sentence else pictures_from_speech(text, self.pack.words)
            readings = [Reading((self._deck_of(pictures),))] if pictures else readings
        elif context.sitting_down and not is_a_whole_sentence:
            names = self._names(text, context)
            readings = names + readings if context.listening == "names" else readings + names
        if context.listening == "yes_no" and len(said) <= MAX_ANSWER_WORDS:
            opening = (each for each in self._opening_answer(said, found) if each not in readings)
            readings += [Reading((each.first.with_parts(goes_on=True),)) for each in opening]
        if context.listening == "names" and not readings:
            return Utterance(text, garbled=looks_like_a_list(text, self.pack.words.names))
        broken_off = None if readings or set(said) & self.pack.words.not_cards else self._garbled_ask(matches)
        return Utterance(text, tuple(readings), broken_off is not None, broken_off.player if broken_off else None)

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

    def _deck_of(self, names: tuple[str, ...]) -> Meaning:
        ranks = ordinary_ranks(names, self.pack.words)
        return HouseRule(option="ranks" if ranks else "pictures", setting=ranks or names)

    def _opening_answer(self, said: tuple[str, ...], found: list[list[Found]]) -> list[Reading]:
        """To a question, "yes, she's four" is yes, whatever the rest is, so long as it names no card."""
        node = self.pack.start_in_play.after(said[0])
        if node is None or any(entry.exact and entry.list_name == "ranks" for entries in found for entry in entries):
            return []
        intents = (self.pack.groups[group].intent for group in node.finished)
        return [Reading((meaning_called(intent),)) for intent in intents if intent in ("yes", "no")]

    def _readings(self, matches: list[Match], context: Context) -> list[Reading]:
        costs: dict[Reading, float] = {}
        for match in matches:
            if costs and match.cost > min(costs.values()) + FALLBACK_COST:
                break
            for intents in joined(self._intents(match)):
                sure = self._confidence(match, intents, context)
                if sure is not None:
                    costs.setdefault(Reading(intents, EXACT if sure else LOOSE), round(match.cost, 3))
        expected = _EXPECTED.get(context.listening, ())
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
            is_the_answer = first.kind in _EXPECTED.get(context.listening, ()) and not match.aside_words
            return match.sure if is_the_answer and context.listening in ("rank", "player") else None
        if _is_a_whole_answer(first) and match.matched >= 3 and match.aside_words <= match.matched + 2:
            return True
        # "How did you know? Here." is an answer, but "No, you can't have a biscuit" is not.
        is_due = context.listening != "move" and first.kind in _EXPECTED.get(context.listening, ())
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
            return self._deck_of(tuple(slots["pictures"].split(",")))
        return meaning_called(group.intent, **(group.set | slots))

    def _names(self, text: str, context: Context) -> list[Reading]:
        """The text as a list of players, which may open with a "no" and end with "we've already dealt"."""
        intent: Meaning = PlayerList()
        name_words, in_play = self.pack.words.names, replace(context, sitting_down=False)

        def means(part: str, meant: Meaning) -> bool:
            return [reading.meanings for reading in self.parse(part, in_play).readings[:1]] == [(meant,)]

        opening, _, rest = text.partition(",")
        if rest and means(opening, No()):
            intent, text = PlayerList(lead="no"), rest
        elif adds_to_the_list(text, name_words):
            intent = MorePlayers()
        *most, ending = re.split(r"[,.;](?=\s*\w)", text)
        then = (Dealt(),) if most and means(ending, Dealt()) else ()
        text = ",".join(most) if then else text
        if leaves_out_the_speaker(text, name_words):
            return [Reading((Scrap.PLAYERS_AND_ME,))]
        is_an_exclamation = set(words(text)) <= self.pack.words.fillers | self.pack.words.decoys
        players = () if is_an_exclamation else players_from_speech(text, name_words)
        return [Reading((intent.with_parts(players=players), *then))] if players else []


def _without(traits: Trait, readings: list[Reading]) -> list[Reading]:
    return [reading for reading in readings if not any(each.has(traits) for each in reading.meanings)]


def _is_a_whole_answer(said: Meaning) -> bool:
    return said.is_a(Giving, Refusing) or said.has(Trait.TELLS_THE_DRAW)


def _is_an_adjustment(said: Meaning) -> bool:
    return isinstance(said, Adjustment) or said.is_a(Control.HARDER, Control.EASIER)


def _as_written(last_words: tuple[str, ...], text: str) -> str:
    """The end of the text with its accents and capitals."""
    ending = " ".join(_WRITTEN_WORD.findall(text)[-len(last_words) :])
    return ending.title() if ending.islower() else ending
