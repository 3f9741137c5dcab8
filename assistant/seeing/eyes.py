"""What every camera of one table shares: the reader for the deck in play, and what else to look out for."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from assistant.seeing.cards import Card, Image, Point, Reader
from assistant.seeing.decks.deck import Deck, Picture
from assistant.seeing.decks.finding import CardFinder
from assistant.seeing.decks.learning import CardShown, Trouble, card_in, lookalike
from assistant.seeing.decks.reader import DeckReader
from assistant.seeing.groups import groups_of
from assistant.seeing.reader import CardReader

SURE_OF_THE_DECK = 0.98


class DeckSeen(NamedTuple):
    deck: Deck | None


class GroupsSeen(NamedTuple):
    # Each one's rank, how many of its cards show, and where it lies.
    groups: tuple[tuple[str, int, Point], ...]


Glance = CardShown | Trouble | DeckSeen | GroupsSeen


class Eyes:
    """The loop sets its attributes, and any camera's thread may look through it."""

    def __init__(self, deck: Deck | None = None) -> None:
        self.deck = deck
        # A card to learn, any of the `known` decks, or the books to be counted.
        self.wants: Literal["a_card", "a_deck", "the_books"] | None = None
        self.known: Sequence[Deck] = ()
        self._readers: dict[str, DeckReader] = {}

    @cached_property
    def indices(self) -> CardReader:
        return CardReader()

    @cached_property
    def finder(self) -> CardFinder:
        return CardFinder()

    @property
    def reader(self) -> Reader:
        return self._reader_for(deck) if (deck := self.deck) else self.indices

    def glance(self, picture: Image, cards: Sequence[Card], *, is_a_photo: bool = False) -> Glance | None:
        match self.wants:
            case "a_card":
                return card_in(self.finder, picture, may_fill_it=is_a_photo)
            case "a_deck":
                # A child's numbered deck can look like the ordinary one that is being played with.
                return DeckSeen(None if any(card.suit for card in cards) else self.deck_in(picture))
            case "the_books":
                return GroupsSeen(tuple((each.rank, len(each.cards), each.centre) for each in groups_of(cards)))
        return None

    def deck_in(self, picture: Image) -> Deck | None:
        """The one that the most cards are surely from."""
        found = self.finder.find(picture)
        counts = [
            (
                sum(card.confidence >= SURE_OF_THE_DECK for card in self._reader_for(deck).cards_among(found, picture)),
                deck,
            )
            for deck in self.known
        ]
        count, deck = max(counts, key=lambda each: each[0], default=(0, None))
        return deck if count else None

    def deck_of(self, card: Picture) -> Deck | None:
        return next((deck for deck in self.known if len(deck.names) > 1 and lookalike(self.finder, deck, card)), None)

    def _reader_for(self, deck: Deck) -> DeckReader:
        reader = self._readers.get(deck.name)
        if reader is None or reader.deck is not deck:
            reader = self._readers[deck.name] = DeckReader(deck, self.finder)
        return reader
