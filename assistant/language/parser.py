"""Turns text into ranked readings. It knows the names and what is expected, and nothing else about the game."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from assistant.language import choosing
from assistant.language.decks import pictures_from_speech
from assistant.language.gist import Network, Sentence
from assistant.language.gist_network import GistNetwork
from assistant.language.keywords import meaning_of_keywords
from assistant.language.lexicon import Lexicon, lexicon_for, sounds_like
from assistant.language.names import (
    SPEAKER,
    adds_to_the_list,
    looks_like_a_list,
    only_the_names,
    players_from_speech,
    with_the_speaker,
    without_ages,
)
from assistant.language.pack import LanguagePack
from assistant.language.places import wish_in
from assistant.language.templates import Matched, Templates, deck_of
from assistant.language.text import words
from assistant.language.tokens import tokens_of
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.meanings import (
    Adjustment,
    Control,
    Dealt,
    Explain,
    GoTo,
    HouseRule,
    MorePictures,
    MorePlayers,
    No,
    PlayerList,
    Preset,
    Query,
    Scrap,
    UseDevice,
    YoungChild,
)
from assistant.messages.observations import Context, Reading, Utterance

MAX_WORDS = 60
GIST_FILE = "gist.safetensors"
_SEEN_TO_AT_HOME = (GoTo, UseDevice, Adjustment, HouseRule, Preset, Explain, Control, Query)


class Parser:
    def __init__(self, pack: LanguagePack, network: Network | None = None) -> None:
        """A `network` takes the place of the pack's own gist model."""
        self.pack, self._templates, self._network = pack, Templates(pack), network

    def load(self) -> Network | None:
        """The gist model is read when it is first wanted. A pack needn't have one."""
        return self._network or _gist_network(self.pack.folder / GIST_FILE)

    def lexicon(self, context: Context) -> Lexicon:
        return lexicon_for(self.pack, context.players, context.rules)

    def rank_sounding_like(self, name: str) -> str | None:
        key = "".join(words(name))
        for rank, spellings in self.pack.words.ranks.items():
            if any(sounds_like(key, spelling) for spelling in (spellings.one[0], spellings.many[0])):
                return rank
        return self.pack.words.names.rhymes.get(key)

    def parse(self, text: str, context: Context, *, typed: bool = False) -> Utterance:
        if not (said := words(text)) or len(said) > MAX_WORDS:
            return Utterance(text)
        matched = self._templates.match(text, context, typed=typed)
        asked = None if matched.is_one_sentence else self._question(said, matched)
        heard = Utterance.of(asked, text) if asked else self._in_the_game(text, context, matched, typed=typed)
        is_at_home = context.listening == "home"
        if isinstance(heard.meant, _SEEN_TO_AT_HOME) if is_at_home else asked or matched.is_whole:
            return heard
        names = [each.name for each in context.players]
        wish = None if context.listening == "pictures" else wish_in(self.pack, text, names, is_at_home=is_at_home)
        return Utterance.of(wish, text) if wish else heard

    def _in_the_game(self, text: str, context: Context, matched: Matched, *, typed: bool) -> Utterance:
        said = words(text)
        if any(reading.first is Scrap.CHATTER for reading in matched.readings):
            return Utterance(text)
        readings = matched.readings
        if choosing.needs_the_gist(matched, context) and (network := self.load()):
            sentence = Sentence(tokens_of(text, self.lexicon(context), self.pack, typed=typed), network)
            readings = choosing.chosen(matched, sentence, text, context)
            if context.listening == "yes_no":
                opens_with_yes = self._templates.opens_with_yes(text)
                readings = choosing.with_the_verdict(readings, matched, sentence, text, opens_with_yes=opens_with_yes)
        if context.sitting_down:
            readings = self._with_lists(readings, text, context)
        if context.listening == "names" and not readings:
            return Utterance(text, garbled=looks_like_a_list(text, self.pack.words.names))
        if not readings and len(said) > 2 and said[0] in self.pack.words.wake_words and context.listening != "paused":
            return Utterance.of(Query.SOMETHING_ELSE, text)
        garbled = None if readings else matched.garbled
        expects_an_answer = not readings and " ".join(said).startswith(self.pack.words.requests)
        return Utterance(
            text, tuple(readings), bool(garbled), garbled.player if garbled else None, is_a_request=expects_an_answer
        )

    def _question(self, said: tuple[str, ...], matched: Matched) -> Meaning | None:
        """A loose way of putting one, unless the templates have found a single move there."""
        readings = matched.readings if matched.is_whole else []
        is_a_move = readings and (len(readings[0].meanings) == 1 or readings[0].first.has(Trait.ANSWERS_AN_ASK))
        return None if is_a_move else meaning_of_keywords(self.pack, said, matched.found)

    def _with_lists(self, readings: list[Reading], text: str, context: Context) -> list[Reading]:
        """While sitting down, words that are no sentence may be the names of players or of pictures."""
        pictures = pictures_from_speech(text, self.pack.words, least=1)
        is_added = context.rules.pictures and adds_to_the_list(text, self.pack.words.names)
        # The gist model has never met these pictures, and any list of names may mention a child.
        is_a_sentence = any(
            not (
                each.first.has(Trait.NAME_LIKE)
                or each.first.is_a(YoungChild)
                or (each.gist and each.first.is_a(Dealt, No))
            )
            and (each.gist is None or (each.is_sure and context.listening != "pictures"))
            for each in readings
        )
        if is_a_sentence:
            return readings
        if context.listening == "pictures" and pictures:
            return [Reading((deck_of(pictures, self.pack) if pictures[1:] else MorePictures(pictures),))]
        more = [Reading((MorePictures(pictures),))] if pictures and is_added else []
        names = self._names(text, context) if context.listening != "pictures" else []
        return (
            [*more, *names, *readings]
            if context.listening == "names" or (names and names[0].first.lead)
            else [*more, *readings, *names]
        )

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
        text, ages = without_ages(with_the_speaker(text, name_words), self.pack.words)
        if context.listening == "names" and looks_like_a_list(text, name_words):
            text = only_the_names(text, self.pack.words, self.pack.everyday_words)
        is_an_exclamation = set(words(text)) <= self.pack.words.fillers | self.pack.words.decoys
        players = () if is_an_exclamation else players_from_speech(text, name_words)
        seat = next((at for at, each in enumerate(players) if each.name == SPEAKER), None)
        players = tuple(each for each in players if each.name != SPEAKER)
        known = tuple((each.name, ages[last]) for each in players if (last := each.name.split()[-1].casefold()) in ages)
        return [Reading((intent.with_parts(players=players, seat=seat, ages=known), *then))] if players else []


@cache
def _gist_network(path: Path) -> GistNetwork | None:
    return GistNetwork(path) if path.is_file() else None
