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
from assistant.referee.beliefs.account import Account
from assistant.referee.beliefs.beam import Belief
from assistant.referee.beliefs.history import is_among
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
class Told:
    """What the table has heard from the referee: whose turn it is, and the owner and rank of each book."""

    turn: str | None
    books: tuple[tuple[str, str | None], ...]

    @classmethod
    def of(cls, belief: Belief) -> "Told":
        """If all were told that should be. A silent book is only asked about."""
        state = belief.log.state
        heard = (book for book in state.books if not is_among(book, belief.unheard))
        return cls(state.turn, tuple((book.player, book.rank) for book in heard))


@dataclass(frozen=True)
class Talk:
    """What the conversation must remember. It is saved, and undone, with the account."""

    phase: Phase = Phase.ASKING_AND_ANSWERING
    question: "Question | None" = None
    # Prompts given since the turn last passed, so that each is given once.
    prompted: tuple[str, ...] = ()
    # Books that may have been laid, to be asked about in a lull.
    loose_books: tuple[Laying, ...] = ()
    # A correction may still turn out to have begun with this.
    after_bare_no: bool = False
    # Each book that the camera has seen, and where.
    seen: tuple[tuple[str, Place | None], ...] = ()
    # Ranks whose book was seen and then taken back, and may still be lying there.
    dismissed: tuple[str, ...] = ()
    case: Case | None = None
    # Nobody counted the last handover, so a count that comes now isn't a repeat.
    count_was_assumed: bool = False
    # None while it is just as the likeliest history has it.
    told: Told | None = None
    # Questions that it could do without: how many in a row got no answer, and the clue that it will next try one at.
    unanswered: int = 0
    quiet_until: int = 0
    # Silent books that it has asked about.
    wondered: tuple[tuple[str, str | None], ...] = ()
    # The books that each player has said they have, since the last move.
    counts: tuple[tuple[str, int], ...] = ()
    # Each grown-up, and the player whom they may speak for.
    helpers: tuple[tuple[str, str], ...] = ()
    # Until the last round of a timed game.
    seconds_left: float | None = None

    @property
    def is_settled(self) -> bool:
        """No question holds up the result."""
        return self.question is None or self.question.follows_the_result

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
    # Who spoke the last two utterances that meant nothing, since the last move. They may have been moves.
    unclear: tuple[str | None, ...] = ()
    # The last of them wanted a "yes" or a "no" of its own.
    was_a_request: bool = False
    # When the time left in the game was last worked out.
    timed_at_seconds: float | None = None
    # What has been undone since the last move. The last is the next to redo.
    undone: "tuple[Position, ...]" = ()


@dataclass(frozen=True)
class Position:
    account: Account
    talk: Talk = Talk()
    mode: Mode = Mode.PLAYING
    attention: Attention = field(default=Attention(), compare=False)
    earlier: "Position | None" = field(default=None, repr=False, compare=False)
    # How many positions came before it.
    depth: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "depth", self.earlier.depth + 1 if self.earlier else 0)

    @property
    def belief(self) -> Belief:
        return self.account.belief

    @property
    def log(self) -> Log:
        """The likeliest history."""
        return self.belief.log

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
        return self.talk.is_settled and self.state.over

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
        return Position(self.account, self.talk, self.mode, attention, self.earlier)

    def undone(self) -> "Position":
        return replace(self.earlier, mode=self.mode, attention=self.attention) if self.earlier else self
