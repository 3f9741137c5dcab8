"""An evening of practice: who is playing, against whom, one game after another, and help when they are stuck."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from assistant.activities.setup.seating import Table
from assistant.activities.table_game import listening_in
from assistant.activities.teaching.attempts import Attempt
from assistant.activities.teaching.greeting import Greeting
from assistant.activities.teaching.pacing import GAP_SECONDS, Pacer
from assistant.activities.teaching.practice import narration, prompts
from assistant.activities.teaching.practice.cards import shuffled
from assistant.activities.teaching.practice.game import Narration, PracticeGame
from assistant.activities.teaching.practice.opponents import LEVELS
from assistant.activities.teaching.practice.pointer import Pointer
from assistant.activities.teaching.praise import praise
from assistant.activities.teaching.progress import Learners, Level, Progress, SavedPractice
from assistant.game.events import Ask
from assistant.game.rules import Rules
from assistant.game.sightings import Sighting
from assistant.language.names import shared_name
from assistant.language.pack import LanguagePack
from assistant.messages.characters import PITCHES
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.lines import Line, line
from assistant.messages.meanings import (
    Asking,
    Control,
    Correction,
    Giving,
    Help,
    MyHand,
    No,
    Okay,
    Opponents,
    Player,
    Preset,
    Query,
    Refusing,
    Score,
    Skip,
    WhoAsked,
    Yes,
)
from assistant.messages.observations import Context, Listening, Reading, Utterance
from assistant.messages.steps import Step
from assistant.referee.expectations import leanings
from assistant.referee.interruptions import Mode
from assistant.referee.queries import answering, guidance
from assistant.referee.queries.catching_up import who_asked
from assistant.referee.referee import Referee

MAX_OPPONENTS = 4


@dataclass(frozen=True)
class Wishes:
    """An unfinished game is offered only if it fits the last three."""

    presets: Mapping[str, Rules]
    player: Player | None = None
    teach: bool = False
    rules: Rules | None = None
    opponents: int | None = None
    level: Level | None = None
    # Those of a learnt deck.
    pictures: tuple[str, ...] = ()

    @property
    def options(self) -> str:
        return (
            f"{self.opponents} {self.level} {self.rules and self.rules.model_dump_json(exclude_defaults=True)}"
            + "".join(f" {each}" for each in self.pictures)
        )


class Practice:
    def __init__(self, wishes: Wishes, learners: Learners, pack: LanguagePack, seed: int) -> None:
        self._wishes, self._learners, self._pack, self._pacer = wishes, learners, pack, Pacer(pack)
        self._chance = random.Random(seed)
        self._greeting = Greeting(learners, self._next_rules, pack, wishes.player)
        self._game: PracticeGame | None = None
        # The game is only being offered, as it was left unfinished.
        self._is_on_offer = self._has_had_an_example = self._has_ended = False
        self._attempt, self._prompted_at = Attempt(), -1
        self._pointer = Pointer()
        self._options, self._not_offered = wishes.options, list[SavedPractice]()

    @property
    def is_done(self) -> bool:
        return self._has_ended or self._greeting.has_left

    @property
    def can_redo(self) -> bool:
        return self._game is not None and self._game.can_redo

    @property
    def is_teaching(self) -> bool:
        return self._wishes.teach or bool(self._progress.is_learning)

    @property
    def referee(self) -> Referee | None:
        return self._game.referee if self._game and not self._is_on_offer else None

    @property
    def rules(self) -> Rules:
        return self._game.state.rules if self._game else self._next_rules

    @property
    def table(self) -> Table:
        return Table((self._player, *map(Player, self._game.state.players[1:])) if self._game else ())

    @property
    def context(self) -> Context:
        if self._game is None:
            return self._greeting.context
        position = self._game.referee.position
        is_offering = self._is_on_offer and position.mode is not Mode.PAUSED
        listening: Listening = "yes_no" if is_offering else listening_in(position)
        return Context(self.table.players, self.rules, listening, leanings=leanings(position))

    def open(self) -> Step:
        return self._welcome() if self._greeting.player else self._greeting.prompt()

    def see(self, sightings: Sequence[Sighting]) -> Step:
        return self._step(Narration())

    def hear(self, utterance: Utterance) -> Step:
        if (game := self._game) is None:
            return self._greeting.hear(utterance) or self._welcome()
        if self.is_done:
            return self._step(Narration())
        said = utterance.meant
        if isinstance(said, Skip) and (self._pacer.has_more or self._computers_move_next):
            return replace(self.silence(), understood=(said,))
        # Whoever is quicker than the voice shouldn't have to ask twice.
        due = self._whatever_is_due(game) if isinstance(said, Asking) else []
        step = self._hear_in_a_game(game, utterance, said)
        return replace(step, lines=(*due, *step.lines))

    def _whatever_is_due(self, game: PracticeGame) -> list[Line]:
        lines: list[Line] = []
        while self._computers_move_next and game.state.turn == game.me and not game.state.ask:
            lines += game.go_on().lines
        return lines

    def _hear_in_a_game(self, game: PracticeGame, utterance: Utterance, said: Meaning) -> Step:
        if self._is_on_offer and said.is_a(No, Control.NEVER_MIND):
            return self._deal([], said)
        if self._is_on_offer and (said.is_a(Yes, Okay, Control.CARRY_ON, Asking) or not utterance.readings):
            return self._take_up(game, said) if utterance.text else self._step(Narration())
        if game.referee.mode is Mode.PLAYING and (step := self._change_of_wishes(game, said)):
            return step
        if self._is_on_offer and isinstance(said, MyHand):
            return self._step(
                Narration([*narration.hand_lines(game.hand, game.state), line("practice_unfinished")], (said,))
            )
        if game.referee.mode is not Mode.PLAYING or game.is_over or self._is_on_offer:
            return self._refereed(game, utterance, said)
        if (told := self._about_the_game(game, said)) is not None:
            return self._step(told, overtakes=bool(told.sound))
        if said.has(Trait.QUERY) or said.is_a(Control.PAUSE, Control.STOP, Control.GOODBYE):
            return self._refereed(game, utterance, said)
        told = game.hear(utterance) or self._out_of_place(game, utterance, said)
        return self._step(self._judged(game, told))

    def silence(self) -> Step:
        if (game := self._game) is None:
            return self._greeting.silence() or self._welcome()
        if self._pacer.has_more:
            return self._going_on(self._pacer.more(self._bare_step(Narration())))
        if self._is_on_offer:
            return self._take_up(game, None)
        if self._computers_move_next:
            return self._step(self._judged(game, game.go_on()))
        if game.is_over or game.referee.mode is not Mode.PLAYING:
            return self._step(Narration())
        if (rung := self._attempt.silence()) == "words":
            self._pointer.point(game)
        return self._step(Narration(prompts.after_a_silence(game, rung)))

    @property
    def _player(self) -> Player:
        return self._greeting.player or Player(self._pack.words.names.stand_in)

    @property
    def _progress(self) -> Progress:
        return self._learners.of(self._player)

    @property
    def _next_rules(self) -> Rules:
        wishes = self._wishes
        rules = wishes.rules or wishes.presets["classic"]
        rules = rules.with_pictures(wishes.pictures, 1 + (wishes.opponents or 1)) if wishes.pictures else rules
        return rules.model_copy(update={"irregularities": "reminders"})

    @property
    def _computers_move_next(self) -> bool:
        game = self._game
        if game is None or self._is_on_offer or self.is_done or game.referee.mode is not Mode.PLAYING:
            return False
        return not (game.is_over or game.awaits_an_answer or game.awaits_an_ask)

    def _welcome(self) -> Step:
        unfinished = self._learners.welcome(self._player).unfinished
        saved = next((each for each in unfinished if each.options == self._options or self._is_as_wished(each)), None)
        self._not_offered = [each for each in unfinished if each is not saved]
        if saved:
            self._game, self._is_on_offer = PracticeGame(saved, saved.players[0]), True
            self._greeting.player = replace(self._player, name=saved.players[0])
            return self._step(Narration([self._greeting.hello(), line("practice_unfinished")]))
        return self._deal([self._greeting.hello()], None)

    def _is_as_wished(self, saved: SavedPractice) -> bool:
        wishes = self._wishes
        has_the_rules = not (wishes.rules or wishes.pictures) or self._next_rules == saved.rules
        return (
            has_the_rules and wishes.opponents in (None, len(saved.players) - 1) and wishes.level in (None, saved.level)
        )

    def _take_up(self, game: PracticeGame, said: Meaning | None) -> Step:
        self._is_on_offer, opponents = False, game.state.players[1:]
        self._wishes = replace(self._wishes, rules=game.state.rules, opponents=len(opponents), level=game.level)
        lines = [line("practice_opens", players=opponents), *answering.answer(game.referee.position, Score())]
        lines += [*narration.hand_lines(game.hand, game.state), *prompts.standing(game)] if game.state.ask else []
        return self._step(self._judged(game, Narration(lines, (Yes(),) if said else ())))

    def _deal(self, lines: list[Line], said: Meaning | None) -> Step:
        rules, me = self._next_rules, self._player
        free = [name for name in self._pack.words.names.opponents if not shared_name((me, Player(name)))]
        players = (me.name, *free[: self._wishes.opponents or 1])
        level = self._wishes.level or ("forgetful" if self.is_teaching else "fair")
        deck = [(card.rank, card.suit) for card in shuffled(rules, self._chance)]
        dealt = SavedPractice(
            rules=rules, players=players, first=me.name, level=level, deck=deck, events=[], options=self._options
        )
        self._game = game = PracticeGame(dealt, me.name)
        self._is_on_offer, self._attempt, self._prompted_at = False, Attempt(), -1
        self._pacer.drop_the_rest()
        told = game.go_on()
        opening = [*lines, line("practice_opens", players=players[1:]), *told.lines]
        return self._step(self._judged(game, replace(told, lines=opening, understood=(said,) if said else ())))

    def _change_of_wishes(self, game: PracticeGame, said: Meaning) -> Step | None:
        if said.is_a(Control.HARDER, Control.EASIER):
            at = LEVELS.index(game.level) + (1 if said is Control.HARDER else -1)
            game.level = LEVELS[min(max(at, 0), len(LEVELS) - 1)]
            self._wishes = replace(self._wishes, level=game.level)
            return self._step(Narration([line(f"practice_level_{game.level}")], (said,)), overtakes=False)
        if isinstance(said, Opponents) and said.count:
            wishes = replace(self._wishes, opponents=min(said.count, MAX_OPPONENTS))
        elif isinstance(said, Preset) and said.text in self._wishes.presets and not game.awaits_an_answer:
            wishes = replace(self._wishes, rules=self._wishes.presets[str(said.text)])
        else:
            return None
        if not (wishes.rules or self.rules).can_deal_to(1 + (wishes.opponents or 1)):
            return self._step(Narration([line("practice_too_many")], (said,)))
        self._wishes = wishes
        if game.has_begun and not (game.is_over or self._is_on_offer):
            return self._step(Narration([line("practice_too_late")], (said,)), overtakes=False)
        return self._deal([line("rules_are", preset=said.text)] if isinstance(said, Preset) else [], said)

    def _refereed(self, game: PracticeGame, utterance: Utterance, said: Meaning) -> Step:
        """Questions, pausing, stopping and "Play again?", which are as they are in a real game."""
        was, referee = game.referee.mode, game.referee
        if (
            game.is_over
            and said.is_a(Control.UNDO, Control.REDO, Correction)
            and (told := self._about_the_game(game, said))
        ):
            return self._step(told)
        readings = (Reading((Control.STOP,)),) if said is Control.GOODBYE else utterance.readings
        allowed = (
            Control.PAUSE,
            Control.STOP,
            Control.CARRY_ON,
            Control.NEVER_MIND,
            Control.PLAY_AGAIN,
            Control.REPEAT,
            Yes,
            Okay,
            No,
        )
        readings = tuple(
            replace(each, meanings=(each.first,))
            for each in readings
            if each.first.has(Trait.QUERY) or each.first.is_a(*allowed)
        )
        if was is Mode.CONFIRMING_STOP and utterance.readings and not readings:
            referee.mode = Mode.PLAYING
            return self.hear(utterance)
        step = referee.observe(replace(utterance, readings=readings, garbled=False, speaker=game.me), game.manner)
        if referee.mode is Mode.GOING_AGAIN:
            return self._deal([], Yes())
        self._has_ended, lines = referee.mode.has_ended, list(step.lines)
        if was is not Mode.PLAYING and referee.mode is Mode.PLAYING:
            lines, self._attempt.silences = [line("carrying_on"), *prompts.standing(game)], 0
        if self._is_on_offer and referee.mode is Mode.PLAYING:
            lines.append(line("practice_unfinished"))
        if referee.mode is not Mode.PLAYING:
            self._pacer.drop_the_rest()
        return self._step(Narration(lines, step.understood), overtakes=False)

    def _about_the_game(self, game: PracticeGame, said: Meaning) -> Narration | None:
        is_their_go = game.awaits_an_ask or game.awaits_an_answer
        match said:
            case MyHand():
                asked = [narration.holding(game.hand, Ask(game.me, None, said.rank))] if said.rank else []
                lines = asked or narration.hand_lines(game.hand, game.state)
            case Control.REPEAT:
                lines = list(self._pacer.last_said)
            case Control.CARRY_ON:
                lines, self._attempt.silences = [line("carrying_on"), *prompts.nudge(game)] * is_their_go, 0
            case Help() | Control.NEVER_MIND if (
                not guidance.is_about_the_rules(said) and is_their_go and not game.question()
            ):
                self._attempt.struggle()
                self._pointer.point(game)
                lines = prompts.words_to_say(game)
            case Query.HINT if self.is_teaching and is_their_go:
                lines = self._pointer.hint(game)
            case Control.REDO:
                self._attempt, self._prompted_at = Attempt(), -1
                self._pacer.drop_the_rest()
                return self._judged(game, game.put_back())
            case WhoAsked() if self.is_teaching:
                lines = [who_asked(game.log, said.rank)]
            case Control.UNDO | Control.WRONG if said is Control.UNDO or not game.question():
                lines, self._prompted_at = [line("undone" if game.take_back() else "nothing_to_undo")], -1
                self._attempt = Attempt()
                self._pacer.drop_the_rest()
                return self._judged(game, Narration(lines, (Control.UNDO,)))
            case Correction() | Asking() if (
                isinstance(said, Correction) or said.lead == "correction"
            ) and not game.question():
                if (told := game.correct(said)) is None:
                    return None
                self._attempt, self._prompted_at = Attempt(), -1
                self._pacer.drop_the_rest()
                return self._judged(game, told)
            case _:
                return None
        return Narration(lines, (said,))

    def _out_of_place(self, game: PracticeGame, utterance: Utterance, said: Meaning) -> Narration:
        if said.has(Trait.BOOKKEEPING):
            return Narration([line("practice_i_do_that"), *prompts.standing(game)])
        if (ask := game.state.ask) and game.awaits_an_answer and isinstance(said, Asking):
            return Narration([line("practice_answer_first", asker=ask.asker), *prompts.standing(game)])
        if game.awaits_an_ask and said.is_a(Refusing, Giving):
            return Narration(prompts.standing(game))
        return Narration([line("not_heard")] if utterance.garbled and not self._computers_move_next else [])

    def _judged(self, game: PracticeGame, told: Narration) -> Narration:
        """Notes how the player did, and adds whatever they need to hear next."""
        lines = list(told.lines)
        if told.verdict == "wrong":
            self._attempt.struggle()
            self._pointer.point(game)
        if told.lines:
            self._attempt.silences = 0
        if game.log.length != self._prompted_at:
            self._attempt.finish()
            self._attempt, self._prompted_at = Attempt(), game.log.length
            if game.is_over:
                lines[-1:-1] = [praise(game.log, game.me, self._progress.games)] * self.is_teaching
                self._progress.games += 1
            elif game.awaits_an_answer or game.awaits_an_ask:
                skill = "answer" if game.awaits_an_answer else "ask"
                self._attempt = Attempt(self._progress if self.is_teaching else None, skill)  # type: ignore[arg-type]
                lines += prompts.their_go(game, self._attempt.level, with_an_example=not self._has_had_an_example)
                is_told_what_to_say = not self._attempt.level or (game.awaits_an_ask and not self._has_had_an_example)
                if is_told_what_to_say:
                    self._pointer.point(game)
                self._has_had_an_example |= game.awaits_an_ask
        return replace(told, lines=lines)

    def _step(self, told: Narration, *, overtakes: bool = True) -> Step:
        # A game that was turned down is kept until the player has begun another, and any other for good.
        if (game := self._game) and not self._is_on_offer and (game.has_begun or game.is_over):
            self._progress.keep_unfinished(self._not_offered if game.is_over else [game.saved(), *self._not_offered])
        return self._going_on(self._pacer.paced(self._bare_step(told), overtakes=overtakes))

    def _going_on(self, step: Step) -> Step:
        return replace(step, continues=True, patience_seconds=GAP_SECONDS) if self._computers_move_next else step

    def _bare_step(self, told: Narration) -> Step:
        if (game := self._game) is None:
            return Step(self.rules, (), "setup")
        step = replace(game.referee.saying(), lines=tuple(told.lines), understood=told.understood, sound=told.sound)
        is_idle = game.is_over or game.referee.mode is not Mode.PLAYING
        state = game.state
        return replace(
            step,
            expects="yes_no" if self._is_on_offer else step.expects,
            patience_seconds=None if is_idle else self._attempt.patience_seconds,
            cards=game.faces,
            shown=game.shown,
            awaits_an_ask=game.awaits_an_ask,
            hint=self._pointer.move_in(game),
            verdict=told.verdict,
            characters=tuple(zip(state.players[1:], PITCHES, strict=False)),
            # The last books have yet to go down.
            is_score_in_doubt=state.over and not game.is_over,
        )
