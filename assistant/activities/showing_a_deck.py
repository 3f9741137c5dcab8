"""The host of `gofish deck learn`, where there is no game and the session does all the talking."""

from collections.abc import Sequence

from assistant.activities.setup.seating import Table
from assistant.game.rules import Rules
from assistant.game.sightings import Sighting
from assistant.messages.lines import line
from assistant.messages.meanings import Control, HouseRule
from assistant.messages.observations import Context, Utterance
from assistant.messages.steps import Step


class ShowingADeck:
    referee, table, rules, is_done = None, Table(), Rules(), False
    context = Context((), rules, "pictures", sitting_down=True)

    def open(self) -> Step:
        return Step(self.rules, (), "setup")

    def hear(self, utterance: Utterance) -> Step:
        # The session hands on one of the first two once the last card has been shown.
        self.is_done = utterance.meant.is_a(HouseRule, Control.REPEAT, Control.STOP)
        return Step(self.rules, (), "nothing", lines=(line("deck_done"),)) if self.is_done else self.open()

    def see(self, sightings: Sequence[Sighting]) -> Step:
        return self.open()

    def silence(self) -> Step:
        return self.open()
