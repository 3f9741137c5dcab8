"""Where the game and the conversation stand. These fields are saved: add to them, never change them."""

from dataclasses import dataclass, replace
from typing import Literal

from assistant.game.deduction.findings import Charge
from assistant.game.deduction.proofs import Proof
from assistant.game.events import Slip
from assistant.game.log import Log
from assistant.game.sightings import Place
from assistant.language.intents import Expects, Intent

Mode = Literal["playing", "paused", "confirming_stop", "stopped", "finished"]
Kind = Literal[
    # A missing part of the move in `about`.
    "player", "asker", "rank", "suit", "count",
    # Was `about` heard right?
    "guess",
    # Before the ask in `about` can stand: is it `player`'s turn, and was the last ask met?
    "turn", "had_any",
    # Is the book in `about` down? Has `player` any cards?
    "lay", "cards_left",
    # Was the move in `about`, which doesn't add up, heard right? Did the slip in `charge` happen?
    "heard", "slip",
    # Did the referee miss the book in `about`, or a move that has been reported?
    "missed_book", "missed",
    "last_books", "play_again",
]  # fmt: skip

_EXPECTS: dict[Kind, Expects] = {
    "player": "player",
    "asker": "player",
    "rank": "rank",
    "suit": "suit",
    "count": "count",
}


@dataclass(frozen=True)
class Question:
    kind: Kind
    about: Intent | None = None
    player: str | None = None
    # What was said meanwhile, and follows once this is settled.
    held: tuple[Intent, ...] = ()
    # The question that a doubtful answer was meant for.
    earlier: "Question | None" = None
    charge: Charge | None = None

    @property
    def expects(self) -> Expects:
        return _EXPECTS.get(self.kind, "yes_no")

    @property
    def checks_an_ask(self) -> bool:
        if self.earlier and self.about and self.about.name in ("rank", "suit", "player"):
            return self.earlier.checks_an_ask
        return self.about is not None and self.about.name == "ask" and self.kind != "heard"


@dataclass(frozen=True)
class Case:
    """The latest suspected slip. It is kept once it is closed, for "Why?"."""

    slip: Slip | None
    # The length of the log just after the move that raised it.
    at: int
    # What is still to be asked: first whether `heard` was heard right, and then each charge in turn.
    charges: tuple[Charge, ...] = ()
    heard: Intent | None = None
    proof: Proof | None = None
    was_played_past: bool = False

    @property
    def is_open(self) -> bool:
        return bool(self.charges or self.heard)

    def closed(self) -> "Case":
        return replace(self, charges=(), heard=None)


@dataclass(frozen=True)
class Talk:
    question: Question | None = None
    # After "go fish" the next player isn't named until the one drawing has had time to look.
    waiting_for_draw: bool = False
    # Prompts given since the turn last passed, so that each is given once.
    prompted: tuple[str, ...] = ()
    # Books that were called but played past before their owner or rank was known.
    loose_books: tuple[Intent, ...] = ()
    # A correction may still turn out to have begun with this.
    after_bare_no: bool = False
    # Each book that the camera has seen, and where. Whose it is stays in the log, so a correction relearns the place.
    seen: tuple[tuple[str, Place | None], ...] = ()
    # Ranks whose book was seen and then taken back, and may still be lying there.
    dismissed: tuple[str, ...] = ()
    case: Case | None = None
    # Nobody counted the last handover, so a count that comes now isn't a repeat.
    count_was_assumed: bool = False


@dataclass(frozen=True)
class Position:
    log: Log
    talk: Talk = Talk()

    @property
    def expects(self) -> Expects:
        if self.talk.question:
            return self.talk.question.expects
        if self.log.state.over:
            return "nothing"
        return "reply" if self.log.state.ask else "ask"
