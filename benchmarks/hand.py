"""The hand reader, on each real photo of a single card. The labels give ranks, and no suits."""

import json
import statistics
import time
from collections import Counter
from pathlib import Path

import cv2

from assistant.seeing.held import HeldCardReader
from assistant.seeing.pictures import load_picture

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "data" / "cards"


def single_cards() -> list[tuple[Path, str]]:
    labels = map(json.loads, (PHOTOS / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return [(PHOTOS / label["file"], label["ranks"][0]) for label in labels if label["layout"] == "single"]


def main() -> None:
    cv2.setNumThreads(1)
    reader, tally, milliseconds = HeldCardReader(), Counter[str](), []
    for path, rank in single_cards():
        started = time.process_time()
        glimpse, _ = reader.read(load_picture(path))
        milliseconds.append(1000 * (time.process_time() - started))
        tally[outcome := "right" if glimpse.rank == rank else "wrong" if glimpse.rank else "not sure"] += 1
        if outcome != "right":
            print(f"{path.relative_to(PHOTOS)}: {rank}, read as {glimpse.rank or glimpse.hint}")
    print(f"{tally['right']} of {tally.total()} right, {tally['wrong']} wrong, {tally['not sure']} not sure")
    print(
        f"CPU time on one thread: median {statistics.median(milliseconds):.0f} ms, longest {max(milliseconds):.0f} ms"
    )


if __name__ == "__main__":
    main()
