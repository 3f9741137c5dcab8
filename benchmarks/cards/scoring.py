"""Marks readings photo by photo, by rank, counting physical cards."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

BOOK = 4


@dataclass
class Score:
    photos: int = 0
    cards: int = 0
    read: int = 0
    right: int = 0
    books: int = 0
    books_found: int = 0
    false_books: int = 0

    def add(self, true_ranks: Iterable[str], read_ranks: Iterable[str]) -> None:
        truth, reading = Counter(true_ranks), Counter(read_ranks)
        books, claimed = ({rank for rank, count in ranks.items() if count >= BOOK} for ranks in (truth, reading))
        self.photos += 1
        self.cards += truth.total()
        self.read += reading.total()
        self.right += (truth & reading).total()
        self.books += len(books)
        self.books_found += len(books & claimed)
        self.false_books += len(claimed - books)

    def cells(self) -> list[str]:
        """Recall, precision, books found and false books."""
        books = f"{self.books_found} of {self.books}" if self.books else "-"
        precision = _percent(self.right, self.read) if self.cards else f"{self.read} read"
        return [_percent(self.right, self.cards), precision, books, str(self.false_books)]


def _percent(part: int, whole: int) -> str:
    return f"{100 * part / whole:.2f}" if whole else "-"
