"""The whole evening: sitting down, a game, and round again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from assistant.game.rules import Rules
from assistant.game.sightings import Sighting
from assistant.language.intents import Context, Intent, Listening, Utterance
from assistant.language.phrasebook import line
from assistant.referee import interruptions
from assistant.referee.draft import DoesNotFit
from assistant.referee.endings import ABOUT_A_BOOK, corrects_a_result
from assistant.referee.expectations import leanings
from assistant.referee.position import Mode
from assistant.referee.referee import Referee
from assistant.referee.setup.plan import Choices, EarlierGame
from assistant.referee.setup.seating import LISTENING, Table
from assistant.referee.setup.sitting_down import SittingDown
from assistant.referee.step import Step

LISTENING_IN_PLAY: dict[str, Listening] = {
    "reply": "reply",
    "count": "count",
    "rank": "rank",
    "suit": "suit",
    "player": "player",
    "yes_no": "yes_no",
}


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
    def hear(self, utterance: Utterance, question_ended_seconds: float = 0.0) -> Step: ...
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
        self._mode: Mode = "playing"

    @property
    def table(self) -> Table:
        return self._sitting_down.seating.table

    @property
    def learning(self) -> dict[str, bool]:
        """Who was said to be learning, or not, while sitting down."""
        return dict(self._sitting_down.seating.learning)

    @property
    def rules(self) -> Rules:
        return self.referee.state.rules if self.referee else self._sitting_down.rules

    @property
    def is_done(self) -> bool:
        return self.referee.mode in ("stopped", "finished") if self.referee else self._mode == "stopped"

    @property
    def context(self) -> Context:
        if self.referee:
            is_paused = self.referee.mode == "paused"
            listening = "paused" if is_paused else LISTENING_IN_PLAY.get(self.referee.expects, "move")
            return Context(self.table.players, self.rules, listening, leanings=leanings(self.referee.position))
        listening = LISTENING.get(self._sitting_down.seating.stage, "setup")
        if self._mode != "playing":
            listening = "paused" if self._mode == "paused" else "yes_no"
        return Context(self.table.players, self.rules, listening, sitting_down=True)

    def open(self) -> Step:
        return self.referee.resume() if self.referee else self._starting_if_ready(self._sitting_down.open())

    def hear(self, utterance: Utterance, question_ended_seconds: float = 0.0) -> Step:
        if step := self._correction_of_the_last_game(utterance):
            return step
        if self._takes_back_the_start(utterance):
            self.referee = None
        elif self.referee and self._changes_the_rules_in_time(self.referee, utterance):
            self._sitting_down.reopen(self.referee.state.possible_turns[0])
            self.referee = None
        if self.referee is None:
            step = self._interrupted(utterance) or self._sitting_down.hear(utterance)
            return self._starting_if_ready(step, utterance)
        step = self.referee.hear(utterance, question_ended_seconds)
        if self.referee.wants_another_game:
            self._just_ended = EarlierGame(self.referee, self.table)
            still_there, self.referee = self.referee.state.seated, None
            return replace(self._sitting_down.again(still_there), understood=step.understood)
        return step

    def see(self, sightings: Sequence[Sighting]) -> Step:
        return self.referee.see(sightings) if self.referee else self._idle()

    def silence(self) -> Step:
        if self.referee:
            return self.referee.silence()
        return self._sitting_down.silence() if self._mode == "playing" else self._idle()

    def _correction_of_the_last_game(self, utterance: Utterance) -> Step | None:
        if self.referee and self.referee.position.log.length:
            self._just_ended = None
        is_playing = (self.referee.mode if self.referee else self._mode) == "playing"
        if not (self._just_ended and is_playing and utterance.readings and corrects_a_result(utterance.readings[0])):
            return None
        has_more_to_undo = self._sitting_down.has_heard_anything or (self.referee and len(self.referee.timeline) > 1)
        if has_more_to_undo and utterance.readings[0].intents[0].name not in ABOUT_A_BOOK:
            return None
        step = self._just_ended.referee.hear(utterance)
        if not step.understood:
            return None
        self._turn_to(self._just_ended)
        return replace(step, lines=(line("back_to_last_game"), *step.lines))

    def _turn_to(self, game: EarlierGame) -> None:
        self._sitting_down.return_to(game.table)
        self.referee, self._just_ended = game.referee, None

    def _takes_back_the_start(self, utterance: Utterance) -> bool:
        is_just_dealt = self.referee is not None and len(self.referee.timeline) == 1 and self.referee.mode == "playing"
        is_undo = any(reading.sure and reading.intents == (Intent("undo"),) for reading in utterance.readings[:1])
        return is_just_dealt and is_undo and self._sitting_down.has_heard_anything

    @staticmethod
    def _changes_the_rules_in_time(referee: Referee, utterance: Utterance) -> bool:
        is_a_rule = any(each.sure and each.intents[0].name == "house_rule" for each in utterance.readings[:1])
        return is_a_rule and referee.mode == "playing" and referee.position.log.length == 0

    def _starting_if_ready(self, step: Step, utterance: Utterance | None = None) -> Step:
        seating = self._sitting_down.seating
        if seating.stage == "resuming" and (game := self._unfinished(frozenset(seating.table.names))):
            self._turn_to(game)
            return replace(game.referee.resume(), understood=step.understood)
        if seating.stage != "ready" or seating.first is None:
            return step
        self.referee = Referee.dealt(self._sitting_down.rules, seating.table.names, seating.first)
        if utterance and step.understood and step.understood[0].name == "ask":
            return self.referee.hear(utterance)
        opening = self.referee.open()
        return replace(opening, understood=step.understood, lines=step.lines + opening.lines)

    def _interrupted(self, utterance: Utterance) -> Step | None:
        said = next((reading.intents[0] for reading in utterance.readings[:1] if reading.sure), Intent(""))
        if self._mode == "paused" and (answer := interruptions.answer_while_paused(said, self.rules)):
            return replace(self._idle(), understood=(said,), lines=tuple(answer))
        try:
            changes = (interruptions.interruption(self._mode, reading) for reading in utterance.readings[:1])
            change = next(changes, None)
        except DoesNotFit:
            return self._idle()
        if change is None:
            self._mode = "playing" if utterance.readings else self._mode
            return None if self._mode == "playing" else self._idle()
        self._mode = change.mode
        prompt = [self._sitting_down.seating.prompt(self.rules)] if self._mode == "playing" else []
        lines = (line(interruptions.REPLIES.get(self._mode, "goodbye")), *prompt)
        return replace(self._idle(), understood=(change.understood,), lines=lines)

    def _idle(self) -> Step:
        step = self._sitting_down.step()
        return replace(step, expects=interruptions.EXPECTS.get(self._mode, step.expects))
