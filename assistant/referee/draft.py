"""One reading of an utterance being tried out. If it doesn't fit, the draft is thrown away and nothing has changed."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from assistant.game.events import Event
from assistant.game.log import Log
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Topic, line
from assistant.messages.meanings import Asking
from assistant.messages.observations import SoundsLike
from assistant.messages.steps import Flag, Manner, Sound
from assistant.referee.beliefs.account import Account
from assistant.referee.beliefs.beam import Belief
from assistant.referee.beliefs.clues import Clue, Spoken, Stated, Voice
from assistant.referee.interruptions import DoesNotFit, Mode
from assistant.referee.outcomes import Outcome, Remark
from assistant.referee.position import Phase, Position, Talk

if TYPE_CHECKING:
    from assistant.referee.questions.question import Question


class MissedTheAsk(DoesNotFit):
    """A clear answer with no ask for it to answer, where every ask must be known."""


@dataclass(frozen=True)
class Circumstances:
    manner: Manner = field(default_factory=Manner)
    # A name, or the first words of an ask, said a moment ago.
    fragment: Asking | None = None
    # It began before the referee's question had ended, so it can't be an answer to that.
    early: bool = False
    # By the clock, it came just after the last move, so the same words again are only a repeat.
    straight_after: bool = False
    # Who has said something that meant nothing, since the last move.
    unclear: tuple[str | None, ...] = ()
    sounds_like: SoundsLike = ()


# After a question that it could do without goes unanswered, it keeps quiet for this many clues, and then twice as many.
CLUES_OF_QUIET = 50
# A helper's words are their own, or with these odds the child's.
FOR_THE_CHILD = 0.5


@dataclass
class Draft:
    start: Position
    circumstances: Circumstances = field(default_factory=Circumstances)
    account: Account = field(init=False)
    talk: Talk = field(init=False)
    mode: Mode = Mode.PLAYING
    outcomes: list[Outcome] = field(default_factory=list)
    understood: list[Meaning] = field(default_factory=list)
    sound: Sound | None = None
    # Moves to make next, as though they had just been said.
    queued: list[Meaning] = field(default_factory=list)
    # The ears' odds for the moves that are being made.
    odds: float = 1.0
    # The table has confirmed the words, so they stand even against the bookkeeping.
    insisting: bool = False
    flags: list[Flag] = field(default_factory=list)
    # It puts the referee's own record right, so whatever doesn't add up now is nobody's slip.
    is_correction: bool = False
    is_from_the_camera: bool = False
    has_gone_back: bool = False
    has_new_question: bool = False
    wants_count: bool = False
    names_the_turn: bool = False

    def __post_init__(self) -> None:
        self.account, self.talk = self.start.account, replace(self.start.talk, after_bare_no=False)

    @property
    def manner(self) -> Manner:
        return self.circumstances.manner

    @property
    def belief(self) -> Belief:
        return self.account.belief

    @property
    def log(self) -> Log:
        return self.belief.log

    @property
    def state(self) -> State:
        return self.log.state

    @property
    def question(self) -> "Question | None":
        return self.talk.question

    @property
    def position(self) -> Position:
        return replace(self.start, account=self.account, talk=self.talk)

    def voice_of(self, said: Meaning) -> Voice:
        if said.speaker is None:
            return ()
        return (said.speaker, 1.0), *(
            (child, FOR_THE_CHILD) for helper, child in self.talk.helpers if helper == said.speaker
        )

    def tell(self, clue: Clue) -> bool:
        """Whether it makes any difference to the likeliest history. It is kept either way, for hindsight."""
        if isinstance(clue, Spoken):
            odds, heard = round(self.odds, 3) or 0.001, self.circumstances
            clue = replace(clue, odds=odds, after_talk=bool(heard.unclear), sounds_like=heard.sounds_like)
        self.account = self.account.then(clue)
        return not self.belief.has_ignored

    def record(self, *events: Event) -> None:
        """What the table has stated outright."""
        self.account = self.account.then(*map(Stated, events))

    def clue_of(self, entry: Log | None) -> Clue | None:
        return self.account.first(entry.clue).clue if entry and entry.clue else None

    def latest_entry(self) -> Log | None:
        """The last that the latest clue told of."""
        return next((entry for entry in self.log.backwards() if entry.clue == self.account.length), None)

    def amend(self, entry: Log, **parts: Any) -> None:
        """Changes the clue behind an entry, in whichever of these parts it has."""
        clue = self.clue_of(entry)
        assert clue is not None and entry.clue is not None
        if isinstance(clue, Stated):
            amended: Clue = Stated(_with_parts(clue.event, parts))
        else:
            amended = _with_parts(clue, {"player": parts["asker"]} | parts if "asker" in parts else parts)
        self.account = self.account.replacing(entry.clue, [amended])

    def put_in(self, entry: Log, clue: Clue) -> None:
        """Tells, after all, of a move that had gone unheard."""
        number = min(
            (each.clue for each in self.log.entries_after(entry.length) if each.clue), default=self.account.length + 1
        )
        self.account = self.account.first(number - 1).then(clue, *self.account.clues_after(number - 1))

    def take_back(self, entry: Log) -> None:
        """Just that one."""
        if entry.clue:
            self.account, self.has_gone_back = self.account.replacing(entry.clue, []), True

    def go_back_to(self, length: int) -> None:
        """Takes back all that was told after that many events."""
        numbers = [entry.clue for entry in self.log.entries_after(length) if entry.clue]
        self.account, self.has_gone_back = self.account.first(min(numbers, default=self.account.length + 1) - 1), True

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

    def wonder(self, question: "Question") -> bool:
        """Puts a question that it could do without, unless the table has lately ignored one."""
        talk = self.talk
        if self.account.length < talk.quiet_until and not self.manner.followed:
            return False
        self.remember(
            unanswered=talk.unanswered + 1,
            quiet_until=self.account.length + (CLUES_OF_QUIET << min(talk.unanswered, 8)),
        )
        self.put(question)
        return True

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


Changed = TypeVar("Changed", bound=Clue | Event)


def _with_parts(value: Changed, parts: dict[str, Any]) -> Changed:
    return type(value)(**vars(value) | {name: part for name, part in parts.items() if name in vars(value)})
