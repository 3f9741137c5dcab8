import queue
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from assistant.errors import GofishError
from assistant.game.sightings import Sighting
from assistant.seeing.camera import Camera, Frame
from assistant.seeing.health import Notice
from assistant.seeing.sources import Source, Stream, Webcam, parse_source
from assistant.seeing.watcher import Lookout, Watcher
from simulation.camera.streams import Phone
from simulation.camera.videos import PLACES, TableVideo

# Only so that a broken watcher fails instead of hanging.
PATIENCE_SECONDS = 60


@contextmanager
def watching(source: Source) -> Iterator[Iterator[str]]:
    """Gives each report as a notice's key or a sighting's rank, and checks that none is left over."""
    reports: queue.SimpleQueue[Sighting | Notice] = queue.SimpleQueue()
    watcher = Watcher(Camera(source), Lookout(4), reports.put)
    watcher.start()
    try:
        news = iter(lambda: reports.get(timeout=PATIENCE_SECONDS), None)
        yield (item.rank if isinstance(item, Sighting) else str(item) for item in news)
    finally:
        watcher.stop()
    assert reports.empty()


def table_with(*ranks: str) -> TableVideo:
    video = TableVideo((960, 540))
    for rank, place in zip(ranks, PLACES, strict=False):
        video.lay(rank, at=-1, place=place)
    return video


@pytest.mark.live
def test_a_phone_that_drops_out_is_told_once_and_found_again() -> None:
    with Phone(table_with("K").frames(1)) as phone, watching(parse_source(phone.url)) as news:
        assert next(news) == "K"
        phone.is_connected = False
        assert next(news) == Notice.LOST
        while phone.refusals < 2:
            time.sleep(0.05)
        phone.film(table_with("K", "5").frames(1))
        phone.is_connected = True
        assert {next(news), next(news)} == {Notice.BACK, "5"}


@pytest.mark.live
def test_a_video_file_plays_to_its_end(tmp_path: Path) -> None:
    with watching(parse_source(str(table_with("9").write(tmp_path / "table.avi", 3)))) as news:
        assert [next(news), next(news)] == ["9", Notice.ENDED]


def test_an_absent_webcam_is_told_once(capfd: pytest.CaptureFixture[str]) -> None:
    with watching(parse_source("97")) as news:
        assert next(news) == Notice.LOST
    assert capfd.readouterr() == ("", "")


@pytest.mark.live
def test_frames_that_nobody_took_are_dropped_and_large_ones_shrunk() -> None:
    black, white = (np.full((1080, 1920, 3), shade, np.uint8) for shade in (0, 255))
    with Phone([black]) as phone, Camera(Stream(phone.url)) as camera:
        assert isinstance(camera.next(), Frame)
        for picture in (black, white):
            phone.film([picture])
            target = phone.frames_sent + 15
            while phone.frames_sent < target:
                time.sleep(0.05)
        frame = camera.next()
    assert isinstance(frame, Frame)
    assert frame.picture.shape == (720, 1280, 3)
    assert frame.picture.min() > 250


@pytest.mark.parametrize(
    ("text", "source"),
    [("0", Webcam(0)), ("/dev/video2", Webcam(2)), ("RTSP://phone.invalid/Live", Stream("rtsp://phone.invalid/Live"))],
)
def test_a_source_is_told_by_its_form(text: str, source: Source) -> None:
    assert parse_source(text) == source


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("No Such Webcam", "No camera is called"),
        ("", "No camera is called"),
        ("absent.mp4", "can't be read"),
        ("ftp://phone.invalid", "Use http://"),
        (__file__, "isn't a video"),
    ],
    ids=["name", "nothing", "file", "scheme", "text"],
)
def test_a_source_that_could_never_work_is_refused(text: str, message: str) -> None:
    with pytest.raises(GofishError, match=message):
        parse_source(text)
