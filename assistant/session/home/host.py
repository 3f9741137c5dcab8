"""Leads the talk on the home screen and its pages."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.activities.setup.seating import Table
from assistant.game.rules import Rules
from assistant.game.sightings import Sighting
from assistant.language.labels import Labels
from assistant.language.pack import LanguagePack
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Control, GoTo, Help, HouseRule, Preset, Query, Yes
from assistant.messages.observations import Context, Leaning, Utterance
from assistant.messages.steps import Page, Step
from assistant.referee.expectations import LIKELY
from assistant.referee.queries import guidance, rulebook
from assistant.session.home.next_game import NextGame
from assistant.session.home.pages import Contents

PageMaker = Callable[[Labels], Contents]


class Home:
    referee, table = None, Table()

    def __init__(self, pack: LanguagePack, game: NextGame, make: PageMaker) -> None:
        """Raises GofishError if the page can't be made."""
        self._pack, self._game, self._make = pack, game, make
        self._contents, self.is_done = make(self._labels), False

    @property
    def rules(self) -> Rules:
        return self._game.rules

    @property
    def page(self) -> str:
        return self._contents.page.name

    @property
    def context(self) -> Context:
        """House rules are put in the same words as while sitting down."""
        players, leanings = self._game.table.players, (Leaning(GoTo(), LIKELY),)
        return Context(players, self.rules, "home", sitting_down=self.page == "rules", leanings=leanings)

    def open(self) -> Step:
        return self.saying(*self._contents.lines)

    def saying(self, *lines: Line) -> Step:
        page, offers, _ = self._contents
        return Step(
            self.rules, (), "nothing" if self.is_done else "setup", lines=lines, page=page, offers=tuple(offers)
        )

    def redraw(self) -> None:
        self._contents = self._make(self._labels)

    def goodbye(self) -> Step:
        self._contents, self.is_done = Contents(Page("goodbye", self._labels.title("goodbye")), (), ()), True
        return self.saying(line("goodbye"))

    def hear(self, utterance: Utterance) -> Step:
        said = utterance.meant
        if self.is_done:
            return self.saying()
        if said.is_a(Control.GOODBYE, Control.STOP):
            return replace(self.goodbye(), understood=(said,))
        if lines := self._reply_to(said):
            return replace(self.saying(*lines), understood=(said,))
        return self.saying(line("home_help")) if utterance.is_a_request else self.saying()

    def see(self, sightings: Sequence[Sighting]) -> Step:
        return self.saying()

    def silence(self) -> Step:
        return self.saying()

    @property
    def _labels(self) -> Labels:
        return Labels(self._pack, self.rules)

    def _reply_to(self, said: Meaning) -> Sequence[Line]:
        if said.is_a(HouseRule, Preset):
            lines = self._game.change(said)
            self.redraw()
            return lines
        if guidance.is_about_the_rules(said):
            return guidance.explain(said, self.rules)
        if said is Query.RULES:
            return rulebook.all_rules(self.rules, max(2, len(self._game.table.players)))
        # "Yes" chooses nothing, and is what a short word is often misheard as.
        if said.is_a(Help, Query.SOMETHING_ELSE) or (isinstance(said, Yes) and self.page == "home"):
            return [line("home_help")]
        return self._contents.lines if said is Control.REPEAT or said.has(Trait.QUERY) else []
