"""What is remembered about each player from one day to the next. It is saved: add to it, never change it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from assistant.game.events import Event
from assistant.game.rules import Rules
from assistant.language.text import words
from assistant.messages import characters
from assistant.messages.meanings import Player
from assistant.referee.questions.question import Skill

VERSION = 1
# A step is explained at zero, cued until it has been done alone this many times, and then left to the child.
FADED = 4
SETBACK = 2

Count = Annotated[int, Field(ge=0)]
Level = Literal["forgetful", "fair", "sharp"]


class _Saved(BaseModel):
    model_config = ConfigDict(extra="allow")


class SavedPractice(_Saved):
    rules: Rules
    players: tuple[str, ...]
    first: str
    level: Level
    # Each card's rank and suit, from the top of the shuffled deck.
    deck: list[tuple[str, str]]
    events: list[Annotated[Event, Field(discriminator="kind")]]
    # The options that it was started with. The player may have changed any of them by voice since.
    options: str = ""


class Progress(_Saved):
    name: str
    # None if nobody has said.
    is_learning: bool | None = None
    character: str | None = None
    games: Count = 0
    # How well each step is known, from zero to FADED.
    skills: dict[str, Count] = {}
    # How many times each lesson has been finished, and the step reached in each that was left.
    lessons: dict[str, Count] = {}
    places: dict[str, Count] = {}
    practice: SavedPractice | None = None
    # Earlier unfinished games, which other options kept from being offered. The newest is first.
    set_aside: list[SavedPractice] = []

    @property
    def has_come(self) -> bool:
        """A grown-up is here too, if the coach was told that they need no help."""
        return bool(self.character or self.is_learning or self.games or self.practice)

    @property
    def unfinished(self) -> list[SavedPractice]:
        return [self.practice, *self.set_aside] if self.practice else self.set_aside

    def keep_unfinished(self, games: Sequence[SavedPractice]) -> None:
        self.practice, self.set_aside = next(iter(games), None), list(games[1:])

    def level_of(self, skill: Skill) -> int:
        return self.skills.get(skill, 0)

    def did_alone(self, skill: Skill) -> None:
        self.skills[skill] = min(FADED, self.level_of(skill) + 1)

    def struggled_with(self, skill: Skill) -> None:
        self.skills[skill] = max(0, min(FADED, self.level_of(skill)) - SETBACK)


class Learners(_Saved):
    format: Literal["gofish-progress"] = "gofish-progress"
    version: int = VERSION
    players: list[Progress] = []
    # Who last had a lesson or a practice game.
    latest: str | None = None

    def find(self, player: Player) -> Progress | None:
        """A name is one player however it is capitalised or accented."""
        by_name = {words(each.name): each for each in self.players}
        return next((by_name[words(alias)] for alias in player.aliases if words(alias) in by_name), None)

    def of(self, player: Player) -> Progress:
        if (known := self.find(player)) is None:
            self.players.append(known := Progress(name=player.name))
        return known

    def cast(self, names: Iterable[str] = ()) -> dict[str, str]:
        """Each learner's character, and each of these players'."""
        chosen = {each.name: str(each.character) for each in self.players if each.character in characters.FOR_PEOPLE}
        known = characters.cast((each.name for each in self.players if each.has_come), chosen)
        return characters.cast(names, known)

    def welcome(self, player: Player) -> Progress:
        """Their character is theirs from now on."""
        progress = self.of(player)
        progress.character, self.latest = self.cast([progress.name])[progress.name], progress.name
        return progress
