"""The whole evening: sitting down, a game, and round again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from assistant.activities.setup.plan import Choices, EarlierGame
from assistant.activities.setup.seating import LISTENING, Table
from assistant.activities.setup.sitting_down import SittingDown
from assistant.game.rules import Rules
from assistant.game.sightings import Sighting
from assistant.messages.kinds import Kind, Meaning
from assistant.messages.lines import line
from assistant.messages.meanings import (
    Asking,
    BookLimit,
    BookOf,
    BooksHeld,
    Control,
    HouseRule,
    Laying,
    NoBook,
    Player,
    TimeLimit,
)
from assistant.messages.observations import Context, Listening, Observation, Seen, Silence, Utterance
from assistant.messages.steps import Manner, Step
from assistant.referee.endings import corrects_a_result
from assistant.referee.expectations import leanings
from assistant.referee.interruptions import DoesNotFit, Mode, interruption
from assistant.referee.position import Position
from assistant.referee.queries import guidance
from assistant.referee.questions.count_up import HowManyBooks
from assistant.referee.referee import Referee


def listening_in(position: Position) -> Listening:
    if position.mode is Mode.PAUSED:
        return "paused"
    if position.mode is Mode.PLAYING and isinstance(position.talk.question, HowManyBooks):
        return "books"
    match expects := position.expects:
        case "ask" | "setup" | "nothing":
            return "move"
        case _:
            return expects


def _with_helpers(players: tuple[Player, ...], position: Position) -> tuple[Player, ...]:
    """A helper who isn't playing is one more name for the child."""
    names = {player.name for player in players}

    def helped(player: Player) -> Player:
        helpers = (helper for helper, child in position.talk.helpers if child == player.name and helper not in names)
        return Player(player.name, (*player.nicknames, *helpers))

    return tuple(map(helped, players)) if position.talk.helpers else players


class Hosting(Protocol):
    """Whatever leads the talk: a real game, a coached one, a practice game or a lesson."""

    @property
    def referee(self) -> Referee | None: ...
    @property
    def table(self) -> Table: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def is_done(self) -> bool: ...
    @property
    def context(self) -> Context: ...
    def open(self) -> Step: ...
    def hear(self, utterance: Utterance) -> Step: ...
    def see(self, sightings: Sequence[Sighting]) -> Step: ...
    def silence(self) -> Step: ...


class Host:
    def __init__(self, choices: Choices, referee: Referee | None = None) -> None:
        """With a `referee`, the evening opens in the middle of that game."""
        self._sitting_down = SittingDown(choices)
        self.referee, self._unfinished = referee, choices.unfinished
        # It can be put right until the next game has a move.
        self._just_ended = choices.just_ended
        # Pausing and stopping while sitting down; in a game they are the referee's, and are saved with it.
        self._mode: Mode = Mode.PLAYING
        # Ways to end the game that were chosen before it was dealt.
        self._limits: dict[Kind, Meaning] = {}
        self.manner = Manner()

    @property
    def table(self) -> Table:
        """With anyone who has joined since the deal."""
        table = self._sitting_down.seating.table
        if self.referee is None or (names := self.referee.state.players) == table.names:
            return table
        known = {player.name: player for player in table.players}
        return replace(table, players=tuple(known.get(name) or Player(name) for name in names))

    @property
    def learning(self) -> dict[str, bool]:
        """Who was said to be learning, or not, while sitting down."""
        return dict(self._sitting_down.seating.learning)

    @property
    def rules(self) -> Rules:
        return self.referee.state.rules if self.referee else self._sitting_down.rules

    @property
    def is_done(self) -> bool:
        return self.referee.mode.has_ended if self.referee else self._mode is Mode.STOPPED

    @property
    def context(self) -> Context:
        if self.referee:
            position = self.referee.position
            return Context(
                _with_helpers(self.table.players, position),
                self.rules,
                listening_in(position),
                leanings=leanings(position),
            )
        listening = LISTENING.get(self._sitting_down.seating.stage, "setup")
        if self._mode is not Mode.PLAYING:
            listening = "paused" if self._mode is Mode.PAUSED else "yes_no"
        return Context(self.table.players, self.rules, listening, sitting_down=True)

    def open(self) -> Step:
        return self.referee.resume() if self.referee else self._starting_if_ready(self._sitting_down.open())

    def hear(self, utterance: Utterance) -> Step:
        if step := self._correction_of_the_last_game(utterance):
            return step
        if self._takes_back_the_start(utterance):
            self.referee = None
        elif self.referee and self._changes_the_rules_in_time(self.referee, utterance):
            self._sitting_down.reopen(self.referee.state.possible_turns[0])
            self.referee = None
        if self.referee is None:
            step = self._interrupted(utterance) or self._limited(utterance.meant) or self._sitting_down.hear(utterance)
            return self._starting_if_ready(step, utterance)
        step = self._observe(self.referee, utterance)
        if self.referee.mode is Mode.GOING_AGAIN:
            self._just_ended = EarlierGame(self.referee, self.table)
            self._sitting_down.return_to(self.table)
            still_there, self.referee = self.referee.state.seated, None
            return replace(self._sitting_down.again(still_there), understood=step.understood)
        return step

    def see(self, sightings: Sequence[Sighting]) -> Step:
        return self._observe(self.referee, Seen(tuple(sightings))) if self.referee else self._idle()

    def silence(self) -> Step:
        if self.referee:
            return self._observe(self.referee, Silence())
        return self._sitting_down.silence() if self._mode is Mode.PLAYING else self._idle()

    def manner_for(self, referee: Referee) -> Manner:
        return self.manner

    def _observe(self, referee: Referee, observation: Observation) -> Step:
        return referee.observe(observation, self.manner_for(referee))

    def _limited(self, said: Meaning) -> Step | None:
        if not (said.is_a(BookLimit, TimeLimit) and said.count):
            return None
        self._limits[said.kind] = said
        lines = line(said.intent, count=said.count), self._sitting_down.seating.prompt(self.rules)
        return replace(self._idle(), understood=(said,), lines=lines)

    def _correction_of_the_last_game(self, utterance: Utterance) -> Step | None:
        if self.referee and self.referee.position.log.length:
            self._just_ended = None
        mode = self.referee.mode if self.referee else self._mode
        # "That's the end of the game" is taken for "stop" once the next is being set up, and its count follows.
        is_playing = mode is Mode.PLAYING or (mode is Mode.CONFIRMING_STOP and isinstance(utterance.meant, BooksHeld))
        if not (self._just_ended and is_playing and utterance.readings and corrects_a_result(utterance.readings[0])):
            return None
        has_more_to_undo = self._sitting_down.has_heard_anything or (self.referee and self.referee.position.earlier)
        if has_more_to_undo and not utterance.meant.is_a(BookOf, NoBook, Laying, BooksHeld):
            return None
        step = self._observe(self._just_ended.referee, utterance)
        if not step.understood:
            return None
        self._mode = Mode.PLAYING
        self._turn_to(self._just_ended)
        return replace(step, lines=(line("back_to_last_game"), *step.lines))

    def _turn_to(self, game: EarlierGame) -> None:
        self._sitting_down.return_to(game.table)
        self.referee, self._just_ended = game.referee, None

    def _takes_back_the_start(self, utterance: Utterance) -> bool:
        is_just_dealt = (
            self.referee is not None and not self.referee.position.earlier and self.referee.mode is Mode.PLAYING
        )
        is_undo = any(reading.is_sure and reading.meanings == (Control.UNDO,) for reading in utterance.readings[:1])
        return is_just_dealt and is_undo and self._sitting_down.has_heard_anything

    @staticmethod
    def _changes_the_rules_in_time(referee: Referee, utterance: Utterance) -> bool:
        is_a_rule = isinstance(utterance.meant, HouseRule)
        return is_a_rule and referee.mode is Mode.PLAYING and referee.position.log.length == 0

    def _starting_if_ready(self, step: Step, utterance: Utterance | None = None) -> Step:
        seating = self._sitting_down.seating
        if seating.stage == "resuming" and (game := self._unfinished(frozenset(seating.table.names))):
            self._turn_to(game)
            return replace(game.referee.resume(), understood=step.understood)
        if seating.stage != "ready" or seating.first is None:
            return step
        self.referee = Referee.dealt(self._sitting_down.rules, seating.table.names, seating.first)
        while self._limits:
            self._observe(self.referee, Utterance.of(self._limits.popitem()[1]))
        if utterance and step.understood and isinstance(step.understood[0], Asking):
            return self._observe(self.referee, utterance)
        opening = self.referee.open()
        return replace(opening, understood=step.understood, lines=step.lines + opening.lines)

    def _interrupted(self, utterance: Utterance) -> Step | None:
        if self._mode is Mode.PAUSED and (answer := guidance.while_paused(utterance.meant, self.rules)):
            return replace(self._idle(), understood=(utterance.meant,), lines=tuple(answer))
        try:
            change = interruption(self._mode, utterance.readings[0]) if utterance.readings else None
        except DoesNotFit:
            return self._idle()
        if change is None:
            self._mode = Mode.PLAYING if utterance.readings else self._mode
            return None if self._mode is Mode.PLAYING else self._idle()
        self._mode = change.mode
        prompt = [self._sitting_down.seating.prompt(self.rules)] if self._mode is Mode.PLAYING else []
        return replace(self._idle(), understood=(change.understood,), lines=(self._mode.announcement, *prompt))

    def _idle(self) -> Step:
        step = self._sitting_down.step()
        return replace(step, expects=self._mode.expects or step.expects)
