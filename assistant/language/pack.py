"""One language's files from config/, loaded and checked."""

from collections import ChainMap
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from assistant.files import CONFIG
from assistant.language.automaton import Automaton, Node
from assistant.language.text import words
from assistant.messages.kinds import KINDS
from assistant.messages.meanings import Destination, meaning_called
from assistant.messages.observations import Listening
from assistant.toml_files import checked, read_toml

MORE_REPLIES = ("teaching.toml", "access.toml", "board.toml")

WordSet = Annotated[frozenset[str], BeforeValidator(lambda text: frozenset(words(text)))]


# What a reply is for, where its sound, its place or the detail hangs on that. replies.toml says what each means.
Role = Literal[
    "instructions",
    "turn",
    "new_turn",
    "your_turn",
    "not_understood",
    "book",
    "catch",
    "optional",
    "hand",
    "closing",
    "slip",
    "lesson",
]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class RankWords(_Table):
    one: list[str]
    many: list[str]
    a: str | None = None
    misheard: list[str] = []
    typed: list[str] = []
    # What children call it. These count only inside a whole ask.
    nickname: list[str] = []
    nicknames: list[str] = []


class NumberWords(_Table):
    units: list[str]
    tens: list[str]
    ordinals: list[str] = []

    def nth(self, number: int) -> str:
        return self.ordinals[number - 1] if number <= len(self.ordinals) else self.spelt(number)

    def spelt(self, number: int) -> str:
        if number < len(self.units):
            return self.units[number]
        tens, units = divmod(number, 10)
        if tens - 2 >= len(self.tens):
            return str(number)
        return f"{self.tens[tens - 2]} {self.units[units]}" if units else self.tens[tens - 2]


class NameWords(_Table):
    possessive: str
    same_person: list[list[str]]
    openings: list[str]
    closings: list[str]
    additions: list[str]
    speaker: list[str]
    separators: list[str]
    nickname_marks: list[str]
    titles: list[str]
    not_names: WordSet
    rhymes: dict[str, str]
    opponents: list[str] = []
    seats: list[str] = []
    stand_in: str = ""
    own_name_marks: list[str] = []
    after_a_name: WordSet = frozenset()
    age_marks: list[str] = []
    age_endings: list[str] = []
    also_words: WordSet = frozenset()
    grown_ups: WordSet = frozenset()
    openings_said_as: dict[str, list[str]] = {}


class PictureWords(_Table):
    passed_over: WordSet = frozenset()
    # How a word ends, in the singular and in the plural. The first that fits is used.
    endings: list[tuple[str, str]] = []
    childish_endings: list[str] = []
    pet_endings: list[str] = []
    # How each letter of an alphabet deck is said, and those that take "an".
    letters: dict[str, list[str]] = {}
    letters_with_an: str = ""


class Words(_Table):
    fillers: WordSet
    decoys: WordSet
    not_cards: WordSet
    ranks: dict[str, RankWords]
    numbers: NumberWords
    lists: dict[str, list[str]]
    names: NameWords
    joker: RankWords | None = None
    suits: dict[str, list[str]] = {}
    pictures: PictureWords = PictureWords()
    articles: WordSet = frozenset()
    count_words: dict[str, int] = {}
    requests: tuple[str, ...] = ()
    negations: WordSet = frozenset()
    joining: WordSet = frozenset()
    wake_words: WordSet = frozenset()


class _Declared(_Table):
    intent: str
    set: dict[str, Any] = {}

    @model_validator(mode="after")
    def _is_a_meaning(self) -> Self:
        if self.intent not in KINDS or self.set.keys() - meaning_called(self.intent, **self.set).parts.keys() - {
            "setting"
        }:
            raise ValueError(f"messages/meanings.py has no {self.intent} with the parts {list(self.set)}")
        return self


class SentenceGroup(_Declared):
    say: list[str]
    distinct: bool = False
    sitting_down: bool = False
    counting_up: bool = False
    repeats: bool = False
    example: str | None = None


class Sentences(_Table):
    rules: dict[str, str]
    sentences: list[SentenceGroup]


class HearingHints(_Table):
    fillers: list[str]
    commonest: list[str]
    answers: list[str] = []
    prompts: dict[Listening, str]
    tuned_prompts: dict[Listening, str] = {}
    listen_for: dict[Listening, list[str]]


class Keyworded(_Declared):
    needs: list[str]
    unless: str = ""
    also: WordSet = frozenset()


class Keywords(_Table):
    plain: WordSet = frozenset()
    groups: dict[str, str] = {}
    meanings: list[Keyworded] = []


class Place(_Table):
    topic: Destination
    cue: str
    name: str = ""


class Places(_Table):
    joining: str
    refusal: str
    leaving: str
    wish: str
    request: str
    plain: WordSet
    asking: str
    going: str
    before: str
    after: str
    places: list[Place]


class Reply(_Table):
    say: list[str]
    one: str | None = None
    zero: str | None = None
    in_full: str | None = None
    exact: str | None = None
    no_rank: str | None = None
    news: bool = False
    role: Role | None = None
    most_for_a_child: dict[str, int] = {}

    @model_validator(mode="before")
    @classmethod
    def _from_short_forms(cls, given: object) -> object:
        table = given if isinstance(given, dict) else {"say": given}
        return table | {"say": [table["say"]]} if isinstance(table.get("say"), str) else table


class Grammar(_Table):
    list: str
    comma: str
    a: str
    an: str
    vowels: str
    plural: str
    counted: str
    card: str
    pair: str


class Replies(_Table):
    grammar: Grammar
    replies: dict[str, Reply]


class MoreReplies(_Table):
    replies: dict[str, Reply]


class LanguagePack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.words = checked(Words, read_toml(folder / "words.toml"), folder / "words.toml")
        self.hearing = checked(HearingHints, read_toml(folder / "hearing.toml"), folder / "hearing.toml")
        sentences = checked(Sentences, read_toml(folder / "sentences.toml"), folder / "sentences.toml")
        self.groups = sentences.sentences
        self.automaton = Automaton([group.say for group in self.groups], sentences.rules)
        self.start_in_play = self._start(lambda group: not (group.sitting_down or group.counting_up))
        self.start_sitting_down = self._start(lambda group: not group.counting_up)
        self.start_counting_up = self._start(lambda group: not group.sitting_down)

    def _start(self, counts: Callable[[SentenceGroup], bool]) -> Node:
        return self.automaton.start([n for n, group in enumerate(self.groups) if counts(group)])

    @cached_property
    def everyday_words(self) -> frozenset[str]:
        return self.words.fillers | self.words.decoys | self.words.not_cards | frozenset(self.automaton.spellings)

    @cached_property
    def replies(self) -> Replies:
        main = checked(Replies, read_toml(self.folder / "replies.toml"), self.folder / "replies.toml")
        more = (self.replies_in(name) for name in MORE_REPLIES if (self.folder / name).is_file())
        return main.model_copy(update={"replies": dict(ChainMap(main.replies, *more))})

    def replies_in(self, name: str) -> dict[str, Reply]:
        return checked(MoreReplies, read_toml(self.folder / name), self.folder / name).replies

    @cached_property
    def keywords(self) -> Keywords:
        path = self.folder / "keywords.toml"
        return checked(Keywords, read_toml(path), path) if path.is_file() else Keywords()

    @cached_property
    def places(self) -> Places | None:
        path = self.folder / "places.toml"
        return checked(Places, read_toml(path), path) if path.is_file() else None


@cache
def chosen_pack() -> LanguagePack:
    """The language is chosen here, and nowhere else."""
    return LanguagePack(CONFIG / "en")
