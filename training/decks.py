"""Cuts drawn decks into faces, and finds the rank and pip in each face's corner."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from assistant.seeing.cards import RANKS, SUITS, Box, Image
from training import sources

SHEET_ROWS = 5
CARD_WIDTH = 400
# The part of a face, as fractions of its width and height, in which the index lies.
INDEX_REGION = (0.38, 0.52)


@dataclass(frozen=True)
class DrawnCard:
    picture: Image
    rank: int
    suit: int
    rank_box: Box
    pip_box: Box

    def ink(self, box: Box) -> Image:
        left, top, right, bottom = box
        ink = _ink(self.picture)[top:bottom, left:right]
        return cv2.normalize(ink, ink, 255, 0, cv2.NORM_INF)


def render_sheet(name: str, work: Path) -> list[list[Image]]:
    """Four rows of thirteen faces, then a row that starts with two jokers and a back."""
    cached = work / "sheets" / f"{name}.png"
    if not cached.exists():
        sources.require("rsvg-convert", "Install the package librsvg2-bin.")
        [drawing] = sources.files_in(sources.unpack(sources.DECK_PACKAGES, work), f"{name}.svgz")
        command = ["rsvg-convert", "--unlimited", "-b", "white", "-w", str(CARD_WIDTH * len(RANKS)), str(drawing)]
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
    sheet = np.asarray(cv2.imread(str(cached)))
    return [np.array_split(row, len(RANKS), axis=1) for row in np.array_split(sheet, SHEET_ROWS)]


def drawn_cards(sheet: list[list[Image]]) -> list[DrawnCard]:
    """The faces whose index stands clear of the rest of the drawing."""
    found = (
        (rank, suit, _index_boxes(sheet[suit][rank], RANKS[rank]))
        for suit in range(len(SUITS))
        for rank in range(len(RANKS))
    )
    return [DrawnCard(sheet[suit][rank], rank, suit, *boxes) for rank, suit, boxes in found if boxes]


def _ink(picture: Image) -> Image:
    darkest = cv2.min(cv2.min(picture[..., 0], picture[..., 1]), picture[..., 2])
    paper = float(np.percentile(darkest[::8, ::8], 90))
    return np.asarray(np.clip(paper - darkest - 12, 0, 255), np.uint8)


def _index_boxes(picture: Image, rank: str) -> tuple[Box, Box] | None:
    height, width = picture.shape[:2]
    region = _ink(picture)[: int(height * INDEX_REGION[1]), : int(width * INDEX_REGION[0])]
    _, _, stats, _ = cv2.connectedComponentsWithStats((region > 70).astype(np.uint8))
    marks = [
        (int(x), int(y), int(x + w), int(y + h))
        for x, y, w, h, area in stats[1:]
        if min(x, y) > 1 and x + w < region.shape[1] and y + h < region.shape[0] and h > height * 0.035 and area > 150
    ]
    marks = [mark for mark in marks if mark[0] < width * 0.17]
    top_row = sorted(mark for mark in marks if mark[1] < height * 0.085)
    wanted = len(rank)
    if len(top_row) < wanted:
        return None
    lefts, tops, rights, bottoms = zip(*top_row[:wanted], strict=True)
    glyph = (min(lefts), min(tops), max(rights), max(bottoms))
    under = [
        mark for mark in marks if mark[1] >= glyph[3] - 4 and abs(mark[0] + mark[2] - glyph[0] - glyph[2]) < width * 0.1
    ]
    return (glyph, min(under, key=lambda mark: mark[1])) if under else None
