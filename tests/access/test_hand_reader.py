import cv2
import numpy as np
import pytest

from assistant.seeing.held import HeldCardReader
from assistant.seeing.pictures import load_picture
from benchmarks.hand import PHOTOS, single_cards
from simulation.camera.deck import fanned, held_up, named
from simulation.camera.videos import TableVideo


@pytest.fixture(scope="module")
def reader():
    return HeldCardReader()


@pytest.mark.skipif(not PHOTOS.is_dir(), reason="the real photos in ../shared/data/cards are absent")
def test_a_sample_of_the_real_photos_is_right_or_not_sure_however_badly_it_is_seen(reader):
    sample = [(load_picture(path), rank) for path, rank in single_cards()[::5]]
    assert sum(reader.read(picture)[0].rank == rank for picture, rank in sample) >= len(sample) - 1
    for picture, rank in sample:
        assert reader.read(cv2.blur(picture, (len(picture) // 70, 3)))[0].rank in (rank, None)


@pytest.mark.parametrize(
    ("picture", "hints"),
    [
        (held_up("9", "clubs") // 255, {"too_dark"}),
        (np.hstack([held_up("9", "clubs"), held_up("4", "hearts")]), {"one_at_a_time"}),
        (held_up("back", "clubs"), {"no_cards", "not_sure"}),
        (held_up("boat"), {"no_cards", "not_sure"}),
    ],
)
def test_what_cannot_be_read_gets_a_hint_and_no_card(reader, picture, hints):
    glimpse, cards = reader.read(picture)
    assert (cards, glimpse.rank) == ((), None)
    assert glimpse.hint in hints


def test_the_command_gives_the_json_of_see(gofish, tmp_path):
    cv2.imwrite(str(tmp_path / "nine.png"), held_up("9", "clubs"))
    cv2.imwrite(str(tmp_path / "boat.png"), held_up("boat"))
    nine, boat = gofish.objects("hand", "--json", "nine.png", "boat.png")
    (seen,) = gofish.objects("see", "--json", "nine.png")
    assert nine == seen | {"say": ["The nine of clubs."]}
    assert (boat["cards"], boat["say"][0]) == ([], "Not sure, try again.")

    done = gofish.run("hand", "--mute", "missing.png", "nine.png")
    assert (done.returncode, done.stdout) == (1, "nine.png: The nine of clubs.\n")


@pytest.mark.live
def test_a_camera_is_guided_by_voice_and_each_card_is_named_once(gofish, tmp_path):
    video = TableVideo((640, 360))
    video.darken(0, 2)
    video.show_hand("Qh", at=2.6, seconds=1.5)
    video.show_hand("4s", at=5, seconds=1.5)
    done = gofish.run("hand", "--camera", video.write(tmp_path / "held.avi", 7), "--mute")
    lines = done.stdout.splitlines()
    assert lines[0].startswith("Hold up one card")
    assert [each for each in lines if each.startswith("The")] == ["The queen of hearts.", "The four of spades."]


@pytest.mark.parametrize("quarter_turns", range(4))
def test_a_fan_is_read_from_its_holders_left_whichever_way_up_the_picture_is(reader, quarter_turns):
    hand = "9h 6c Ks 10d 6d Qs 2h"
    glimpse, _ = reader.read(np.ascontiguousarray(np.rot90(fanned(hand), quarter_turns)))
    assert list(glimpse.fan) == named(hand)


def test_the_command_reads_a_fan(gofish, tmp_path):
    cv2.imwrite(str(tmp_path / "fan.png"), fanned("Ks 3h 10d"))
    (read,) = gofish.objects("hand", "--json", "fan.png")
    assert [card["rank"] for card in read["cards"]] == ["K", "3", "10"]
    assert read["say"][1] == "From the left: the king of spades, the three of hearts and the ten of diamonds."
