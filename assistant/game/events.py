"""What can happen at the table. The `kind` names and the fields are the saved format: add to them, never change."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Ask:
    """`target` or `rank` is None when play moved on before anyone said it."""

    asker: str
    target: str | None
    rank: str | None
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
    """A `late` book was laid some time ago, so no draw has just completed it."""

    player: str
    rank: str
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


Event = Ask | Give | GoFish | Lucky | Book | TurnIs | HandIs | StockIs
