"""Reads the face-up cards in a picture, by their corner indices."""

import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from assistant.files import MODELS
from assistant.seeing.cards import RANKS, SUITS, Box, Card, Corner, Image
from assistant.seeing.merging import physical_cards
from assistant.seeing.networks import Classifier, Cropper, Finder, IndexReading, Proposal

# A small picture is enlarged towards the first of these areas, and a large one shrunk to the second.
FRAME_PIXELS, PHOTO_PIXELS = 1280 * 720, 2048 * 1536
MOST_ENLARGEMENT = 2.0
# The finder knows indices of 8 to 40 pixels, so it looks again at smaller and smaller copies.
PYRAMID_STEP = 3
SMALLEST_SIDE = 64

# These were set with `python -m benchmarks.cards`.
LEAST_PROPOSAL_SCORE = 0.3
LEAST_CONFIDENCE = 0.98
LEAST_INDEX_PIXELS = 6.0
# A first look decides alone if it is at least this sure, either way.
SURE = 0.99
# A whole four-corner deck, and some to spare.
MOST_PROPOSALS = 260
# Two finds nearer than this, in index sizes, are of the same mark.
SAME_MARK = 0.4


class CardReader:
    def __init__(self, weights: Path = MODELS / "cards") -> None:
        self._finder = Finder(weights / "finder.onnx")
        self._classifier = Classifier(weights / "classifier.onnx")

    def read(self, image: Image) -> list[Card]:
        """One entry for each physical card, from left to right."""
        indices = self._indices(image)
        cards = [
            _card(rank, SUITS[suit], on_card, image)
            for number, rank in enumerate(RANKS)
            for suit, on_card in physical_cards([index for index in indices if index.ranks.argmax() == number]).items()
        ]
        return sorted(cards, key=lambda card: card.box)

    def _indices(self, image: Image) -> list[IndexReading]:
        """The clearest first."""
        corners: list[Corner] = []
        for proposal in sorted(self._proposals(image), key=lambda proposal: -proposal.score)[: 2 * MOST_PROPOSALS]:
            corner = proposal.corner
            if not any(_same_mark(corner, other) and corner.alignment(other) > 0.8 for other in corners):
                corners.append(corner)
        cropper = Cropper(image)
        looks = self._classifier.read(cropper, corners[:MOST_PROPOSALS])
        doubtful = [look for look in looks if look.ranks.sum() > 1 - SURE and not _is_sure(look)]
        second_looks = self._classifier.read(cropper, [look.corner for look in doubtful])
        readings = [*filter(_is_sure, looks), *map(_combined, doubtful, second_looks)]

        indices: list[IndexReading] = []
        for reading in sorted(readings, key=lambda reading: -_confidence(reading)):
            legible = _confidence(reading) >= LEAST_CONFIDENCE and reading.corner.size >= LEAST_INDEX_PIXELS
            if legible and not any(_same_mark(reading.corner, other.corner) for other in indices):
                indices.append(reading)
        return indices

    def _proposals(self, image: Image) -> Iterator[Proposal]:
        height, width = image.shape[:2]
        pixels = height * width
        scale = min(max(1, math.sqrt(FRAME_PIXELS / pixels)), MOST_ENLARGEMENT, math.sqrt(PHOTO_PIXELS / pixels))
        level = image
        while min(height, width) * scale >= SMALLEST_SIDE:
            level = resized(level, round(width * scale), round(height * scale))
            across, down = width / level.shape[1], height / level.shape[0]
            for proposal in self._finder.propose(level, LEAST_PROPOSAL_SCORE):
                points = (proposal.corner.rank_at, proposal.corner.pip_at)
                rank_at, pip_at = (((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5) for x, y in points)
                yield Proposal(Corner(rank_at, pip_at), proposal.score)
            scale /= PYRAMID_STEP


def resized(image: Image, width: int, height: int) -> Image:
    # Halving is OpenCV's only quick way to shrink without skipping pixels.
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        rows, columns = image.shape[0] // 2, image.shape[1] // 2
        image = cv2.resize(image[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA)
    return image if image.shape[:2] == (height, width) else cv2.resize(image, (width, height))


def _confidence(reading: IndexReading) -> float:
    return float(reading.ranks.max())


def _is_sure(reading: IndexReading) -> bool:
    return min(_confidence(reading), float(reading.suits.max())) >= SURE


def _combined(first: IndexReading, second: IndexReading) -> IndexReading:
    """The second look is better centred, so it counts double."""
    ranks, suits = (first.ranks + 2 * second.ranks) / 3, (first.suits + 2 * second.suits) / 3
    return IndexReading(second.corner, ranks, suits, (first.on_right + 2 * second.on_right) / 3)


def _same_mark(one: Corner, other: Corner) -> bool:
    return math.dist(one.rank_at, other.rank_at) < SAME_MARK * min(one.size, other.size)


def _card(rank: str, suit: str, indices: list[IndexReading], image: Image) -> Card:
    corners = tuple(index.corner for index in indices)
    return Card(rank, suit, _box(corners[0], image), round(_confidence(indices[0]), 3), corners)


def _box(corner: Corner, image: Image) -> Box:
    centres = np.array([corner.rank_at, corner.pip_at])
    margins = np.array([[0.62], [0.48]]) * corner.size
    limits = (image.shape[1], image.shape[0])
    left, top = np.clip((centres - margins).min(axis=0), 0, limits)
    right, bottom = np.clip((centres + margins).max(axis=0), 0, limits)
    return round(left), round(top), round(right), round(bottom)
