"""Prints the card reader's figures, beside those of a contour-and-template baseline."""

import argparse
import itertools
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2

from assistant.errors import GofishError
from assistant.seeing.cards import RANKS, Image
from assistant.seeing.reader import CardReader
from benchmarks.cards import samples, speed
from benchmarks.cards.baseline import ContourReader
from benchmarks.cards.scoring import Score
from training.art import training_art
from training.sources import DEFAULT_WORK

PARTS = ("photos", "styles", "speed", "watching")
PHOTOS = Path(__file__).parents[3] / "shared" / "data" / "cards"
FRAME_SIZE = (1280, 720)
PHOTO_NOTES = """\
Photos by Evan Juras (edje), Roboflow (rf100, CC BY 4.0), Predrag Njegovanovic, Maxym Berezovskyy, Michal Foltys and the
bidly project; SOURCES.md beside them has the licences. The layouts, and the ranks in 113 photos, are model-labelled.
None was trained on, but the reader's thresholds were chosen with them in view. There is no video and no squared pile,
the rf100 photos were stretched at their source, and seven bridge deals hold a fifth of the cards."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cards", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--photos", type=Path, default=PHOTOS, help="a folder with labels.jsonl")
    parser.add_argument("--work", type=Path, default=DEFAULT_WORK, help="where the art for synthetic scenes is kept")
    parser.add_argument("--scenes", type=int, default=120, help="for each held-out style")
    parser.add_argument("--seed", type=int, default=1, help="for the synthetic scenes")
    parser.add_argument("--mistakes", action="store_true", help="list each picture that the reader gets wrong")
    options = parser.parse_args()

    cv2.setNumThreads(1)
    reader, baseline = CardReader(), ContourReader(training_art(options.work))
    has_photos = (options.photos / "labels.jsonl").is_file()
    if not has_photos:
        print(f"There are no labelled photos in {options.photos}, so only synthetic figures follow.")
    if "photos" in options.only and has_photos:
        print(f"\n## Real photos\n{PHOTO_NOTES}\n")
        _accuracy(samples.photos(options.photos), reader, baseline, options.mistakes)
    if "styles" in options.only:
        print("\n## Synthetic scenes of deck styles kept out of training\n")
        _accuracy(
            samples.unfamiliar_scenes(options.work, options.scenes, options.seed), reader, baseline, options.mistakes
        )
    if "speed" in options.only:
        print("\n## CPU time for a 1280x720 frame on one thread, in ms\n")
        frames = {f"generated table, {books} books": [speed.table_of(books).frame(0)] for books in (1, 6, len(RANKS))}
        if has_photos:
            frames = {
                "every fifth photo": [
                    _as_frame(s.picture) for s in itertools.islice(samples.photos(options.photos), 0, None, 5)
                ]
            } | frames
        _speed(frames, reader, baseline)
    if "watching" in options.only:
        print("\n## Watching generated video\n")
        _watching()


def _accuracy(
    pictures: Iterable[samples.Sample], reader: CardReader, baseline: ContourReader, list_mistakes: bool
) -> None:
    scores: dict[str, tuple[Score, Score]] = defaultdict(lambda: (Score(), Score()))
    for sample in pictures:
        readings = [card.rank for card in reader.read(sample.picture)], baseline.read(sample.picture)
        for row in sample.rows:
            for score, ranks in zip(scores[row], readings, strict=True):
                score.add(sample.ranks, ranks)
        truth, read = Counter(sample.ranks), Counter(readings[0])
        if list_mistakes and truth != read:
            print(
                f"{sample.name}: missed {list((truth - read).elements())}, imagined {list((read - truth).elements())}"
            )
    measures = ["recall %", "precision %", "books found", "false books"]
    _table(
        ["", "pictures", "cards", *measures, *(f"baseline {measure}" for measure in measures)],
        [
            [row, str(ours.photos), str(ours.cards), *ours.cells(), *theirs.cells()]
            for row, (ours, theirs) in sorted(scores.items())
        ],
    )


def _speed(frames: dict[str, list[Image]], reader: CardReader, baseline: ContourReader) -> None:
    rows = []
    for name, pictures in frames.items():
        ours, theirs = (speed.milliseconds(read, pictures) for read in (reader.read, baseline.read))
        typical, rival = statistics.median(ours), statistics.median(theirs)
        rows.append(
            [name, str(len(pictures)), *(f"{value:.1f}" for value in (typical, max(ours), rival, typical / rival))]
        )
    _table(["", "frames", "median", "slowest", "baseline median", "ratio"], rows)


def _watching() -> None:
    rows = []
    for name, squared in (("fanned", False), ("squared pile", True)):
        tries = speed.waits_for_books(squared)
        waits = [wait for wait in tries if wait is not None]
        rows.append([name, f"{len(waits)} of {len(tries)}", f"{statistics.median(waits):.2f}", f"{max(waits):.2f}"])
    _table(["book", "reported", "median seconds after it is let go", "longest"], rows)
    share = speed.share_of_core_at_rest()
    print(f"\nA still table of 13 books, streamed at {speed.STREAM_RATE} frames a second, takes {share:.1%} of a core.")


def _as_frame(picture: Image) -> Image:
    """Scaled to fit a frame, and padded with its own average colour."""
    if picture.shape[0] > picture.shape[1]:
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
    scale = min(FRAME_SIZE[0] / picture.shape[1], FRAME_SIZE[1] / picture.shape[0])
    picture = cv2.resize(
        picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )
    below, beside = FRAME_SIZE[1] - picture.shape[0], FRAME_SIZE[0] - picture.shape[1]
    return cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=cv2.mean(picture))


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (heads, ["---"] * len(heads), *rows):
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    try:
        main()
    except GofishError as error:
        sys.exit(str(error))
