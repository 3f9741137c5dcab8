"""lessons.toml, loaded and checked."""

from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from assistant.game.rules import Rules
from assistant.language.pack import LanguagePack
from assistant.messages.observations import Listening
from assistant.messages.steps import Sound
from assistant.toml_files import checked, read_toml

When = Literal["always", "camera", "no_camera", "pairs", "fours", "lucky_asks_again", "lucky_ends_the_turn"]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Task(_Table):
    """lessons.toml says what each part is for."""

    say: str
    listen: Listening
    answer: str
    hint: str
    right: str
    also: list[str] = []
    show: list[str] = []
    things: list[str] = []
    they_ask: str | None = None
    you_ask: str | None = None
    scores: tuple[int, int] | None = None
    picture: str | None = None
    sound: Sound | None = None
    takes: Literal["the_answer", "politely", "whole", "any_words", "any_card", "that_card"] = "the_answer"
    then: str = ""


class Scene(_Table):
    tasks: Annotated[list[Task], Field(min_length=1)]
    times: Annotated[int, Field(ge=1)] = 1
    when: When = "always"
    deck: Literal["any", "ordinary", "pictures"] = "any"


class Place(NamedTuple):
    """`scene` counts every scene that the lesson has, whether or not it is played, so that it can be saved."""

    scene: int
    task: Task


class Lesson(_Table):
    name: str
    title: str
    picture: str
    scenes: list[Scene]

    def places(self, rules: Rules, *, has_a_camera: bool) -> list[Place]:
        true = {
            "always",
            "camera" if has_a_camera else "no_camera",
            "pairs" if rules.book_size == 2 else "fours",
            "lucky_asks_again" if rules.lucky_draw_asks_again else "lucky_ends_the_turn",
        }
        played = enumerate(scene for scene in self.scenes for _ in range(scene.times))
        decks = ("any", "pictures" if rules.pictures else "ordinary")
        return [
            Place(number, task)
            for number, scene in played
            if scene.when in true and scene.deck in decks
            for task in scene.tasks
        ]


class Script(_Table):
    ranks: list[str]
    polite_words: list[str]
    offers: dict[Listening, list[str]]
    lessons: Annotated[list[Lesson], Field(min_length=1)]


@cache
def script_in(pack: LanguagePack) -> Script:
    path = pack.folder / "lessons.toml"
    return checked(Script, read_toml(path), path)
