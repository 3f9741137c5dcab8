"""Turns text into ranked readings. It knows the names and what is expected, and nothing else about the game."""

import re
from dataclasses import replace
from typing import Any

from assistant.language.automaton import Node
from assistant.language.decks import ordinary_ranks, pictures_from_speech
from assistant.language.intents import Context, Intent, Listening, Reading, Utterance
from assistant.language.joining import joined
from assistant.language.keywords import is_wondering, meaning_of_keywords
from assistant.language.lexicon import Found, Lexicon, lexicon_for, sounds_like
from assistant.language.matching import Match, Sentence, find_matches
from assistant.language.names import adds_to_the_list, leaves_out_the_speaker, looks_like_a_list, players_from_speech
from assistant.language.pack import LanguagePack
from assistant.language.second_opinion import second_opinion_for
from assistant.language.text import phrases, words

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
_ANSWERS = {"give", "go_fish", "lucky", "drew", "miss"}
# An ask is a question anyway, but these are made only by stating them.
_TOLD_MOVES = {*_ANSWERS, "book", "count", "yes", "no"}
_COMMANDS = {
    "pause",
    "carry_on",
    "stop",
    "undo",
    "whose_turn",
    "score",
    "cards_left",
    "let_it_go",
    "report",
    "had",
    "leave",
    "rules",
}
_ADJUSTMENTS = {"harder", "easier", "slower", "faster", "louder", "quieter", "say_less", "say_more", "voice_off"}
_MAY_BE_NAMES = {"player", "whose", "rank", "ranks", "ask", "correct", "drew", "thanks"}
# Of two readings that explain the words equally well, the one that is expected comes first.
_EXPECTED: dict[Listening, set[str]] = {
    "move": {"ask", "lucky", "drew", "miss", "book"},
    "reply": {"give", "go_fish", "count", "yes", "no"},
    "count": {"count", "give"},
    "rank": {"rank", "ranks"},
    "suit": {"suit"},
    "player": {"player", "whose"},
    "yes_no": {"yes", "no"},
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
        start = self.pack.automaton.start() if context.sitting_down else self.pack.start_in_play
        matches = find_matches(self.pack, parts, found, start, loosely=False)
        readings = self._readings(matches, context)
        never_meant = _TOLD_MOVES if is_wondering(self.pack, parts, found) else set()
        readings = _without(never_meant, readings)
        is_in_pieces = bool(readings) and len(readings[0].intents) > 1 and readings[0].intents[0].name not in _ANSWERS
        if (is_in_pieces or not readings) and (asked := meaning_of_keywords(self.pack, said, found)):
            return Utterance(text, (Reading((asked,)),))
        is_a_whole_sentence = any(reading.intents[0].name not in _MAY_BE_NAMES for reading in readings)
        if not readings:
            matches = find_matches(self.pack, parts, found, start, loosely=True)
            readings = self._readings(matches, context)
        is_one_template = bool(matches) and len(matches[0].sentences) == 1 and matches[0].matched == len(said)
        if not (is_one_template or self.pack.words.negations.isdisjoint(parts[-1])):
            # "Don't make it harder."
            readings = [each for each in readings if each.intents[0].name not in _ADJUSTMENTS]
        if any(reading.intents[0].name == "chatter" for reading in readings):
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
            readings += [Reading((replace(each.intents[0], topic="more"),)) for each in opening]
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

    def _deck_of(self, names: tuple[str, ...]) -> Intent:
        ranks = ordinary_ranks(names, self.pack.words)
        return Intent("house_rule", option="ranks" if ranks else "pictures", setting=ranks or names)

    def _opening_answer(self, said: tuple[str, ...], found: list[list[Found]]) -> list[Reading]:
        """To a question, "yes, she's four" is yes, whatever the rest is, so long as it names no card."""
        node = self.pack.start_in_play.after(said[0])
        if node is None or any(entry.exact and entry.list_name == "ranks" for entries in found for entry in entries):
            return []
        intents = (self.pack.groups[group].intent for group in node.finished)
        return [Reading((Intent(intent),)) for intent in intents if intent in ("yes", "no")]

    def _readings(self, matches: list[Match], context: Context) -> list[Reading]:
        costs: dict[Reading, float] = {}
        for match in matches:
            if costs and match.cost > min(costs.values()) + FALLBACK_COST:
                break
            for intents in joined([self._intent(sentence) for sentence in match.sentences]):
                sure = self._confidence(match, intents, context)
                if sure is not None:
                    costs.setdefault(Reading(intents, sure), round(match.cost, 3))
        expected = _EXPECTED.get(context.listening, set())
        ranked = sorted(costs, key=lambda each: (costs[each], len(each.intents), each.intents[0].name not in expected))
        # One sentence cut into several moves is never a better guess than the sentence whole.
        return [each for each in ranked if len(each.intents) <= len(ranked[0].intents)][:MAX_READINGS]

    def _confidence(self, match: Match, intents: tuple[Intent, ...], context: Context) -> bool | None:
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
        if first.name == "ask" and first.rank and match.matched >= 3:
            return match.sure
        if not match.exact:
            is_the_answer = first.name in _EXPECTED.get(context.listening, ()) and not match.aside_words
            return match.sure if is_the_answer and context.listening in ("rank", "player") else None
        if first.name in _ANSWERS and match.matched >= 3 and match.aside_words <= match.matched + 2:
            return True
        # "How did you know? Here." is an answer, but "No, you can't have a biscuit" is not.
        is_due = context.listening != "move" and first.name in _EXPECTED.get(context.listening, ())
        is_due |= first.name in _COMMANDS
        return True if is_due and match.aside_words <= MAX_PREAMBLE_WORDS and not match.closing_aside_words else None

    def _garbled_ask(self, matches: list[Match]) -> Intent | None:
        """An ask that has an unknown word where its rank should be."""
        for match in matches[:3]:
            for first, *_ in joined([self._intent(sentence) for sentence in match.sentences]):
                if match.strays == 1 and not match.aside_words and first.name == "ask" and not first.rank:
                    return first
        return None

    def _intent(self, sentence: Sentence) -> Intent:
        group = self.pack.groups[sentence.group]
        slots: dict[str, Any] = {
            _ROLES.get(role, role): value for role, value in sentence.slots if role not in _UNUSED_ROLES
        }
        if "pictures" in slots:
            return self._deck_of(tuple(slots["pictures"].split(",")))
        return Intent(group.intent, **(group.set | slots))

    def _names(self, text: str, context: Context) -> list[Reading]:
        """The text as a list of players, which may open with a "no" and end with "we've already dealt"."""
        intent, name_words, in_play = Intent("players"), self.pack.words.names, replace(context, sitting_down=False)

        def means(part: str, name: str) -> bool:
            return [reading.intents for reading in self.parse(part, in_play).readings[:1]] == [(Intent(name),)]

        opening, _, rest = text.partition(",")
        if rest and means(opening, "no"):
            intent, text = replace(intent, lead="no"), rest
        elif adds_to_the_list(text, name_words):
            intent = replace(intent, name="more_players")
        *most, ending = re.split(r"[,.;](?=\s*\w)", text)
        then = (Intent("dealt"),) if most and means(ending, "dealt") else ()
        text = ",".join(most) if then else text
        if leaves_out_the_speaker(text, name_words):
            return [Reading((Intent("players_and_me"),))]
        is_an_exclamation = set(words(text)) <= self.pack.words.fillers | self.pack.words.decoys
        players = () if is_an_exclamation else players_from_speech(text, name_words)
        return [Reading((replace(intent, players=players), *then))] if players else []


def _without(names: set[str], readings: list[Reading]) -> list[Reading]:
    return [reading for reading in readings if names.isdisjoint(each.name for each in reading.intents)]


def _as_written(last_words: tuple[str, ...], text: str) -> str:
    """The end of the text with its accents and capitals."""
    ending = " ".join(_WRITTEN_WORD.findall(text)[-len(last_words) :])
    return ending.title() if ending.islower() else ending
