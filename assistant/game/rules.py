"""The options that make one family's Go Fish differ from another's."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from assistant.errors import GofishError

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
CARDS_IN_A_RANK = 4
MIN_PLAYERS = 2
MAX_PLAYERS = 5

Word = Annotated[str, Field(pattern=r"^\w[\w '-]*$", max_length=20)]


class Rules(BaseModel):
    """The defaults are the classic game, so an option that a saved game predates takes its classic value."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    stock_word: Word = "stock"
    book_word: Word = "book"
    cut: bool = False
    lucky_draw_asks_again: bool = True
    drawn_book_asks_again: bool = True
    book_size: Literal[2, 4] = 4
    irregularities: Literal["penalties", "reminders"] = "penalties"
    hand_size: Annotated[int, Field(ge=1, le=26)] | None = None
    ranks: tuple[str, ...] = RANKS

    @field_validator("ranks", mode="before")
    @classmethod
    def _known_ranks_in_order(cls, given: object) -> tuple[str, ...]:
        ranks = [str(rank).strip().upper() for rank in given] if isinstance(given, list | tuple) else []
        if len(ranks) < 2 or len(set(ranks)) < len(ranks) or not set(ranks) <= set(RANKS):
            raise ValueError('List two or more different ranks, such as ["9", "10", "J", "Q", "K", "A"]')
        return tuple(sorted(ranks, key=RANKS.index))

    @property
    def deck_size(self) -> int:
        return len(self.ranks) * CARDS_IN_A_RANK

    @property
    def books_in_a_rank(self) -> int:
        return CARDS_IN_A_RANK // self.book_size

    @property
    def every_catch_is_a_book(self) -> bool:
        return self.book_size == 2

    def cards_dealt(self, players: int) -> int:
        return self.hand_size or (7 if players <= 3 else 5)

    def can_deal_to(self, players: int) -> bool:
        return self.cards_dealt(players) * players <= self.deck_size

    def check_deal(self, players: int) -> None:
        if not self.can_deal_to(players):
            each = self.cards_dealt(players)
            raise GofishError(
                f"hand_size is {each}, so {players} players need {each * players} cards, but the deck has "
                f"{self.deck_size}. Use a hand_size of {self.deck_size // players} or less."
            )
