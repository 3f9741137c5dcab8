import json

import pytest

from assistant.seeing.pictures import load_picture, save_picture
from simulation.camera.videos import PLACES, TableVideo
from simulation.command import DEALT, TYPED


@pytest.fixture
def video():
    video = TableVideo()
    video.lay("K", at=1, place=PLACES[7])
    video.lay_cards([("5", "hearts")], at=1, place=PLACES[10])
    return video


def test_a_photo_gives_one_entry_for_each_card_and_a_marked_up_copy(gofish, tmp_path, video):
    save_picture(video.frame(3), tmp_path / "Tisch für Zoë.png")
    (seen,) = gofish.objects("see", "--json", "--draw", "out.jpg", "Tisch für Zoë.png")

    assert (seen["file"], seen["books"]) == ("Tisch für Zoë.png", ["K"])
    assert sorted(card["rank"] for card in seen["cards"]) == ["5", "K", "K", "K", "K"]
    assert all(set(card) == {"rank", "suit", "box", "confidence"} for card in seen["cards"])
    assert load_picture(tmp_path / "out.jpg").shape == video.frame(3).shape


def test_a_drawing_never_overwrites_its_photo(gofish, tmp_path, video):
    save_picture(video.frame(3), tmp_path / "table.png")
    before = (tmp_path / "table.png").read_bytes()
    assert "would overwrite" in gofish.run("see", "--draw", "table.png", "table.png").stderr
    assert (tmp_path / "table.png").read_bytes() == before


def test_a_video_gives_its_books_and_when_they_settled(gofish, tmp_path, video):
    (seen,) = gofish.objects("see", "--json", video.write(tmp_path / "table.mp4", 5))
    assert seen["books"] == ["K"]
    assert 1 < next(each["seconds"] for each in seen["sightings"] if each["rank"] == "K") < 3


def test_a_bad_file_gets_one_message_and_the_others_are_still_read(gofish, tmp_path, video):
    save_picture(video.frame(3), tmp_path / "good.jpg")
    (tmp_path / "torn.jpg").write_bytes((tmp_path / "good.jpg").read_bytes()[:900])
    done = gofish.run("see", "--json", "torn.jpg", "good.jpg")

    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert [json.loads(line)["books"] for line in done.stdout.splitlines()] == [[], ["K"]]
    assert "damaged" in gofish.objects(*DEALT, *TYPED, typed="@torn.jpg")[-1]["error"]


@pytest.mark.live
def test_aiming_gives_each_hint_once(gofish, tmp_path):
    video = TableVideo()
    video.darken(at=0, seconds=2)
    video.lay_cards([("5", "hearts"), ("9", "clubs"), ("K", "spades")], at=2, place=PLACES[8])
    said = gofish.run("see", "--mute", "--camera", video.write(tmp_path / "aim.avi", 6)).stdout.splitlines()
    assert (said[1], said[-1]) == ("Too dark.", "I can see three cards.")
    assert len(said) == len(set(said))
