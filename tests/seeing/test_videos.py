from pathlib import Path

import cv2
import numpy as np
import pytest

from assistant.errors import GofishError
from assistant.seeing.camera import Frame, video_frames
from assistant.seeing.cards import SUITS, Image
from assistant.seeing.health import Notice
from assistant.seeing.watcher import Lookout, looks_in_video
from simulation.camera.videos import PLACES, TableVideo
from tests.support.media import encoded

SMALL = (960, 540)


def sightings_in_video(path, book_size):
    return ((look.frame.seconds, seen) for look in looks_in_video(path, book_size) for seen in look.sightings)


def cards_in_video(path):
    return ((look.frame.seconds, look.cards) for look in looks_in_video(path) if look.cards is not None)


def seen_in(video: TableVideo, seconds: float, folder: Path, book_size: int = 4) -> list[tuple[str, int, bool]]:
    """Each sighting's rank and count, and whether it has a place."""
    sightings = sightings_in_video(video.write(folder / "table.avi", seconds), book_size)
    return [(seen.rank, seen.cards, seen.place is not None) for _, seen in sightings]


@pytest.mark.parametrize("name", ["tisch-ü.avi", "table.mp4"])
def test_laid_books_are_reported_where_they_lie(tmp_path: Path, name: str) -> None:
    video = TableVideo(SMALL, rate=10)
    video.lay("K", at=1, place=PLACES[0])
    video.lay("10", at=3, place=PLACES[1])
    path = video.write((tmp_path / name).with_stem("plain"), 5).rename(tmp_path / name)
    (first_at, first), (second_at, second) = sightings_in_video(path, 4)
    assert [(first.rank, first.cards), (second.rank, second.cards)] == [("K", 4), ("10", 4)]
    assert first.place == pytest.approx(PLACES[0], abs=0.04)
    assert second.place == pytest.approx(PLACES[1], abs=0.04)
    assert 1 < first_at < 3 < second_at


def test_a_squared_pile_shows_one_card(tmp_path: Path) -> None:
    video = TableVideo(SMALL)
    video.lay("7", at=1, place=PLACES[8], squared=True)
    assert seen_in(video, 4, tmp_path) == [("7", 1, True)]


def test_hands_that_pass_over_cover_or_move_a_book_change_nothing(tmp_path: Path) -> None:
    video = TableVideo(SMALL)
    queens = video.lay("Q", at=0.5, place=PLACES[8])
    video.pass_hand(at=3, over=PLACES[8])
    video.pass_hand(at=5, over=PLACES[8], lingering=2)
    video.move(queens, at=9, to=PLACES[4])
    assert seen_in(video, 13, tmp_path) == [("Q", 4, True)]


def test_of_all_that_is_held_up_only_a_book_is_reported(tmp_path: Path) -> None:
    video = TableVideo(SMALL)
    video.show("8", at=1, suits=SUITS[:3])
    video.show_hand("3c 5c 5d 5h 5s Jd", at=4)
    video.show("A", at=7)
    assert seen_in(video, 10, tmp_path) == [("A", 4, False)]


def test_pairs_are_reported_but_not_from_a_hand(tmp_path: Path) -> None:
    video = TableVideo(SMALL)
    video.show_hand("3c 9c 9h Jd", at=0.5)
    video.lay("4", at=4, place=PLACES[0], suits=SUITS[:2])
    video.lay("4", at=6, place=PLACES[5], suits=SUITS[2:])
    assert seen_in(video, 8, tmp_path, book_size=2) == [("4", 2, True)] * 2


def test_the_reader_rests_while_the_table_is_still_and_wakes_for_a_book(tmp_path: Path) -> None:
    video = TableVideo(SMALL)
    video.lay("2", at=-1, place=PLACES[0])
    video.lay("J", at=15, place=PLACES[3])
    readings = dict(cards_in_video(video.write(tmp_path / "still.avi", 17)))
    assert 1 <= sum(4 < seconds < 14 for seconds in readings) <= 4
    assert sorted(card.rank for card in readings[max(readings)]) == ["2"] * 4 + ["J"] * 4


def test_darkness_is_told_once_and_so_is_the_light(tmp_path: Path) -> None:
    video = TableVideo(SMALL)
    video.lay("2", at=-1, place=PLACES[0])
    video.darken(at=1.5, seconds=0.6)
    video.darken(at=3, seconds=6)
    looks = list(looks_in_video(video.write(tmp_path / "night.avi", 11)))
    assert [notice for look in looks for notice in look.notices] == [Notice.DARK, Notice.BACK]
    assert sum(len(look.sightings) for look in looks) == 1


def test_a_covered_lens_is_told_from_a_bare_table() -> None:
    lookout = Lookout(4)
    bare, thumb = np.full((180, 320, 3), 170, np.uint8), np.full((180, 320, 3), (30, 40, 120), np.uint8)
    pictures: list[Image] = [bare] * 20 + [thumb] * 40 + [bare] * 10
    looks = [lookout.look(Frame(number / 5, picture)) for number, picture in enumerate(pictures)]
    assert [(look.frame.seconds > 4, *look.notices) for look in looks if look.notices] == [
        (True, Notice.COVERED),
        (True, Notice.BACK),
    ]


def test_a_stream_may_change_its_shape() -> None:
    video, lookout = TableVideo(SMALL), Lookout(4)
    video.lay("2", at=-1, place=PLACES[7])
    pictures = [video.frame(0), cv2.rotate(video.frame(0), cv2.ROTATE_90_CLOCKWISE)]
    assert [len(lookout.look(Frame(number, picture)).cards or []) for number, picture in enumerate(pictures)] == [4, 4]


@pytest.mark.parametrize(
    ("content", "message"), [(b"\0\0\0\x18ftypisom and no more", "damaged"), (b"Ben, any tens?", "isn't a video")]
)
def test_a_broken_video_gets_a_plain_message(
    tmp_path: Path, capfd: pytest.CaptureFixture[str], content: bytes, message: str
) -> None:
    (tmp_path / "game.mp4").write_bytes(content)
    with pytest.raises(GofishError, match=message):
        list(cards_in_video(tmp_path / "game.mp4"))
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize(("codec", "container"), [("flv", "flv"), ("wmv2", "asf"), ("mpeg4", "m4v"), ("libvpx", "ivf")])
def test_any_video_that_the_decoder_opens_is_read(tmp_path: Path, codec: str, container: str) -> None:
    (video := TableVideo(SMALL)).lay("K", at=-1, place=PLACES[0])
    path = encoded(tmp_path / "film", None, codec, container=container, pictures=[video.frame(0)] * 2)
    assert [card.rank for card in next(cards_in_video(path))[1]] == ["K"] * 4


def test_a_film_taken_with_the_phone_upright_is_turned_upright(tmp_path: Path) -> None:
    picture = np.zeros((48, 64, 3), np.uint8)
    picture[:16] = 255
    path = encoded(tmp_path / "a.mov", None, "mpeg4", pictures=[picture] * 2, turned=-90)
    assert np.abs(next(video_frames(path)).picture - cv2.VideoCapture(str(path)).read()[1].astype(float)).mean() < 5
    assert next(video_frames(path)).picture.shape == (64, 48, 3)
