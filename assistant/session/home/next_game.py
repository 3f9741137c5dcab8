"""The rules and the deck that the next game will have."""

from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from assistant.activities.setup import house_rules
from assistant.activities.setup.plan import Choices, Plan
from assistant.activities.setup.seating import Seating, Table
from assistant.game.rules import MIN_PLAYERS, Rules
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line
from assistant.messages.meanings import Preset
from assistant.seeing.decks.deck import Deck
from assistant.storage.home import remember_table


class NextGame:
    def __init__(self, given: Choices, deck: str | None) -> None:
        """It starts from the command's own options."""
        self._given, self.deck, self._is_agreed = (
            Choices(
                given.presets, rules=given.rules, rank_sounding_like=given.rank_sounding_like, pictures=given.pictures
            ),
            deck,
            False,
        )
        self.table = replace(given.remembered, preset=None, house_rules=()) if given.rules else given.remembered

    @property
    def rules(self) -> Rules:
        return self._given.rules_for(self.table)

    @property
    def choices(self) -> Choices:
        agreed = Table(preset=self.table.preset, house_rules=self.table.house_rules) if self._is_agreed else None
        return replace(self._given, remembered=self.table, agreed=agreed)

    @property
    def pictures(self) -> tuple[str, ...]:
        return self._given.pictures

    def follow(self, table: Table) -> None:
        """The table has sat down, and may have changed the rules as it did."""
        if len(table.players) >= MIN_PLAYERS:
            self.table, self._is_agreed = table, False

    def use(self, deck: Deck | None) -> None:
        self.deck, self._given = deck.name if deck else None, replace(self._given, pictures=deck.names if deck else ())
        others = (each for each in self.table.house_rules if each[0] not in ("pictures", "ranks", "exact_cards"))
        self._agree(replace(self.table, house_rules=tuple(others)))

    def change(self, said: Meaning) -> list[Line]:
        """What the rule now is, or why it can't be changed."""
        plan = Plan(self._given, Seating("names", self.table))
        if isinstance(said, Preset) and said.text in self._given.presets:
            plan.change_table(preset=said.text)
            plan.say("rules_are", preset=said.text)
            house_rules.adopt(plan, {})
        else:
            house_rules.take(plan, said)
        self._agree(plan.table)
        return plan.lines

    def _agree(self, table: Table) -> None:
        try:
            self._given.rules_for(table)
        except ValidationError:
            # The house rules went with another preset.
            table = replace(table, house_rules=())
        self.table, self._is_agreed = table, True
        if len(table.players) >= MIN_PLAYERS:
            with suppress(OSError):
                remember_table(table)
