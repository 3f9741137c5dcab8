"""Where the game and the conversation stand. A position never changes, and holds all that the referee knows."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from assistant.game.deduction.findings import Charge
from assistant.game.deduction.proofs import Proof
from assistant.game.events import Slip
from assistant.game.log import Log
from assistant.game.sightings import Place
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line
from assistant.messages.meanings import Asking, Laying
from assistant.messages.observations import Expects
from assistant.referee.interruptions import Mode

if TYPE_CHECKING:
    from assistant.referee.questions.question import Question


class Phase(Enum):
    ASKING_AND_ANSWERING = auto()
    # After "go fish" the next player isn't named until the one drawing has had time to look.
    DRAWING = auto()


@dataclass(frozen=True)
class Case:
    """The latest suspected slip. It is kept once it is closed, for "Why?"."""

    slip: Slip | None
    # The length of the log just after the move that raised it.
    at: int
    # What is still to be asked: first whether `heard` was heard right, and then each charge in turn.
    charges: tuple[Charge, ...] = ()
    heard: Meaning | None = None
    proof: Proof | None = None
    was_played_past: bool = False

    @property
    def is_open(self) -> bool:
        return bool(self.charges or self.heard)

    def closed(self) -> "Case":
        return replace(self, charges=(), heard=None)


@dataclass(frozen=True)
class Talk:
    """What the conversation must remember. It is saved, and undone, with the log."""

    phase: Phase = Phase.ASKING_AND_ANSWERING
    question: "Question | None" = None
    # Prompts given since the turn last passed, so that each is given once.
    prompted: tuple[str, ...] = ()
    # Books that were called but played past before their owner or rank was known.
    loose_books: tuple[Laying, ...] = ()
    # A correction may still turn out to have begun with this.
    after_bare_no: bool = False
    # Each book that the camera has seen, and where. Whose it is stays in the log, so a correction relearns the place.
    seen: tuple[tuple[str, Place | None], ...] = ()
    # Ranks whose book was seen and then taken back, and may still be lying there.
    dismissed: tuple[str, ...] = ()
    case: Case | None = None
    # Nobody counted the last handover, so a count that comes now isn't a repeat.
    count_was_assumed: bool = False

    @property
    def is_drawing(self) -> bool:
        return self.phase is Phase.DRAWING


@dataclass(frozen=True)
class Attention:
    """What the referee keeps in mind only for a few seconds. None of it is saved or undone."""

    # Game talk that couldn't be made out, and long silences, each in a row.
    misses: int = 0
    silences: int = 0
    # A name, or the first words of an ask.
    fragment: Asking | None = None
    fragment_until_seconds: float = 0.0
    # Until then, the same words again are only a repeat.
    repeats_until_seconds: float = -1.0
    last_reply: tuple[Line, ...] = ()


@dataclass(frozen=True)
class Position:
    log: Log
    talk: Talk = Talk()
    mode: Mode = Mode.PLAYING
    attention: Attention = field(default=Attention(), compare=False)
    earlier: "Position | None" = field(default=None, repr=False, compare=False)

    @property
    def state(self) -> State:
        return self.log.state

    @property
    def timeline(self) -> list["Position"]:
        """Oldest first, ending with this one."""
        positions = [self]
        while (earlier := positions[-1].earlier) is not None:
            positions.append(earlier)
        return positions[::-1]

    @property
    def has_a_result(self) -> bool:
        return self.state.over and (self.talk.question is None or self.talk.question.follows_the_result)

    @property
    def is_in_play(self) -> bool:
        return self.mode is Mode.PLAYING and not self.has_a_result

    @property
    def expects(self) -> Expects:
        if self.mode.expects or self.talk.question:
            return self.mode.expects or (self.talk.question.expects if self.talk.question else "nothing")
        return "nothing" if self.state.over else "reply" if self.state.ask else "ask"

    def minding(self, **changes: Any) -> "Position":
        attention = Attention(**vars(self.attention) | changes)
        return Position(self.log, self.talk, self.mode, attention, self.earlier)

    def undone(self) -> "Position":
        return replace(self.earlier, mode=self.mode, attention=self.attention) if self.earlier else self
