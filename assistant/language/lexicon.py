"""The words that can fill a template's slots at one table: its players' names, the ranks and the numbers."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import jellyfish
from rapidfuzz import fuzz

from assistant.game.rules import CARDS_IN_A_RANK, RANKS, Rules
from assistant.language.decks import rank_words
from assistant.language.names import as_it_sounds
from assistant.language.pack import LanguagePack
from assistant.language.text import words
from assistant.messages.meanings import Player

Value = str | int
# How alike two spellings must be, out of 100, to be taken for one another: with the same sound, or without it.
ALIKE_WITH_SAME_SOUND = 55
ALIKE_BY_SPELLING = 75
SURELY_THE_SAME_NAME, SURELY_BY_SPELLING = 75, 90


class Entry(NamedTuple):
    list_name: str
    value: Value
    written: str


class Found(NamedTuple):
    """An entry in an utterance. One that isn't `exact` only resembles what was said."""

    list_name: str
    value: Value
    length: int
    exact: bool = True
    sure: bool = True


class Lexicon:
    def __init__(self, pack: LanguagePack, players: tuple[Player, ...], rules: Rules) -> None:
        self._pack, self.book_word = pack, rules.book_word
        self.entries = list(dict.fromkeys([*self._name_entries(players), *self._game_entries(rules)]))
        self._by_words: dict[tuple[str, ...], list[Entry]] = {}
        for entry in self.entries:
            known = self._by_words.setdefault(words(entry.written), [])
            if all(other.list_name != entry.list_name for other in known):
                known.append(entry)
        self._longest = max(map(len, self._by_words))
        self._near = [
            (entry, key[0], jellyfish.metaphone(key[0]))
            for key, entries in self._by_words.items()
            for entry in entries
            if len(key) == 1 and key[0].isalpha() and entry.list_name in ("player", "ranks")
        ]
        ranks = rank_words(pack, rules).items()
        self._misheard = {word: rank for rank, spellings in ranks for word in spellings.misheard}
        self._typed = {word: rank for rank, spellings in ranks for word in spellings.typed}

    def listed(self, list_name: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.list_name == list_name]

    def player_called(self, name: str) -> str | None:
        entries = self._by_words.get(words(name), [])
        return next((str(entry.value) for entry in entries if entry.list_name == "player"), None)

    def player_rhyming_with(self, word: str) -> str | None:
        """The one player whose name ends as this word does, and differs from it only in how it starts."""
        ending = _from_first_vowel("".join(words(word)))
        names = {entry.written for entry in self.listed("player") if _from_first_vowel(entry.written.lower()) == ending}
        return names.pop() if len(names) == 1 and len(ending) > 1 else None

    def find(self, said: tuple[str, ...], start: int, *, typed: bool) -> list[Found]:
        """Every entry that begins at one word of an utterance."""
        found = [
            Found(entry.list_name, entry.value, length)
            for length in range(1, min(self._longest, len(said) - start) + 1)
            for entry in self._by_words.get(said[start : start + length], ())
        ]
        # "Star fish" is a starfish.
        joined = self._by_words.get(("".join(said[start : start + 2]),), ()) if said[start + 1 : start + 2] else ()
        is_split = [each for each in joined if each.list_name in ("rank", "ranks") and len(said[start + 1]) > 2]
        found += [Found(each.list_name, each.value, 2) for each in is_split]
        word = said[start]
        is_ordinary = word in self._pack.automaton.spellings or word in self._pack.words.fillers
        if typed and word in self._typed and (not is_ordinary or len(said) == 1):
            found.append(Found("rank" if len(word) == 1 else "ranks", self._typed[word], 1))
        return found if found or is_ordinary else self._resembling(word, typed=typed)

    def _resembling(self, word: str, *, typed: bool) -> list[Found]:
        if word in self._misheard:
            return [Found("ranks", self._misheard[word], 1, exact=False, sure=not typed)]
        sound = jellyfish.metaphone(word)
        best: dict[str, tuple[float, Found]] = {}
        for entry, spelling, its_sound in self._near:
            likeness, same_sound = fuzz.ratio(word, spelling), bool(sound) and sound == its_sound
            if likeness >= (ALIKE_WITH_SAME_SOUND if same_sound else ALIKE_BY_SPELLING):
                rival = best.get(entry.list_name)
                contested = rival is not None and rival[1].value != entry.value
                enough = SURELY_THE_SAME_NAME if same_sound else SURELY_BY_SPELLING
                sure = entry.list_name == "player" and likeness >= enough
                found = Found(entry.list_name, entry.value, 1, exact=False, sure=sure and not contested)
                if rival is None or likeness > rival[0]:
                    best[entry.list_name] = (likeness, found)
                elif contested:
                    best[entry.list_name] = (rival[0], rival[1]._replace(sure=False))
        return [found for _, found in best.values()]

    def _name_entries(self, players: tuple[Player, ...]) -> Iterator[Entry]:
        own = [(player.name, alias) for player in players for alias in player.aliases]
        implied = [(name, other) for name, alias in own for other in self._other_names_for(alias)]
        claims: dict[tuple[str, ...], set[str]] = {}
        for name, alias in own + implied:
            claims.setdefault(words(alias), set()).add(name)
        for name, alias in own + [(name, alias) for name, alias in implied if len(claims[words(alias)]) == 1]:
            yield Entry("player", name, alias)
            yield Entry("players", name, self._pack.words.names.possessive.format(name=alias))
            if alias.endswith("s"):
                yield Entry("players", name, alias)

    def _other_names_for(self, alias: str) -> Iterator[str]:
        """ "Mummy" for Mum; "Joe" and "Grandpa" for Grandpa Joe; "Annemarie" for Anne-Marie."""
        parts = words(alias)
        yield from as_it_sounds(alias, self._pack.words.names)
        if len(parts) > 1:
            yield "".join(parts).capitalize()
            ordinary = self._pack.automaton.spellings.keys() | self._pack.words.fillers
            yield from (part.capitalize() for part in parts if len(part) > 2 and part not in ordinary)
        for group in self._pack.words.names.same_person:
            if any(words(name) == parts[:1] for name in group):
                yield from group

    def _game_entries(self, rules: Rules) -> Iterator[Entry]:
        vocabulary = self._pack.words
        for rank, spellings in rank_words(self._pack, rules).items():
            yield from (Entry("rank", rank, written) for written in spellings.one)
            yield from (Entry("ranks", rank, written) for written in spellings.many)
            yield from (Entry("nickname", rank, written) for written in spellings.nickname)
            yield from (Entry("nicknames", rank, written) for written in spellings.nicknames)
        for suit, forms in vocabulary.suits.items():
            yield from (Entry("suit", suit, written) for written in forms)
        largest = min(
            max(len(RANKS) * CARDS_IN_A_RANK, rules.deck_size),
            len(vocabulary.numbers.units) + 10 * len(vocabulary.numbers.tens) - 1,
        )
        for number in range(largest + 1):
            for written in (vocabulary.numbers.spelt(number), str(number)):
                yield Entry("number", number, written)
                if 1 <= number <= CARDS_IN_A_RANK:
                    yield Entry("count", number, written)
        yield from (Entry("nth", nth, written) for nth, written in enumerate(vocabulary.numbers.ordinals, start=1))
        for list_name, spellings_of_list in vocabulary.lists.items():
            yield from (Entry(list_name, written, written) for written in spellings_of_list)
        yield Entry("stock", rules.stock_word, rules.stock_word)
        yield Entry("book", rules.book_word, rules.book_word)


def _from_first_vowel(word: str) -> str:
    return re.sub(r"^[^aeiou]*", "", word)


def sounds_like(word: str, other: str) -> bool:
    return jellyfish.metaphone(word) == jellyfish.metaphone(other) and fuzz.ratio(word, other) >= ALIKE_WITH_SAME_SOUND


@lru_cache(maxsize=8)
def lexicon_for(pack: LanguagePack, players: tuple[Player, ...], rules: Rules) -> Lexicon:
    return Lexicon(pack, players, rules)
