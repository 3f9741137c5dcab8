"""Times the reader, the wait for a book, and the cost of watching a still table."""

import itertools
import multiprocessing
import queue
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from pathlib import Path

from assistant.game.sightings import Sighting
from assistant.seeing.camera import Camera
from assistant.seeing.cards import RANKS, Image
from assistant.seeing.health import Notice
from assistant.seeing.sources import Stream
from assistant.seeing.watcher import SETTLING_SECONDS, Lookout, Watcher
from simulation.camera.streams import Phone
from simulation.camera.videos import PLACES, REACH_SECONDS, TableVideo

REPEATS = 3
SECONDS_BETWEEN_BOOKS = 3.07
STILL_SECONDS = 20
STREAM_RATE = 30


def milliseconds(read: Callable[[Image], object], frames: Sequence[Image]) -> list[float]:
    """The CPU time for each frame: the median of a few tries."""

    def once(frame: Image) -> float:
        start = time.process_time()
        read(frame)
        return (time.process_time() - start) * 1000

    return [statistics.median(once(frame) for _ in range(REPEATS)) for frame in frames]


def table_of(books: int, ranks: Sequence[str] = RANKS) -> TableVideo:
    video = TableVideo()
    for rank, place in zip(ranks[:books], PLACES, strict=False):
        video.lay(rank, at=-1, place=place)
    return video


def waits_for_books(squared: bool) -> list[float | None]:
    """Seconds on the clock from each of 13 books being let go to its report, with the video at its real speed."""
    video = TableVideo(rate=15)
    laid_at = {rank: 1 + number * SECONDS_BETWEEN_BOOKS for number, rank in enumerate(RANKS)}
    for (rank, seconds), place in zip(laid_at.items(), PLACES, strict=False):
        video.lay(rank, seconds, place, squared=squared)
    reports: queue.SimpleQueue[tuple[float, Sighting | Notice]] = queue.SimpleQueue()
    with tempfile.TemporaryDirectory() as folder:
        path = video.write(Path(folder) / "books.avi", max(laid_at.values()) + REACH_SECONDS + 3)
        watcher = Watcher(Camera(path), Lookout(4), lambda news: reports.put((time.monotonic(), news)))
        start = time.monotonic()
        watcher.start()
        news = list(itertools.takewhile(lambda report: report[1] is not Notice.ENDED, iter(reports.get, None)))
        watcher.stop()
    seen_at = {
        seen.rank: at - start for at, seen in news if isinstance(seen, Sighting) and seen.cards == (1 if squared else 4)
    }
    return [seen_at[rank] - seconds if rank in seen_at else None for rank, seconds in laid_at.items()]


def share_of_core_at_rest() -> float:
    """Everything that watching costs, from the network on, for a 720p stream of a full table."""
    ours, theirs = multiprocessing.Pipe()
    # The phone runs in another process, so that its work isn't counted.
    phone = multiprocessing.get_context("spawn").Process(target=_serve_still_table, args=(theirs,), daemon=True)
    phone.start()
    reports: list[Sighting | Notice] = []
    watcher = Watcher(Camera(Stream(ours.recv())), Lookout(4), reports.append)
    watcher.start()
    time.sleep(SETTLING_SECONDS + 3)
    start = time.process_time()
    time.sleep(STILL_SECONDS)
    used = time.process_time() - start
    watcher.stop()
    ours.send("stop")
    phone.join()
    if not reports or any(isinstance(report, Notice) for report in reports):
        raise RuntimeError(f"The stream wasn't watched throughout: {reports}")
    return used / STILL_SECONDS


def _serve_still_table(pipe: Connection) -> None:
    with Phone(table_of(len(RANKS)).frames(seconds=3), STREAM_RATE) as phone:
        pipe.send(phone.url)
        pipe.recv()
