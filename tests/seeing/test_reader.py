import json
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import pytest

from assistant.errors import GofishError
from assistant.seeing.aiming import Aim, Hint, aim
from assistant.seeing.cards import RANKS, SUITS, Card, Corner, Image, complete_ranks
from assistant.seeing.drawing import marked_up
from assistant.seeing.merging import physical_cards
from assistant.seeing.networks import IndexReading
from assistant.seeing.pictures import load_picture
from assistant.seeing.reader import CardReader
from benchmarks.cards.scoring import Score
from simulation.camera.deck import fan, named
from simulation.camera.videos import MIDDLE, PLACES, TableVideo, paste


def table(*fans: str, height: int = 220, four_corners: bool = False) -> Image:
    picture = TableVideo().frame(0)
    for number, cards in enumerate(fans, start=1):
        paste(picture, fan(named(cards), height, four_corners=four_corners), (number / (len(fans) + 1), MIDDLE[1]))
    return picture


def names(cards: list[Card]) -> list[str]:
    return sorted(card.rank + card.suit[0] for card in cards)


def test_a_whole_deck_is_read(reader: CardReader) -> None:
    video = TableVideo()
    for rank, place in zip(RANKS, PLACES, strict=False):
        video.lay(rank, at=0, place=place)
    assert names(reader.read(video.frame(1))) == sorted(rank + suit[0] for rank in RANKS for suit in SUITS)


VIEWS: dict[str, Callable[[Image], Image]] = {
    "upside down": lambda picture: cv2.flip(picture, -1),
    "mirrored": lambda picture: cv2.flip(picture, 1),
    "turned": lambda picture: cv2.warpAffine(picture, cv2.getRotationMatrix2D((640, 360), 57, 0.9), (1280, 720)),
    "oblique": lambda picture: cv2.resize(picture, None, fx=1, fy=0.55, interpolation=cv2.INTER_AREA),
    "dim": lambda picture: picture // 4,
    "dark deck": lambda picture: 255 - picture[..., ::-1],
    "close up": lambda picture: cv2.resize(picture[200:500, 200:1100], None, fx=3, fy=3),
}


@pytest.mark.parametrize("view", VIEWS)
def test_sixes_and_nines_are_read_in_any_view(reader: CardReader, view: str) -> None:
    cards = reader.read(VIEWS[view](table("6c 6d 6h 6s", "9s 2h 5c")))
    assert sorted(card.rank for card in cards) == ["2", "5", "6", "6", "6", "6", "9"]
    assert complete_ranks(cards) == ["6"]


@pytest.mark.parametrize("four_corners", [False, True])
def test_two_kings_with_all_their_corners_showing_are_two_cards(reader: CardReader, four_corners: bool) -> None:
    cards = reader.read(table("Ks", "Kc", four_corners=four_corners))
    assert names(cards) == ["Kc", "Ks"]
    assert [len(card.corners) for card in cards] == [4 if four_corners else 2] * 2


def test_backs_picture_cards_and_print_give_nothing(reader: CardReader) -> None:
    picture = table("backs", "fish", "star")
    picture[:200] = 240
    for row, line in enumerate(("Maya 10  Ben 7  Grandpa 4", "A K Q J 10 9 8 7 6 5 4 3 2", "JACKS, QUEENS AND KINGS")):
        cv2.putText(picture, line, (40, 50 + 55 * row), cv2.FONT_HERSHEY_SIMPLEX, 1.3, (20, 20, 20), 2)
    assert reader.read(picture) == []


@pytest.mark.parametrize("size", [(1, 1), (3, 5000), (70, 70)])
def test_a_picture_of_any_shape_can_be_read(reader: CardReader, size: tuple[int, int]) -> None:
    assert reader.read(np.zeros((*size, 3), np.uint8)) == []


def test_the_box_is_around_a_corner_index(reader: CardReader) -> None:
    [card] = reader.read(table("4h", height=350))
    left, top, right, bottom = card.box
    # The card is 250 by 350 in the middle of the picture, and its indices are 29 and 55 pixels in from two corners.
    assert any(left < x < right and top < y < bottom for x, y in ((544, 238), (736, 478)))
    assert 30 < right - left < 70
    assert 60 < bottom - top < 110


def test_marking_up_draws_on_a_copy_at_each_box(reader: CardReader) -> None:
    picture = table("4h 9s")
    cards = reader.read(picture)
    changed = (marked_up(picture, cards) != picture).any(axis=2)
    assert [bool(changed[card.box[3], card.box[2]]) for card in cards] == [True, True]
    assert changed.mean() < 0.01


def test_missing_weights_are_explained(tmp_path: Path) -> None:
    with pytest.raises(GofishError, match="weights are missing"):
        CardReader(tmp_path)


def index(x: float, y: float, spade: float, upside_down: bool = False) -> IndexReading:
    corner = Corner((x, y), (x, y + (-20 if upside_down else 20)))
    return IndexReading(corner, np.eye(len(RANKS))[0], np.array([1 - spade, 0, 0, spade]), on_right=0.02)


def test_a_club_taken_for_the_spade_beside_it_is_still_its_own_card() -> None:
    cards = physical_cards([index(100, 100, spade=1), index(130, 100, spade=0.97)])
    assert {SUITS[suit]: members for suit, members in cards.items()} == {"spades": [0], "clubs": [1]}


def test_a_doubtful_suit_at_the_opposite_corner_is_the_same_card() -> None:
    cards = physical_cards([index(100, 100, spade=1), index(190, 230, spade=0.35, upside_down=True)])
    assert [SUITS[suit] for suit in cards] == ["spades"]


HINTS: dict[Aim, Callable[[], Image]] = {
    Aim(Hint.CARDS, 3): lambda: table("2c 7d Qs"),
    Aim(Hint.MOVE_CLOSER, 1): lambda: table("7d", height=85),
    Aim(Hint.MOVE_CLOSER, 0): lambda: table("7d", "Ah", height=30),
    Aim(Hint.NO_CARDS, 0): table,
    Aim(Hint.TOO_DARK, 0): lambda: table() // 5,
    Aim(Hint.TOO_BRIGHT, 0): lambda: cv2.convertScaleAbs(table(), alpha=5),
    Aim(Hint.BLURRED, 0): lambda: cv2.GaussianBlur(table("2c 7d Qs"), (0, 0), 9),
}


@pytest.mark.parametrize("expected", HINTS, ids=str)
def test_aiming_hints(reader: CardReader, expected: Aim) -> None:
    frame = HINTS[expected]()
    assert aim(frame, reader.read(frame)) == expected


def test_real_photos_are_read(reader: CardReader, photos: Path) -> None:
    score = Score()
    for line in (photos / "labels.jsonl").read_text(encoding="utf-8").splitlines()[::3]:
        label = json.loads(line)
        score.add(label["ranks"], [card.rank for card in reader.read(load_picture(photos / label["file"]))])
    assert score.right >= 0.99 * max(score.cards, score.read)
    assert score.books_found >= 0.95 * score.books > 0
    assert score.false_books == 0
