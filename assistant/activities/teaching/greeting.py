"""Finds out who has come for a lesson or a practice game."""

import re
from dataclasses import replace

from assistant.activities.teaching.progress import Learners
from assistant.game.rules import Rules
from assistant.language.labels import Labels
from assistant.language.lexicon import sounds_like
from assistant.language.names import is_usable, players_from_speech
from assistant.language.pack import LanguagePack
from assistant.language.text import words
from assistant.messages.characters import FOR_PEOPLE
from assistant.messages.choices import Choice
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Control, Help, Learner, No, Okay, Player, PlayerList, Yes
from assistant.messages.observations import Context, Utterance
from assistant.messages.steps import Page, Step
from assistant.referee.queries import guidance

MAX_MISSES = 3
PATIENCE_SECONDS = 10.0


class Greeting:
    """A name that won't come through is no reason not to play, so in the end it uses a stand-in."""

    def __init__(self, learners: Learners, rules: Rules, pack: LanguagePack, player: Player | None) -> None:
        self._learners, self._rules, self._name_words = learners, rules, pack.words.names
        self._labels = Labels(pack, rules)
        self.player, self._guess, self._misses = player, learners.latest, 0
        # The name as it was heard, while a known one that sounds like it is being tried first.
        self._heard: str | None = None
        self._refused: set[str] = set()
        self._hello, self.has_left = "hello", False

    @property
    def context(self) -> Context:
        return Context((), self._rules, "yes_no" if self._guess else "names", sitting_down=True)

    def hello(self) -> Line:
        return line(self._hello, player=self.player.name if self.player else self._name_words.stand_in)

    def prompt(self, *before: Line) -> Step:
        asking = line("name_again" if self._misses else "whats_your_name")
        return replace(self._step(), lines=(*before, line("is_that", player=self._guess) if self._guess else asking))

    def hear(self, utterance: Utterance) -> Step | None:
        """None once the player is known."""
        if self.has_left or not utterance.text:
            return self._step()
        for said in (reading.first for reading in utterance.readings):
            if said.is_a(Control.STOP, Control.HALT, Control.GOODBYE):
                self.has_left = True
                return replace(self._step(), understood=(said,), lines=(line("goodbye"),))
            if guidance.is_about_the_rules(said):
                return self.prompt(*guidance.explain(said, self._rules))
            if said.is_a(Help, Control.REPEAT):
                return replace(self.prompt(), understood=(said,))
            if isinstance(said, Learner) and said.player:
                return self._chosen(said.player)
            if said.is_a(Yes, Okay) and self._guess:
                return self._chosen(self._guess)
            if isinstance(said, PlayerList) and (name := self._one_name(said, utterance.text)):
                return self._named(name)
            if said.is_a(No, Control.WRONG) and self._guess:
                return self._not_them()
        if (name := self._name_at_the_start(utterance.text)) is not None:
            return self._named(name)
        return self.silence()

    def silence(self) -> Step | None:
        if self.has_left:
            return self._step()
        self._misses += 1
        if self._misses <= MAX_MISSES:
            return self.prompt()
        self.player, self._hello = Player(self._name_words.stand_in), "stand_in_name"
        return None

    def _step(self) -> Step:
        if self.has_left:
            return Step(self._rules, (), "nothing")
        page = Page("who", self._labels.title("who"))
        return Step(self._rules, (), "setup", patience_seconds=PATIENCE_SECONDS, page=page, offers=self._offers())

    def _offers(self) -> tuple[Choice, ...]:
        """A child who can neither read nor be understood can still choose a creature, and be called that."""
        labels, cast = self._labels, self._learners.cast()
        if self._guess and self._guess not in cast:
            return labels.plain(Yes()), labels.plain(No())
        known = [Choice(name, Learner(name), players=(name,)) for name in sorted(cast)]
        if self._guess:
            return (*known, labels.choice("someone_new", No(), icon="plus"))
        free = {self._name_of(each): each for each in FOR_PEOPLE if each not in cast.values()}
        return (*known, *(Choice(name, Learner(name), icon=each) for name, each in free.items() if name not in cast))

    def _name_of(self, character: str) -> str:
        return self._labels.words(f"character_{character}")

    def _chosen(self, name: str) -> Step | None:
        self.player = Player(name)
        if character := next((each for each in FOR_PEOPLE if self._name_of(each) == name), None):
            self._learners.of(self.player).character = character
        return None

    def _not_them(self) -> Step | None:
        self._refused.add(str(self._guess))
        is_a_mishearing = self._guess != self._learners.latest and not self._heard
        self._guess, self._heard = self._heard, None
        return self.silence() if is_a_mishearing else self.prompt()

    def _one_name(self, said: PlayerList, text: str) -> str | None:
        """ "Mary Jane" is one child, and "Mary and Jane" are two."""
        name = " ".join(each.name for each in said.players)
        is_one = len(said.players) == 1 or " ".join(words(name)) in " ".join(words(text))
        return name if is_one and is_usable(name) else None

    def _name_at_the_start(self, text: str) -> str | None:
        """Children go on to give their age: "My name is Maya and I'm four"."""
        name_words = self._name_words
        first, *rest = re.split(rf"[,.!]|\s(?:{'|'.join(name_words.separators)})\s", text, maxsplit=1)
        players = players_from_speech(first, name_words) if rest else ()
        is_introduced = len(players) == 1 and len(words(first)) > len(words(players[0].name))
        return players[0].name if is_introduced else None

    def _named(self, name: str) -> Step | None:
        heard = "".join(words(name))
        known = {"".join(words(each.name)): each.name for each in self._learners.players}
        if heard in known or (self._guess and words(self._guess) == words(name)):
            return self._chosen(known.get(heard, name))
        alike = (known[each] for each in known if sounds_like(heard, each) and known[each] not in self._refused)
        self._guess = next(alike, name)
        self._heard = None if self._guess == name else name
        return self.prompt()
