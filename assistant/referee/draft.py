"""One reading of an utterance being tried out. If it doesn't fit, the draft is thrown away and nothing has changed."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from assistant.game.events import Event
from assistant.game.log import Log
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Topic, line
from assistant.messages.meanings import Asking
from assistant.messages.steps import Flag, Sound
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.outcomes import Outcome, Remark
from assistant.referee.position import Phase, Position, Talk

if TYPE_CHECKING:
    from assistant.referee.questions.question import Question


class MissedTheAsk(DoesNotFit):
    """A clear answer, with no ask for it to answer."""


@dataclass(frozen=True)
class Circumstances:
    # A name, or the first words of an ask, said a moment ago.
    fragment: Asking | None = None
    # It began before the referee's question had ended, so it can't be an answer to that.
    early: bool = False
    # Nothing else has been heard since the last move, so the same words again are only a repeat.
    straight_after: bool = False


@dataclass
class Draft:
    start: Position
    circumstances: Circumstances = field(default_factory=Circumstances)
    log: Log = field(init=False)
    talk: Talk = field(init=False)
    outcomes: list[Outcome] = field(default_factory=list)
    understood: list[Meaning] = field(default_factory=list)
    sound: Sound | None = None
    # Moves to make next, as though they had just been said.
    queued: list[Meaning] = field(default_factory=list)
    # The table has confirmed the words, so they stand even against the bookkeeping.
    insisting: bool = False
    flags: list[Flag] = field(default_factory=list)
    # It puts the referee's own record right, so whatever doesn't add up now is nobody's slip.
    is_correction: bool = False
    is_from_the_camera: bool = False
    has_new_question: bool = False
    wants_count: bool = False
    names_the_turn: bool = False

    def __post_init__(self) -> None:
        self.log, self.talk = self.start.log, replace(self.start.talk, after_bare_no=False)

    @property
    def state(self) -> State:
        return self.log.state

    @property
    def question(self) -> "Question | None":
        return self.talk.question

    @property
    def position(self) -> Position:
        return replace(self.start, log=self.log, talk=self.talk)

    def record(self, *events: Event) -> None:
        self.log = self.log.then(*events)

    def remember(self, **changes: Any) -> None:
        self.talk = replace(self.talk, **changes)

    def note(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)

    def say(self, key: str, **about: Topic) -> None:
        self.note(Remark(line(key, **about)))

    def has(self, kind: type[Outcome]) -> bool:
        return any(isinstance(each, kind) for each in self.outcomes)

    def end_the_draw(self) -> None:
        self.remember(phase=Phase.ASKING_AND_ANSWERING)

    def put(self, question: "Question") -> None:
        self.remember(question=question)
        self.has_new_question = True

    def close_question(self) -> None:
        self.remember(question=None)
        self.has_new_question = False

    def close_case(self) -> None:
        self.remember(case=self.talk.case and self.talk.case.closed())

    def first_time(self, prompt: str) -> bool:
        if prompt in self.talk.prompted:
            return False
        self.remember(prompted=(*self.talk.prompted, prompt))
        return True
