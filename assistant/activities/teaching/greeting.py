"""Finds out who has come for a lesson or a practice game."""

import re

from assistant.activities.teaching.progress import Learners
from assistant.game.rules import Rules
from assistant.language.lexicon import sounds_like
from assistant.language.names import players_from_speech
from assistant.language.pack import NameWords
from assistant.language.text import words
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Control, No, Okay, Player, PlayerList, Yes
from assistant.messages.observations import Context, Utterance
from assistant.messages.steps import Step
from assistant.referee.queries import guidance

MAX_MISSES = 3
PATIENCE_SECONDS = 10.0


class Greeting:
    """A name that won't come through is no reason not to play, so in the end it uses a stand-in."""

    def __init__(self, learners: Learners, rules: Rules, name_words: NameWords, player: Player | None) -> None:
        self._learners, self._rules, self._name_words, self._stand_in = learners, rules, name_words, name_words.stand_in
        self.player, self._guess, self._misses = player, learners.latest, 0
        self._hello = "hello"

    @property
    def context(self) -> Context:
        return Context((), self._rules, "yes_no" if self._guess else "names", sitting_down=True)

    def hello(self) -> Line:
        return line(self._hello, player=self.player.name if self.player else self._stand_in)

    def prompt(self, *before: Line) -> Step:
        asking = line("name_again" if self._misses else "whats_your_name")
        question = line("is_that", player=self._guess) if self._guess else asking
        return Step(self._rules, (), "setup", lines=(*before, question), patience_seconds=PATIENCE_SECONDS)

    def hear(self, utterance: Utterance) -> Step | None:
        """None once the player is known."""
        if not utterance.text:
            return Step(self._rules, (), "setup", patience_seconds=PATIENCE_SECONDS)
        for said in (reading.first for reading in utterance.readings):
            if guidance.is_about_the_rules(said):
                return self.prompt(*guidance.explain(said, self._rules))
            if said.is_a(Yes, Okay) and self._guess:
                self.player = Player(self._guess)
                return None
            if isinstance(said, PlayerList) and len(said.players) == 1:
                return self._named(said.players[0].name)
            if said.is_a(No, Control.WRONG) and self._guess:
                self._guess = None
                return self.silence()
        if (name := self._name_at_the_start(utterance.text)) is not None:
            return self._named(name)
        return self.silence()

    def silence(self) -> Step | None:
        self._misses += 1
        if self._misses <= MAX_MISSES:
            return self.prompt()
        self.player, self._hello = Player(self._stand_in), "stand_in_name"
        return None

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
            self.player = Player(known.get(heard, name))
            return None
        self._guess = next((known[each] for each in known if sounds_like(heard, each)), name)
        return self.prompt()
