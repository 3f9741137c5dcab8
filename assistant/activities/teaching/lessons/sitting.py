"""One child going through one lesson. Whatever they say or don't, the next task is never more than a few tries away."""

import random
from dataclasses import dataclass, replace
from typing import Literal

from assistant.activities.teaching.lessons import marking, pictures
from assistant.activities.teaching.lessons.script import Lesson, Task, script_in
from assistant.game.rules import Rules
from assistant.language.parser import Parser
from assistant.language.phrasebook import Phrasebook, filled
from assistant.messages.characters import FRIEND
from assistant.messages.choices import Choice, Face
from assistant.messages.kinds import Meaning, blank
from assistant.messages.lines import Line, line
from assistant.messages.meanings import BareRank, Player
from assistant.messages.observations import Context, Leaning, Utterance
from assistant.messages.steps import LessonPlace, Scene, Sound
from assistant.referee.expectations import LIKELY

# After a hint and then the words to say, a task is passed over.
MAX_MISSES = 3


@dataclass(frozen=True)
class Reply:
    lines: tuple[Line, ...]
    sound: Sound | None = None
    understood: tuple[Meaning, ...] = ()
    verdict: Literal["right", "wrong"] | None = None


class Sitting:
    def __init__(
        self,
        lesson: Lesson,
        first_scene: int,
        players: tuple[Player, Player],
        rules: Rules,
        parser: Parser,
        chance: random.Random,
        *,
        has_a_camera: bool,
    ) -> None:
        """`players` are the child and their made-up friend."""
        self.lesson, self._players, self._rules, self._parser, self._chance = lesson, players, rules, parser, chance
        self._script, self._phrasebook = script_in(parser.pack), Phrasebook(parser.pack)
        self._places = lesson.places(rules, has_a_camera=has_a_camera)
        self._at = next((at for at, place in enumerate(self._places) if place.scene >= first_scene), 0)
        self.is_resumed, self._left_at_the_start = self._at > 0, len(self._places) - self._at
        # Where to come back to. Steps that are passed over after the last right answer don't move it on.
        self.scene_earned = self.scene
        self._ranks = list(rules.deck) if rules.pictures else self._script.ranks
        self._rank, self._other = chance.sample(self._ranks, 2)
        self._misses = self._passed_over = 0
        self._has_seen_a_card = self._has_had_help = False

    @property
    def is_over(self) -> bool:
        return self._at == len(self._places)

    @property
    def was_done_well(self) -> bool:
        """A lesson that only a television has talked its way through isn't finished."""
        return 2 * self._passed_over < len(self._places) and self._passed_over < self._left_at_the_start

    @property
    def scene(self) -> int:
        return self._places[self._at].scene

    @property
    def task(self) -> Task:
        return self._places[self._at].task

    @property
    def place(self) -> LessonPlace:
        return LessonPlace(self.lesson.name, self.lesson.title, self._at + 1, len(self._places))

    @property
    def wants_a_card(self) -> bool:
        return not self.is_over and self.task.takes in ("any_card", "that_card") and not self._has_seen_a_card

    @property
    def cards(self) -> tuple[Face, ...]:
        is_hidden = self.wants_a_card and self.task.takes == "any_card"
        return () if is_hidden else pictures.faces(self.task.show, self._two_ranks)

    @property
    def scenery(self) -> Scene:
        return pictures.scene_of(self.task, self._two_ranks, *(each.name for each in self._players))

    @property
    def context(self) -> Context:
        plain = Context(self._players, self._rules, self.task.listen)
        towards = (blank(marking.meant(model, plain.listening)) for model in self._models(plain))
        return replace(plain, leanings=tuple(Leaning(each, LIKELY) for each in dict.fromkeys(towards)))

    @property
    def offers(self) -> tuple[Choice, ...]:
        """For a child who can't or won't speak."""
        if self.wants_a_card:
            return ()
        task, context, child = self.task, self.context, self._players[0].name
        right, meanings = self._worded(task.answer), dict[str, Meaning | None]()
        for text in (right, *self._wrong_answers()):
            said = next((each.first for each in self._parser.parse(text, context).readings), None)
            said = said and (BareRank(rank=said.rank) if task.listen == "rank" else said)
            if not any(_is_the_same(said, each) for each in meanings.values()):
                meanings[text] = said
        in_order = sorted(meanings, key=lambda text: pictures.place_of(meanings[text], self._rules, child))
        choices = (pictures.pictured(text, meanings[text], task, self.cards, self._rules) for text in in_order)
        return tuple(replace(each, is_lit=self._has_had_help and each.words == right) for each in choices)

    def _wrong_answers(self) -> list[str]:
        """With the right one among them. The cards to choose from are those that are shown, if there are several."""
        texts, shown = self._script.offers[self.task.listen], dict.fromkeys(each.rank for each in self.cards)
        if self.task.takes == "any_words":
            return []
        if self.task.listen == "rank" and len(shown) > 1:
            return [self._worded(texts[0], rank) for rank in shown]
        is_about_the_other = "{other_" in self.task.answer
        return [self._worded(text.replace("{other_", "{") if is_about_the_other else text) for text in texts]

    def prompt(self) -> Line:
        return self._line(self.task.then if self._has_seen_a_card else self.task.say)

    def help(self, rung: int) -> tuple[Line, ...]:
        """First a hint, and from then on the words to say."""
        self._has_had_help = True
        if self.wants_a_card:
            return (
                line("lesson_show_closer") if rung or self.task.takes == "any_card" else self._line(self.task.hint),
            )
        return (line("lesson_say", text=self._worded(self.task.answer)) if rung else self._line(self.task.hint),)

    def hear(self, utterance: Utterance) -> Reply:
        if self.wants_a_card:
            return self.missed()
        models = self._models(self.context)
        polite, negations = self._script.polite_words, self._parser.pack.words.negations
        match marking.mark(self.task, models, utterance, self._players[0].name, polite, negations):
            case "right":
                return replace(self._right(), understood=tuple(models[:1]))
            case "not_polite" if not self._misses:
                self._misses += 1
                return Reply((line("lesson_magic_word"),))
        return replace(self.missed(kindly=bool(utterance.readings)), verdict="wrong" if utterance.readings else None)

    def see(self, rank: str) -> Reply:
        if not self.wants_a_card:
            return Reply(())
        if self.task.takes == "that_card" and rank != self._rank:
            self._misses += 1
            return self.pass_over() if self._misses > MAX_MISSES else Reply((line("lesson_other_card", rank=rank),))
        if self.task.takes == "that_card":
            return self._right()
        self._rank, self._has_seen_a_card, self._misses = rank, True, 0
        return Reply((self.prompt(),), "heard")

    def missed(self, *, kindly: bool = False) -> Reply:
        self._misses += 1
        if self._misses >= MAX_MISSES:
            return self.pass_over()
        return Reply((*[line("lesson_try_again")] * kindly, *self.help(self._misses - 1)))

    def pass_over(self) -> Reply:
        self._passed_over += 1
        following = self._places[self._at + 1 : self._at + 2]
        if self.task.listen == "move" and any(place.scene == self.scene for place in following):
            # What came of the move is a part of the story, which the next task goes on with.
            outcome = self._move_on(self._line(self.task.right), None)
            return replace(outcome, lines=(line("lesson_said_for_you"), *outcome.lines))
        return self._move_on(line("lesson_given"), None)

    def _right(self) -> Reply:
        reply = self._move_on(self._line(self.task.right), self.task.sound or "heard")
        self.scene_earned = self.scene_earned if self.is_over else self.scene
        return replace(reply, verdict="right")

    def _move_on(self, first: Line, sound: Sound | None) -> Reply:
        scene, self._at, self._misses, self._has_seen_a_card = self.scene, self._at + 1, 0, False
        self._has_had_help = False
        if self.is_over:
            return Reply((first,) if sound else (), sound)
        if self.scene != scene:
            fresh = [rank for rank in self._ranks if rank != self._rank or len(self._ranks) == 2]
            self._rank, self._other = self._chance.sample(fresh, 2)
        return Reply((first, self.prompt()), sound)

    def _models(self, context: Context) -> list[Meaning]:
        texts = map(self._worded, (self.task.answer, *self.task.also))
        return [reading.first for text in texts for reading in self._parser.parse(text, context).readings[:1]]

    def _line(self, text: str) -> Line:
        is_the_friends = "{target} says: " in text
        return Line("verbatim", {"text": self._worded(text)}, voice=FRIEND if is_the_friends else None)

    @property
    def _two_ranks(self) -> dict[str, str]:
        return {"rank": self._rank, "other": self._other}

    def _worded(self, text: str, rank: str | None = None) -> str:
        ranks = (rank or self._rank, self._other)
        ours, theirs = (self._phrasebook.fields_of(line("", rank=each), self._rules) for each in ranks)
        names = {"player": self._players[0].name, "target": self._players[1].name}
        size = self._parser.pack.words.numbers.spelt(self._rules.book_size)
        others = {f"other_{field}": theirs[field] for field in ("rank", "ranks", "a_rank")}
        return filled(text, ours | others | names | {"size": size})


def _is_the_same(said: Meaning | None, other: Meaning | None) -> bool:
    """ "Here you go" is no wrong answer beside "I have two"."""
    if said is None or other is None or said.kind != other.kind:
        return False
    counts = (said.count, other.count)
    return (said.player, said.rank) == (other.player, other.rank) and (None in counts or counts[0] == counts[1])
