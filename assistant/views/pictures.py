"""Cards and characters, as the board is told of them."""

from collections.abc import Iterable, Mapping

from assistant.game.rules import JOKER, SUITS
from assistant.language.labels import Labels
from assistant.messages import characters
from assistant.messages.choices import Face
from assistant.views.report import Json

# On the face of a book whose rank nobody said.
UNNAMED = "?"


class Pictures:
    def __init__(self, labels: Labels, cast: Mapping[str, str], photos: Mapping[str, str]) -> None:
        """`photos` has the address of each rank's, if the deck has been learnt."""
        self._labels, self._cast, self._photos = labels, cast, photos

    def characters(self, names: Iterable[str]) -> list[str]:
        cast = characters.cast(names := list(names), self._cast)
        return [cast[name] for name in names]

    def card(self, face: Face) -> Json:
        rules = self._labels.rules
        is_known = face.rank in rules.deck
        # An alphabet's K is no king.
        has_a_suit = is_known and face.rank != JOKER and not rules.pictures
        suit = (face.suit or SUITS[(rules.deck.index(face.rank) + 2) % len(SUITS)]) if has_a_suit else None
        said = face.suit if has_a_suit else None
        return {
            "rank": face.rank,
            "suit": suit,
            "name": self._labels.words("board_card", rank=face.rank, suit=said) if is_known else face.rank,
            "photo": self._photos.get(face.rank),
            "is_new": face.is_new,
        }

    def whole_book(self, rank: str | None) -> list[Face]:
        size = self._labels.rules.book_size_of(rank)
        return [Face(rank or UNNAMED, suit) for suit in ("hearts", "spades", "diamonds", "clubs")[:size]]
