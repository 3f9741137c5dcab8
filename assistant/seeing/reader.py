"""Reads the face-up cards in a picture, by their corner indices."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from assistant.files import MODELS
from assistant.game.rules import JOKER
from assistant.seeing.cards import GLYPHS, SUITS, Box, Card, Corner, Image, Mark
from assistant.seeing.context import Read, is_another_cards_corner, reconsidered
from assistant.seeing.lettering import READ_RANKS, Lettering
from assistant.seeing.merging import physical_cards
from assistant.seeing.networks import Classifier, Finder, IndexReading, Proposal

# A small picture is enlarged towards the first of these areas, and a large one shrunk to the second.
FRAME_PIXELS, PHOTO_PIXELS = 1280 * 720, 2048 * 1536
MOST_ENLARGEMENT = 2.0
# The finder knows indices of 8 to 40 pixels, so it looks again at smaller and smaller copies.
PYRAMID_STEP = 3
SMALLEST_SIDE = 64
# In a smaller copy, an index of fewer pixels than this has already been found better.
LEFT_TO_LARGER_COPY = 10.0

# These were set with `python -m benchmarks.cards`.
LEAST_PROPOSAL_SCORE = 0.3
LEAST_RANK_PROBABILITY = 0.6
LEAST_CONFIDENCE = 0.93
# The finder's say beside the classifier's. It sees more of the card, and its training makes its odds timid.
FINDER_WEIGHT = 1.5
LEAST_INDEX_PIXELS = 6.0
# A first look decides alone if it is at least this sure, either way.
SURE = 0.99
# A whole four-corner deck, and some to spare.
MOST_PROPOSALS = 260
# Two finds nearer than this, in index sizes, are of the same mark.
SAME_MARK = 0.4
# So many marks that are no rank are tried as a joker, which must then be this sure.
JOKER_LOOKS, SURE_JOKER, _JOKER = 2, 0.997, GLYPHS.index(JOKER)


@dataclass(frozen=True)
class Index:
    reading: IndexReading
    finder_score: float

    @property
    def confidence(self) -> float:
        log_odds = _log_odds(float(self.reading.ranks.max())) + FINDER_WEIGHT * _log_odds(self.finder_score)
        return 1 / (1 + math.exp(-log_odds))

    @property
    def is_clear(self) -> bool:
        is_sure = self.confidence >= LEAST_CONFIDENCE and self.reading.ranks.max() >= LEAST_RANK_PROBABILITY
        return bool(is_sure and self.reading.corner.size >= LEAST_INDEX_PIXELS)


class CardReader:
    ranks = READ_RANKS

    def __init__(self, weights: Path = MODELS / "cards") -> None:
        self.lettering = Lettering()
        self._finder = Finder(weights / "finder.onnx")
        # One finder for both kinds misses more of the ordinary ones. Giant indices show in the smaller copies.
        self._giant_finder = Finder(weights / "giant_finder.onnx")
        self._classifier = Classifier(weights / "classifier.onnx")

    def read(self, image: Image) -> list[Card]:
        candidates = self._candidates(image)
        clear = _legible(candidates)
        cards = _by_card(clear)
        read = _readings(cards)
        settled = [replace(each, reading=reconsidered(each.reading, read)) for each in candidates if not each.is_clear]
        if any(index.is_clear for index in settled):
            cards = _by_card(_legible(settled, clear))
            read = _readings(cards)
        found = [
            _card(*card, indices, image) for card, indices in cards.items() if not is_another_cards_corner(card, read)
        ]
        return sorted(found, key=lambda card: card.box)

    def marks(self, image: Image) -> list[Mark]:
        return [
            Mark(read.corner, read.ranks, read.suits, index.finder_score, float(read.ranks.sum()) + read.strange)
            for index in sorted(self._candidates(image), key=lambda index: -index.confidence)
            for read in [index.reading]
        ]

    def _candidates(self, image: Image) -> list[Index]:
        levels = list(_pyramid(image))
        indices = self._read(image, _proposals(self._finder, image, levels))
        sure = [each.reading.corner for each in indices if each.reading.ranks.max() >= SURE]
        giant = _proposals(self._giant_finder, image, levels[1:])
        indices += self._read(image, [each for each in giant if not any(_same_mark(each.corner, it) for it in sure)])
        ranked = self.lettering.as_ranks([each.reading for each in indices])
        return [replace(index, reading=reading) for index, reading in zip(indices, ranked, strict=True)]

    def _read(self, image: Image, proposals: list[Proposal]) -> list[Index]:
        readings = self._classifier.read(image, [proposal.corner for proposal in proposals])
        doubtful = [number for number, reading in enumerate(readings) if _is_doubtful(reading)]
        second_looks = self._classifier.read(image, [readings[number].corner for number in doubtful])
        for number, second in zip(doubtful, second_looks, strict=True):
            readings[number] = _combined(readings[number], second)
        unread = [number for number, reading in enumerate(readings) if reading.ranks.max() < LEAST_RANK_PROBABILITY]
        for number in sorted(unread, key=lambda at: -readings[at].ranks[_JOKER] - 0.01 * proposals[at].score)[
            :JOKER_LOOKS
        ]:
            readings[number] = self._as_a_joker(image, readings[number])
        return [Index(reading, proposal.score) for reading, proposal in zip(readings, proposals, strict=True)]

    def _as_a_joker(self, image: Image, reading: IndexReading) -> IndexReading:
        """The finder often takes one letter of the word for a rank, where the classifier needs four."""
        at, down = np.array(reading.corner.rank_at), np.subtract(reading.corner.pip_at, reading.corner.rank_at)
        places = [(at + shift * down, times * down) for times in (1, 2) for shift in (-0.5, 0, 0.5)]
        looks = self._classifier.read(
            image, [Corner(tuple(top.tolist()), tuple((top + way).tolist())) for top, way in places]
        )
        [best] = self._classifier.read(image, [max(looks, key=lambda each: each.ranks[_JOKER]).corner])
        return best if best.ranks[_JOKER] > SURE_JOKER else reading


def _pyramid(image: Image) -> Iterator[tuple[Image, float]]:
    """Each copy, with the size of the smallest index to be taken from it."""
    height, width = image.shape[:2]
    pixels = height * width
    scale = min(max(1, math.sqrt(FRAME_PIXELS / pixels)), MOST_ENLARGEMENT, math.sqrt(PHOTO_PIXELS / pixels))
    level, least_size = image, 0.0
    while min(height, width) * scale >= SMALLEST_SIDE:
        level = resized(level, round(width * scale), round(height * scale))
        yield level, least_size
        scale, least_size = scale / PYRAMID_STEP, LEFT_TO_LARGER_COPY


def _proposals(finder: Finder, image: Image, levels: list[tuple[Image, float]]) -> list[Proposal]:
    found, kept = list[Proposal](), list[Proposal]()
    for level, least_size in levels:
        across, down = image.shape[1] / level.shape[1], len(image) / len(level)
        for proposal in finder.propose(level, LEAST_PROPOSAL_SCORE):
            points = (proposal.corner.rank_at, proposal.corner.pip_at)
            rank_at, pip_at = (((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5) for x, y in points)
            if proposal.corner.size >= least_size:
                found.append(Proposal(Corner(rank_at, pip_at), proposal.score))
    for proposal in sorted(found, key=lambda proposal: -proposal.score):
        if len(kept) < MOST_PROPOSALS and not any(_repeats(proposal, other) for other in kept):
            kept.append(proposal)
    return kept


def resized(image: Image, width: int, height: int) -> Image:
    # Halving is OpenCV's only quick way to shrink without skipping pixels.
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        rows, columns = image.shape[0] // 2, image.shape[1] // 2
        image = cv2.resize(image[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA)
    return image if image.shape[:2] == (height, width) else cv2.resize(image, (width, height))


def _by_card(indices: list[Index]) -> dict[tuple[int, int], list[Index]]:
    by_rank: dict[int, list[Index]] = {}
    for index in indices:
        by_rank.setdefault(int(index.reading.ranks.argmax()), []).append(index)
    return {
        (rank, suit): [of_rank[member] for member in members]
        for rank, of_rank in by_rank.items()
        for suit, members in physical_cards([index.reading for index in of_rank]).items()
    }


def _readings(cards: dict[tuple[int, int], list[Index]]) -> Read:
    return {card: [index.reading for index in indices] for card, indices in cards.items()}


def _legible(candidates: list[Index], known: Sequence[Index] = ()) -> list[Index]:
    """The best reading of each mark that isn't `known` already, the clearest first."""
    indices = list(known)
    for index in sorted(candidates, key=lambda index: -index.confidence):
        corner = index.reading.corner
        if index.is_clear and not any(_same_mark(corner, other.reading.corner) for other in indices):
            indices.append(index)
    return indices


def _log_odds(probability: float) -> float:
    return math.log((probability + 1e-5) / (1 - probability + 1e-5))


def _is_doubtful(reading: IndexReading) -> bool:
    return bool(reading.ranks.sum() > 1 - SURE and min(reading.ranks.max(), reading.suits.max()) < SURE)


def _combined(first: IndexReading, second: IndexReading) -> IndexReading:
    """The second look is better centred, so it counts double."""
    ranks, suits = (first.ranks + 2 * second.ranks) / 3, (first.suits + 2 * second.suits) / 3
    on_right, strange = (first.on_right + 2 * second.on_right) / 3, (first.strange + 2 * second.strange) / 3
    return IndexReading(second.corner, ranks, suits, on_right, strange)


def _repeats(one: Proposal, other: Proposal) -> bool:
    """A mark proposed both ways up, as a six or a nine may be, is left for the classifier to settle."""
    return _same_mark(one.corner, other.corner) and one.corner.alignment(other.corner) > 0.8


def _same_mark(one: Corner, other: Corner) -> bool:
    reach = math.dist(one.rank_at, other.rank_at) / SAME_MARK
    return reach < one.size and reach < other.size


def _card(rank: int, suit: int, indices: list[Index], image: Image) -> Card:
    corners = tuple(index.reading.corner for index in indices)
    name = READ_RANKS[rank]
    return Card(
        name,
        None if name == JOKER else SUITS[suit],
        box_of(corners[0], image),
        round(indices[0].confidence, 3),
        corners,
    )


def box_of(corner: Corner, image: Image) -> Box:
    centres = np.array([corner.rank_at, corner.pip_at])
    margins = np.array([[0.62], [0.48]]) * corner.size
    limits = (image.shape[1], image.shape[0])
    left, top = np.clip((centres - margins).min(axis=0), 0, limits)
    right, bottom = np.clip((centres + margins).max(axis=0), 0, limits)
    return round(left), round(top), round(right), round(bottom)
