"""`gofish learn`: who has come, which lesson is next, questions along the way, and rests."""

import random
from collections.abc import Sequence
from dataclasses import replace

from assistant.activities.setup.seating import Table
from assistant.activities.teaching.greeting import Greeting
from assistant.activities.teaching.lessons.script import Lesson, script_in
from assistant.activities.teaching.lessons.sitting import Reply, Sitting
from assistant.activities.teaching.pacing import Pacer
from assistant.activities.teaching.progress import Learners, Progress
from assistant.game.rules import RANKS, Rules
from assistant.game.sightings import Sighting
from assistant.language.labels import Labels
from assistant.language.names import shared_name
from assistant.language.parser import Parser
from assistant.messages.characters import FRIEND
from assistant.messages.choices import Choice
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Control, Explain, GoTo, Help, No, Okay, Player, Query, Ready, Scrap, Skip, Yes
from assistant.messages.observations import Context, Expects, Listening, Reading, Utterance
from assistant.messages.steps import Page, Sound, Step
from assistant.referee.interruptions import DoesNotFit, Mode, interruption
from assistant.referee.queries import guidance

PATIENCE_SECONDS, CAMERA_PATIENCE_SECONDS = 8.0, 20.0
SILENCES_BEFORE_A_REST = 3
QUESTIONS_BEFORE_THE_WORDS = 3
_GOODBYES = {Control.STOP, Control.HALT, Control.GOODBYE}
_EXPECTS: dict[Listening, Expects] = {
    **{"move": "ask", "reply": "reply", "count": "count", "rank": "rank", "player": "player"}
}


class Lessons:
    referee = None

    def __init__(
        self,
        learners: Learners,
        parser: Parser,
        rules: Rules,
        seed: int,
        *,
        player: Player | None = None,
        first: Lesson | None = None,
        has_a_camera: bool = False,
        pictures: tuple[str, ...] = (),
    ) -> None:
        """Only a learnt deck has `pictures` that can be shown."""
        self._opens_at_the_map = False
        self._learners, self._parser, self._first, self._has_a_camera = learners, parser, first, has_a_camera
        self.rules = rules.model_copy(
            update={"ranks": RANKS, "pictures": pictures, "jokers": False, "exact_cards": False}
        )
        self._lessons, self._pacer = script_in(parser.pack).lessons, Pacer(parser.pack)
        self._chance = random.Random(seed)
        self._greeting = Greeting(learners, self.rules, parser.pack, player)
        self.sitting: Sitting | None = None
        self._on_offer: Lesson | None = None
        self._silences = self._questions = 0
        self._mode = Mode.PLAYING

    @property
    def is_done(self) -> bool:
        return self._mode.has_ended or self._greeting.has_left

    @property
    def table(self) -> Table:
        return Table(self._players if self._greeting.player else ())

    @property
    def wants_a_card(self) -> bool:
        return self.sitting is not None and self.sitting.wants_a_card

    @property
    def context(self) -> Context:
        if self._greeting.player is None:
            return self._greeting.context
        if self._mode is Mode.PAUSED:
            return Context(self._players, self.rules, "paused")
        return self.sitting.context if self.sitting else Context(self._players, self.rules, "yes_no")

    def open(self) -> Step:
        return self._welcome() if self._greeting.player else self._greeting.prompt()

    def turn_to(self, number: int | None) -> Step:
        """To that lesson, counted from one, or else to the map of them all."""
        chosen = dict(enumerate(self._lessons, start=1)).get(number or 0)
        if self._greeting.player is None:
            self._first, self._opens_at_the_map = chosen, True
            return self._greeting.prompt()
        self._mode, self._silences = Mode.PLAYING, 0
        self._pacer.drop_the_rest()
        return self._step(self._begin(chosen) if chosen else self._offer(self.sitting.lesson if self.sitting else None))

    def see(self, sightings: Sequence[Sighting]) -> Step:
        if not (self.sitting and len(sightings) == 1 and sightings[0].rank in self.rules.deck):
            return self._step(Reply((line("lesson_show_closer"),) * self.wants_a_card))
        self._silences = 0
        return self._step(self.sitting.see(sightings[0].rank))

    def hear(self, utterance: Utterance) -> Step:
        if self._greeting.player is None:
            return self._greeting.hear(utterance) or self._welcome()
        if self.is_done or not utterance.text:
            return self._step(Reply(()))
        names = {reading.first.kind: reading.first for reading in utterance.readings[::-1] if reading.is_sure}
        said = next((reading.first for reading in utterance.readings[:1]), Scrap.CHATTER)
        said = Control.CARRY_ON if Control.CARRY_ON in names else said
        # A child needn't confirm that they have had enough.
        if names.keys() & _GOODBYES:
            return self._goodbye(said)
        command = Control.CARRY_ON if Ready in names else next((each for each in Control if each in names), None)
        try:
            change = interruption(self._mode, Reading((command or Scrap.CHATTER,)))
        except DoesNotFit:
            return self._step(Reply(self._while_paused(said)))
        was_resting, self._silences = self._silences >= SILENCES_BEFORE_A_REST, 0
        if change:
            self._mode, said = change.mode, Control.CARRY_ON if change.mode is Mode.PLAYING else said
        if self._mode is Mode.PAUSED:
            self._silences = SILENCES_BEFORE_A_REST
            return self._step(Reply((line("resting"),), understood=(said,)))
        if Skip in names and self.sitting:
            is_the_lesson = names[Skip].parts.get("topic") == "lesson"
            reply = self._begin(self._after(self.sitting.lesson)) if is_the_lesson else self.sitting.pass_over()
            return self._step(replace(reply, understood=(names[Skip],)))
        if answer := self._answer(said):
            return self._step(Reply(answer, understood=(said,)))
        if self.sitting and (said.is_a(Help, Query.HINT) or (said is Control.CARRY_ON and not was_resting)):
            self._questions += 1
            lines = (self._prompt(),) if said is Control.CARRY_ON else self.sitting.help(self._questions - 1)
            return self._step(Reply(lines, understood=(said,)))
        self._questions = 0
        if was_resting and (said is Control.CARRY_ON or not utterance.readings):
            return self._step(Reply((line("carrying_on"), self._prompt()), understood=(Control.CARRY_ON,)))
        if self.sitting is None:
            return self._answer_the_offer(said)
        if said is Control.NEVER_MIND:
            return self._step(replace(self.sitting.missed(), understood=(said,)))
        return self._step(self.sitting.hear(utterance))

    def silence(self) -> Step:
        if self._greeting.player is None:
            return self._greeting.silence() or self._welcome()
        if self._pacer.has_more:
            return self._pacer.more(self._bare_step(Reply(())))
        if self.is_done or self._silences >= SILENCES_BEFORE_A_REST:
            return self._step(Reply(()))
        self._silences += 1
        if self._silences == SILENCES_BEFORE_A_REST:
            return self._step(Reply((line("resting"),)))
        lines = self.sitting.help(self._silences - 1) if self.sitting else (self._prompt(), line("words_yes_no"))
        return self._step(Reply(lines))

    @property
    def _players(self) -> tuple[Player, Player]:
        child = self._greeting.player or Player(self._parser.pack.words.names.stand_in)
        friends = map(Player, self._parser.pack.words.names.opponents)
        return child, next(friend for friend in friends if not shared_name((child, friend)))

    @property
    def _progress(self) -> Progress:
        return self._learners.of(self._players[0])

    def _welcome(self) -> Step:
        progress = self._learners.welcome(self._players[0])
        progress.is_learning = True if progress.is_learning is None else progress.is_learning
        is_at_the_map = self._opens_at_the_map and not self._first
        reply = self._offer(None) if is_at_the_map else self._begin(self._first or self._next_to_do)
        lines = (self._greeting.hello(), *reply.lines)
        return self._step(replace(reply, lines=lines) if self._pacer.fits(lines, self.rules) else reply)

    @property
    def _next_to_do(self) -> Lesson:
        progress = self._progress
        left = next((each for each in self._lessons if progress.places.get(each.name)), None)
        return left or min(self._lessons, key=lambda each: progress.lessons.get(each.name, 0))

    def _offer(self, lesson: Lesson | None) -> Reply:
        self.sitting, self._on_offer = None, lesson or self._next_to_do
        return Reply((self._prompt(),))

    def _begin(self, lesson: Lesson) -> Reply:
        scene, camera = self._progress.places.get(lesson.name, 0), self._has_a_camera
        sitting = Sitting(lesson, scene, self._players, self.rules, self._parser, self._chance, has_a_camera=camera)
        self.sitting, self._on_offer = sitting, None
        title = line("lesson_goes_on" if sitting.is_resumed else "lesson_begins", title=lesson.title)
        return Reply((title, sitting.prompt()))

    def _after(self, lesson: Lesson) -> Lesson:
        return self._lessons[(self._lessons.index(lesson) + 1) % len(self._lessons)]

    def _prompt(self) -> Line:
        if self.sitting:
            return self.sitting.prompt()
        return line("lesson_next", title=self._on_offer.title if self._on_offer else "")

    def _answer(self, said: Meaning) -> tuple[Line, ...]:
        """A question costs no try. The task comes again after it if there is time, and otherwise as the next nudge."""
        if said.is_a(Control.REPEAT, Control.UNDO):
            return (self._prompt(),)
        if isinstance(said, Explain) and said.topic == "why_turn":
            lines: tuple[Line, ...] = (line("lesson_why_turn"),)
        elif guidance.is_about_the_rules(said):
            lines = tuple(guidance.explain(said, self.rules))
        elif said.has(Trait.QUERY) and not said.is_a(Help, Query.HINT):
            lines = (line("lesson_no_game"),)
        else:
            return ()
        self._questions += 1
        is_stuck = self._questions >= QUESTIONS_BEFORE_THE_WORDS
        back = self.sitting.help(1) if self.sitting and is_stuck else (self._prompt(),)
        if self._pacer.fits((*lines, *back), self.rules):
            return (*lines, *back)
        return (lines[0], *back) if is_stuck and self._pacer.fits((lines[0], *back), self.rules) else lines

    def _while_paused(self, said: Meaning) -> tuple[Line, ...]:
        if guidance.is_about_the_rules(said):
            return self._answer(said)[:1]
        return (line("resting"),) * (isinstance(said, Help))

    def _answer_the_offer(self, said: Meaning) -> Step:
        if self._on_offer and said.is_a(Yes, Okay, Ready, Skip, Control.PLAY_AGAIN):
            return self._step(replace(self._begin(self._on_offer), understood=(Yes(),)))
        if said.is_a(No, Control.NEVER_MIND):
            return self._goodbye(No())
        return self._step(Reply((self._prompt(), line("words_yes_no"))))

    def _goodbye(self, said: Meaning) -> Step:
        self._mode = Mode.STOPPED
        self._pacer.drop_the_rest()
        return self._step(Reply((line("lesson_goodbye", player=self._players[0].name),), understood=(said,)))

    def _step(self, reply: Reply) -> Step:
        if (sitting := self.sitting) and sitting.is_over:
            reply = self._finished(sitting, reply)
        elif sitting and sitting.scene_earned:
            self._progress.places[sitting.lesson.name] = sitting.scene_earned
        return self._pacer.paced(self._bare_step(reply))

    def _finished(self, sitting: Sitting, reply: Reply) -> Reply:
        lesson, progress, self.sitting = sitting.lesson, self._progress, None
        if sitting.was_done_well:
            progress.places.pop(lesson.name, None)
            progress.lessons[lesson.name] = progress.lessons.get(lesson.name, 0) + 1
        result = line("lesson_done" if sitting.was_done_well else "lesson_again_later", title=lesson.title)
        sound: Sound | None = "win" if sitting.was_done_well else None
        to_do = [each for each in self._lessons if each is not lesson and not progress.lessons.get(each.name)]
        if (
            not to_do
            and progress.lessons.get(lesson.name)
            and (progress.lessons[lesson.name] == 1 or lesson is self._lessons[-1])
        ):
            self._mode, self._on_offer = Mode.FINISHED, None
            return replace(reply, lines=(*reply.lines, line("lessons_all_done")), sound=sound)
        self._on_offer = self._after(lesson) if self._after(lesson) in to_do or not to_do else to_do[0]
        return replace(reply, lines=(*reply.lines, result, self._prompt()), sound=sound)

    def _bare_step(self, reply: Reply) -> Step:
        sitting, is_idle = self.sitting, self.is_done or self._silences >= SILENCES_BEFORE_A_REST
        expects = "nothing" if is_idle else _EXPECTS.get(sitting.task.listen, "yes_no") if sitting else "yes_no"
        patience = None if is_idle else CAMERA_PATIENCE_SECONDS if self.wants_a_card else PATIENCE_SECONDS
        step = Step(self.rules, (self._players[0].name,), expects, None, reply.understood, (), reply.lines, reply.sound)
        step = replace(step, patience_seconds=patience, verdict=reply.verdict)
        step = replace(step, characters=((self._players[1].name, FRIEND),))
        if sitting:
            return replace(
                step, cards=sitting.cards, lesson=sitting.place, scene=sitting.scenery, offers=sitting.offers
            )
        labels = Labels(self._parser.pack, self.rules)
        page = Page("map", labels.title("map", player=self._players[0].name))
        return replace(step, page=page, offers=tuple(map(self._on_the_map, self._lessons)))

    def _on_the_map(self, lesson: Lesson) -> Choice:
        is_next = lesson is self._on_offer and not self.is_done
        return Choice(
            lesson.title.capitalize(),
            GoTo(self._lessons.index(lesson) + 1, "lessons"),
            icon=lesson.picture,
            is_lit=is_next,
            is_on=bool(self._progress.lessons.get(lesson.name)),
        )
