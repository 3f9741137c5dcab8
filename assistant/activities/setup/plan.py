"""One utterance's effect on sitting down, being tried out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from assistant.activities.setup.seating import Seating, Table
from assistant.game.rules import Rules
from assistant.messages.lines import Line, Topic, line
from assistant.messages.meanings import Player
from assistant.referee.referee import Referee
from assistant.referee.replies import wording

DEFAULT_PRESET = "classic"


class EarlierGame(NamedTuple):
    referee: Referee
    table: Table


@dataclass(frozen=True)
class Choices:
    """What is settled before anyone speaks."""

    presets: Mapping[str, Rules]
    players: tuple[Player, ...] = ()
    first: str | None = None
    rules: Rules | None = None
    remembered: Table = field(default_factory=Table)
    rank_sounding_like: Callable[[str], str | None] = lambda name: None
    teach: bool = False
    # None for someone who must be asked about.
    is_learning: Callable[[Player], bool | None] = lambda player: False
    # The game that these players left, if there is one to offer them.
    unfinished: Callable[[frozenset[str]], EarlierGame | None] = lambda names: None
    just_ended: EarlierGame | None = None
    # Those of a learnt deck, whatever the other rules turn out to be.
    pictures: tuple[str, ...] = ()
    # A preset and house rules that were chosen just now, and so hold whoever sits down.
    agreed: Table | None = None

    def rules_for(self, table: Table) -> Rules:
        chosen = self.presets[table.preset] if table.preset else self.rules or self.presets[DEFAULT_PRESET]
        chosen = chosen.with_pictures(self.pictures, max(2, len(table.players))) if self.pictures else chosen
        is_gentle = table.young_child or self.teach
        changes = dict(table.house_rules) | ({"irregularities": "reminders"} if is_gentle else {})
        return Rules.model_validate(chosen.model_dump() | changes) if changes else chosen


@dataclass
class Plan:
    choices: Choices
    seating: Seating
    lines: list[Line] = field(default_factory=list)

    @property
    def table(self) -> Table:
        return self.seating.table

    @property
    def rules(self) -> Rules:
        return self.choices.rules_for(self.table)

    def change(self, **changes: Any) -> None:
        self.seating = replace(self.seating, **changes)

    def change_table(self, **changes: Any) -> None:
        self.change(table=replace(self.table, **changes))

    def say(self, key: str, **about: Topic) -> None:
        self.lines.append(line(key, **about))

    @property
    def is_free_to_choose(self) -> bool:
        return not (self.choices.rules or self.table.preset or self.seating.dealer)

    def _not_yet_asked_about(self) -> str | None:
        unknown = (each.name for each in self.table.players if self.choices.is_learning(each) is None)
        return next((name for name in unknown if name not in dict(self.seating.learning)), None)

    def _to_offer(self) -> EarlierGame | None:
        """A table that has skipped ahead wants a new game."""
        seating = self.seating
        is_due = seating.is_naming and not (seating.dealer or seating.already_dealt)
        names = frozenset(self.table.names)
        return self.choices.unfinished(names) if is_due and names != set(seating.offered_to) else None

    def go_on(self) -> None:
        """Moves to the first step that is still needed."""
        seating = self.seating
        child_matters = self.choices.rules is None or self.rules.irregularities == "penalties"
        is_just_seated = seating.is_naming or seating.stage == "finish_last_game"
        if game := self._to_offer():
            self.change(stage="finish_last_game", offered_to=self.table.names)
            self.lines += [line("left_unfinished"), wording.score_line(game.referee.state)]
        elif seating.already_dealt and seating.dealer:
            self.change(stage="ready", first=seating.beside(seating.dealer, 1))
        elif seating.already_dealt:
            self.change(stage="who_starts")
        elif self.choices.teach and (unknown := self._not_yet_asked_about()):
            self.change(stage="learner", asking_about=unknown)
        elif self.choices.teach and (is_just_seated or seating.stage == "learner") and self.is_free_to_choose:
            self.change(stage="offer_pairs")
        elif self.table.young_child is None and child_matters and is_just_seated and not self.choices.teach:
            self.change(stage="young_child")
        elif not seating.dealer and self.rules.pictures:
            # No picture is lower than another.
            self.change(stage="who_deals")
        elif not seating.dealer:
            self.change(stage="draw", drawing=seating.drawing or self.table.names)
            if not seating.drawing:
                self.say("draw_for_dealer")
