"""What can happen at the table. The `kind` names and the fields are the saved format: add to them, never change."""

from dataclasses import dataclass
from typing import Literal

Slip = Literal["misdeal", "shown_card", "out_of_turn", "unshown_book", "dishonest_ask", "withheld"]


@dataclass(frozen=True)
class Ask:
    """`target` or `rank` is None if nobody said it."""

    asker: str
    target: str | None
    rank: str | None
    # Only where the rules have players ask for one exact card.
    suit: str | None = None
    kind: Literal["ask"] = "ask"


@dataclass(frozen=True)
class Give:
    count: int | None
    kind: Literal["give"] = "give"


@dataclass(frozen=True)
class GoFish:
    kind: Literal["go_fish"] = "go_fish"


@dataclass(frozen=True)
class Lucky:
    """The card just drawn is of the rank that was asked for."""

    kind: Literal["lucky"] = "lucky"


@dataclass(frozen=True)
class Book:
    """A `late` book was laid some time ago, so no draw has just completed it. Nobody need say its rank."""

    player: str
    rank: str | None
    late: bool = False
    kind: Literal["book"] = "book"


@dataclass(frozen=True)
class TurnIs:
    player: str
    kind: Literal["turn_is"] = "turn_is"


@dataclass(frozen=True)
class HandIs:
    """The table's count of a hand. None means "some"."""

    player: str
    count: int | None
    kind: Literal["hand_is"] = "hand_is"


@dataclass(frozen=True)
class StockIs:
    """The table's count of the stock. None means "some"."""

    count: int | None
    kind: Literal["stock_is"] = "stock_is"


@dataclass(frozen=True)
class Ruling:
    """An irregularity that the table confirmed or let go. An ask that it made void is no longer in the log."""

    slip: Slip
    player: str | None
    rank: str | None
    outcome: Literal["penalty", "reminder", "waived"]
    # A dishonest ask was caught before the next ask.
    at_once: bool = False
    # How many of the player's latest books of the rank stop counting.
    forfeits: int = 0
    kind: Literal["ruling"] = "ruling"


@dataclass(frozen=True)
class Restore:
    """Cards that were kept back go to the player who had asked for them."""

    giver: str
    taker: str
    rank: str
    count: int | None
    kind: Literal["restore"] = "restore"


@dataclass(frozen=True)
class Leave:
    player: str
    kind: Literal["leave"] = "leave"


@dataclass(frozen=True)
class Join:
    """A new player is dealt in, and sits to the left of `after`, or else last. One who had left has their old seat."""

    player: str
    after: str | None = None
    kind: Literal["join"] = "join"


@dataclass(frozen=True)
class ScoreIs:
    """The table's count of the books that score for one player."""

    player: str
    count: int
    kind: Literal["score_is"] = "score_is"


@dataclass(frozen=True)
class FirstTo:
    """The game ends when anyone has this many books."""

    count: int
    kind: Literal["first_to"] = "first_to"


@dataclass(frozen=True)
class End:
    """The table's word on when the game ends. It says "later" by playing on when the game had seemed to be over."""

    when: Literal["now", "after_this_round", "later"] = "now"
    kind: Literal["end"] = "end"


Move = Ask | Give | GoFish | Lucky | Book
Event = Move | TurnIs | HandIs | StockIs | ScoreIs | Ruling | Restore | Leave | Join | FirstTo | End
