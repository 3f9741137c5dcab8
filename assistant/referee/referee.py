"""Referees one game: it keeps the position, and takes the best result of each observation as a step."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.game.events import Event
from assistant.game.rules import Rules
from assistant.game.state import State
from assistant.messages.lines import Line, line
from assistant.messages.observations import Observation, SoundsLike
from assistant.messages.steps import Manner, Step
from assistant.referee import endings
from assistant.referee.beliefs.account import Account
from assistant.referee.beliefs.clues import Stated
from assistant.referee.interruptions import Mode
from assistant.referee.observing import Result, observe, remembering_its_reply
from assistant.referee.position import Position, Talk
from assistant.referee.questions.count_up import HowManyBooks
from assistant.referee.questions.missing_parts import WhichPlayer
from assistant.referee.questions.prompts import PlayAgain
from assistant.referee.replies import wording

# Time to draw a card and look at it, and time for anything else that is held up.
DRAW_SECONDS = 3.5
NUDGE_SECONDS = 8.0


class Referee:
    def __init__(self, position: Position) -> None:
        self.position = position

    @classmethod
    def dealt(cls, rules: Rules, players: tuple[str, ...], first: str) -> "Referee":
        return cls(Position(Account.dealt(State.dealt(rules, players, first))))

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def mode(self) -> Mode:
        return self.position.mode

    @mode.setter
    def mode(self, mode: Mode) -> None:
        self.position = replace(self.position, mode=mode)

    def open(self) -> Step:
        rules, first = self.state.rules, self.state.turn
        lines = [line("opening_pairs", player=first, rank=rules.deck[0])] if rules.catch_is_a_book() else []
        return self.saying([*lines, line("starts", player=first)])

    def resume(self) -> Step:
        if self.mode.has_ended:
            self.mode = Mode.PLAYING
        reminder = [] if self.mode is Mode.PLAYING else [self.mode.announcement]
        opening = line("resumed_at_the_end" if self.position.has_a_result else "resumed")
        return self.saying([opening, wording.score_line(self.state), *wording.standing(self.position), *reminder])

    def observe(self, observation: Observation, manner: Manner) -> Step:
        return self._adopt(next(observe(self.position, observation, manner)))

    def witness(self, event: Event) -> None:
        """A move that is known for certain, as it is when a computer holds the cards."""
        self.position = replace(
            self.position, account=self.position.account.then(Stated(event)), talk=Talk(), earlier=self.position
        )

    def hear_again(self, afresh: Callable[[SoundsLike], SoundsLike]) -> None:
        """With other odds for whose voice each clue was in. The next reply tells of whatever that changes."""
        self.position = replace(self.position, account=self.position.account.sounding(afresh))

    def declare_the_result(self) -> Step:
        self.position = replace(self.position, talk=Talk(question=PlayAgain()))
        return replace(self.saying([*endings.why_it_ended(self.state), *wording.standing(self.position)]), sound="win")

    def saying(self, lines: Sequence[Line] = ()) -> Step:
        """Where things stand, with nothing changed."""
        return self._adopt(remembering_its_reply(Result(self.position, lines)))

    def _adopt(self, result: Result) -> Step:
        self.position = position = result.position
        state, question = position.state, position.talk.question if position.mode is Mode.PLAYING else None
        nudge_seconds = NUDGE_SECONDS if position.attention.silences < 2 else None
        return Step(
            state.rules,
            state.players,
            position.expects,
            state,
            understood=tuple(result.understood),
            guess=(question.guess,) if question and question.guess else (),
            lines=tuple(result.reply),
            sound=result.sound,
            patience_seconds=DRAW_SECONDS if position.talk.is_drawing else nudge_seconds,
            half_heard=result.half_heard,
            flags=tuple(result.flags),
            is_score_in_doubt=isinstance(position.talk.question, HowManyBooks | WhichPlayer),
        )
