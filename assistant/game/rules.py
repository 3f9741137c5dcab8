"""The options that make one family's Go Fish differ from another's."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from assistant.errors import GofishError

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("clubs", "diamonds", "hearts", "spades")
JOKER, JOKERS = "joker", 2
CARDS_IN_A_RANK = 4
MIN_PLAYERS = 2
# Only a house rule seats the last of these.
MAX_PLAYERS = 6
MAX_PICTURES = 26
MAX_WORD_LENGTH, MAX_PICTURE_LENGTH = 20, 30
_HOW_MANY_PICTURES = f"List 2 to {MAX_PICTURES} pictures, one name for each set of cards"

Word = Annotated[str, Field(pattern=r"^\w[\w '-]*$", max_length=MAX_WORD_LENGTH)]
_RANKS_IN_FULL = {"JACK": "J", "QUEEN": "Q", "KING": "K", "ACE": "A"}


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
    turn_passes_to: Literal["left", "asked"] = "left"
    ends_on_empty_hand: bool = False
    ends_on_empty_stock: bool = False
    redraw_full_hand: bool = False
    ranks: tuple[str, ...] = RANKS
    # Each is a name, or "goose/geese" where the plural is odd.
    pictures: tuple[str, ...] = ()
    six_players: bool = False
    jokers: bool = False
    exact_cards: bool = False
    # It takes the place of `redraw_full_hand`.
    redraw_cards: Annotated[int, Field(ge=1, le=26)] | None = None
    catch_asks_again: bool = True
    first_out_wins: bool = False
    cards_in_a_rank: Literal[2, 4] = 4

    @field_validator("hand_size", "redraw_cards", mode="before")
    @classmethod
    def _not_a_truth(cls, given: object) -> object:
        if isinstance(given, bool):
            raise ValueError("It should be a number, such as 5")
        return given

    @field_validator("book_size", "cards_in_a_rank", mode="before")
    @classmethod
    def _in_quotes_or_not(cls, given: object) -> object:
        return int(given) if given in ("2", "4") else given

    @field_validator("ranks", mode="before")
    @classmethod
    def _known_ranks_in_order(cls, given: object) -> tuple[str, ...]:
        written = [str(rank).strip().upper() for rank in given] if isinstance(given, list | tuple) else []
        ranks = [_RANKS_IN_FULL.get(rank, rank) for rank in written]
        if len(ranks) < 2 or len(set(ranks)) < len(ranks) or not set(ranks) <= set(RANKS):
            raise ValueError(
                'List two or more different ranks, such as ["9", "10", "J", "Q", "K", "A"], or else set pictures'
            )
        return tuple(sorted(ranks, key=RANKS.index))

    @field_validator("pictures", mode="before")
    @classmethod
    def _names_that_can_be_said(cls, given: object) -> tuple[str, ...]:
        if len(pictures := checked_pictures(given)) == 1:
            raise ValueError(_HOW_MANY_PICTURES)
        return pictures

    @model_validator(mode="after")
    def _options_go_together(self) -> Self:
        if self.pictures and self.ranks != RANKS:
            raise ValueError("pictures and ranks can't go together. For a short picture deck, list fewer pictures")
        if self.pictures and self.exact_cards:
            raise ValueError("exact_cards and pictures can't go together, as pictures have no suits. Remove one")
        if self.ends_when_a_hand_is_empty and self.redraws_several:
            redraw = "redraw_cards" if self.redraw_cards else "redraw_full_hand"
            ending = "first_out_wins" if self.first_out_wins else "ends_on_empty_hand"
            raise ValueError(f"{redraw} and {ending} can't go together, as the game would end first. Remove one")
        if self.cards_in_a_rank < self.book_size:
            raise ValueError("With two cards in a rank, a book can only be a pair. Add book_size = 2")
        if self.cards_in_a_rank < len(SUITS) and self.exact_cards:
            raise ValueError("exact_cards needs all four suits. Remove it, or cards_in_a_rank")
        return self

    @property
    def ends_when_a_hand_is_empty(self) -> bool:
        return self.ends_on_empty_hand or self.first_out_wins

    @property
    def redraws_several(self) -> bool:
        return self.redraw_cards > 1 if self.redraw_cards else self.redraw_full_hand

    def cards_redrawn(self, players: int) -> int:
        return self.redraw_cards or (self.cards_dealt(players) if self.redraw_full_hand else 1)

    @property
    def deck(self) -> tuple[str, ...]:
        """Every rank that is played with."""
        ranks = tuple(picture.partition("/")[0] for picture in self.pictures) if self.pictures else self.ranks
        return (*ranks, JOKER) if self.jokers else ranks

    @property
    def deck_size(self) -> int:
        return len(self.pictures or self.ranks) * self.cards_in_a_rank + JOKERS * self.jokers

    @property
    def books_in_the_deck(self) -> int:
        return len(self.pictures or self.ranks) * self.cards_in_a_rank // self.book_size + self.jokers

    @property
    def most_players(self) -> int:
        return MAX_PLAYERS if self.six_players else MAX_PLAYERS - 1

    def with_pictures(self, pictures: tuple[str, ...], players: int) -> "Rules":
        """A small deck is no reason to refuse, so the hands shrink and leave a stock."""
        rules = Rules.model_validate(self.model_dump() | {"pictures": pictures, "ranks": RANKS, "exact_cards": False})
        is_small = rules.cards_dealt(players) > rules.largest_hand(players)
        return rules.model_copy(update={"hand_size": max(1, rules.deck_size // (players + 1))}) if is_small else rules

    def cards_of(self, rank: str) -> int:
        return JOKERS if rank == JOKER else self.cards_in_a_rank

    def book_size_of(self, rank: str | None) -> int:
        return JOKERS if rank == JOKER else self.book_size

    def catch_is_a_book(self, rank: str | None = None) -> bool:
        return self.book_size_of(rank) == 2

    def is_asked_for_by_suit(self, rank: str | None) -> bool:
        return self.exact_cards and rank != JOKER

    def cards_dealt(self, players: int) -> int:
        return self.hand_size or (7 if players <= 3 else 5)

    def largest_hand(self, players: int) -> int:
        """A game that ends when the stock is empty must start with one."""
        return (self.deck_size - self.ends_on_empty_stock) // players

    def can_deal_to(self, players: int) -> bool:
        return players <= self.most_players and self.cards_dealt(players) <= self.largest_hand(players)

    def check_deal(self, players: int) -> None:
        each, largest = self.cards_dealt(players), self.largest_hand(players)
        if players > self.most_players:
            raise GofishError(
                f"{players} players need a house rule. Put six_players = true in a rules file, "
                "or leave out --players and name everyone aloud."
            )
        if each > largest:
            stock = " and ends_on_empty_stock needs one more" if each * players == self.deck_size else ""
            raise GofishError(
                f"hand_size is {each}, so {players} players need {each * players} cards{stock}, but the deck has "
                f"{self.deck_size}. Use a hand_size of {largest} or less."
            )


def checked_pictures(given: object) -> tuple[str, ...]:
    is_a_list = isinstance(given, list | tuple) and all(isinstance(each, str) for each in given)
    entries = [each.split("/") for each in given] if is_a_list and isinstance(given, list | tuple) else [[""]]
    forms = [[" ".join(form.replace("\u2019", "'").split()) for form in entry] for entry in entries]
    if not all(len(entry) <= 2 and all(map(_can_be_said, entry)) for entry in forms):
        raise ValueError(f'List names of up to {MAX_PICTURE_LENGTH} letters, such as ["whale", "crab", "goose/geese"]')
    if len(forms) > MAX_PICTURES:
        raise ValueError(_HOW_MANY_PICTURES)
    names = [(name := entry[0].casefold()).removesuffix("s") or name for entry in forms]
    if twice := next((name for name in names if names.count(name) > 1 or name == JOKER), None):
        raise ValueError("Set jokers = true instead" if twice == JOKER else f"List {twice} only once")
    return tuple("/".join(entry) for entry in forms)


def _can_be_said(name: str) -> bool:
    is_plain = name.isprintable() and not set(name) & set('{}[]()<>|,.;:!?"\\')
    return is_plain and name[:1].isalnum() and len(name) <= MAX_PICTURE_LENGTH
