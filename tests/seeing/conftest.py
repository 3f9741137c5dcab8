from pathlib import Path

import cv2
import pytest

from assistant.seeing.reader import CardReader

PHOTOS = Path(__file__).parents[3] / "shared" / "data" / "cards"


@pytest.fixture(autouse=True)
def one_thread() -> None:
    """OpenCV's pool of threads is slower than one thread on a busy machine."""
    cv2.setNumThreads(1)


@pytest.fixture(scope="session")
def reader() -> CardReader:
    return CardReader()


@pytest.fixture
def photos() -> Path:
    if not PHOTOS.is_dir():
        pytest.skip("the real photos in ../shared/data/cards are absent")
    return PHOTOS
