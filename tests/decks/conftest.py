import cv2
import pytest

from assistant.seeing.decks.deck import Deck
from assistant.seeing.decks.finding import CardFinder
from assistant.seeing.decks.learning import card_in
from assistant.storage.decks_file import write_deck
from simulation.camera.deck import held_up
from simulation.camera.picture_deck import DRAWINGS


@pytest.fixture(scope="session")
def finder():
    cv2.setNumThreads(1)
    return CardFinder()


@pytest.fixture(scope="session")
def toys(finder):
    return Deck("toys", tuple(card_in(finder, held_up(name), may_fill_it=False).called(name) for name in DRAWINGS))


@pytest.fixture
def kept(toys):
    write_deck(toys)
    return toys


@pytest.fixture
def photo(tmp_path):
    """Saves a picture, and gives the line of a transcript that shows it."""

    def saved(picture, name=None):
        cv2.imwrite(str(path := tmp_path / (name or f"{len(list(tmp_path.glob('*.png')))}.png")), picture)
        return f"@{path}"

    return saved
