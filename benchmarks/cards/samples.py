"""The pictures that the readers are marked on."""

import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from assistant.seeing.cards import RANKS, Image
from assistant.seeing.pictures import load_picture
from training.held_out import held_out_decks, held_out_scenes


@dataclass(frozen=True)
class Sample:
    name: str
    picture: Image
    # One for each physical card that is face up.
    ranks: list[str]
    # The rows of the table that it counts towards.
    rows: tuple[str, ...]


def photos(folder: Path) -> Iterator[Sample]:
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        rows = ("all", f"source: {label['file'].split('/')[0]}", f"layout: {label['layout']}")
        yield Sample(label["file"], load_picture(folder / label["file"]), label["ranks"], rows)


def unfamiliar_scenes(work: Path, per_style: int, seed: int) -> Iterator[Sample]:
    for style, deck in held_out_decks(work).items():
        for number, scene in enumerate(itertools.islice(held_out_scenes(deck, work, f"{seed} {style}"), per_style)):
            cards = {(label.rank, label.suit) for label in scene.labels if label.is_readable}
            yield Sample(f"{style} {number}", scene.picture(), [RANKS[rank] for rank, _ in cards], ("all", style))
