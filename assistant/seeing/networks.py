"""Runs the two networks: the finder proposes corner indices, and the classifier reads them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from assistant.errors import GofishError
from assistant.seeing.cards import GLYPHS, Corner, Image

# The finder answers for each cell of this many pixels, in pictures whose sides are a multiple of its coarsest stride.
CELL = 4
COARSEST_STRIDE = 16
# It gives an index's size as the logarithm of a multiple of this.
TYPICAL_SIZE = 18.0

# The classifier sees an index upright, with the rank and the pip at fixed points.
CROP_WIDTH, CROP_HEIGHT = 40, 48
CROP_RANK_AT = (19.5, 16.5)
CROP_INDEX_SIZE = 17.0
# How far across and down the index one step across the crop goes.
Skew = tuple[float, float]
UNSKEWED = (1.0, 0.0)


@dataclass(frozen=True)
class Proposal:
    corner: Corner
    score: float


@dataclass(frozen=True)
class IndexReading:
    corner: Corner
    # Probabilities in the order of GLYPHS, or of ranks once the lettering is settled. They leave over the chance that
    # this is some other glyph, or no index.
    ranks: Image
    suits: Image
    # The probability that the card's body is to the left of the index, as it reads.
    on_right: float
    # And that it is an index, of a glyph that isn't known.
    strange: float = 0.0


class Finder:
    def __init__(self, path: Path) -> None:
        self._session = session_for(path)

    def propose(self, picture: Image, least_score: float) -> list[Proposal]:
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(
            picture, 0, -height % COARSEST_STRIDE, 0, -width % COARSEST_STRIDE, cv2.BORDER_REPLICATE
        )
        [[maps]] = self._session.run(None, {"strips": as_strips(padded)[None]})
        heat = maps[0]
        peaks = (heat > math.log(least_score / (1 - least_score))) & (
            heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))
        )
        proposals = []
        for row, column in np.argwhere(peaks).tolist():
            logit, shift_x, shift_y, log_size, down_x, down_y = maps[:, row, column].tolist()
            x, y = (column + 0.5 + shift_x) * CELL, (row + 0.5 + shift_y) * CELL
            reach = TYPICAL_SIZE * math.exp(log_size) / max(math.hypot(down_x, down_y), 1e-6)
            proposals.append(
                Proposal(Corner((x, y), (x + down_x * reach, y + down_y * reach)), 1 / (1 + math.exp(-logit)))
            )
        return proposals


def as_strips(picture: Image) -> Image:
    """The finder takes each run of four pixels as one pixel of twelve colours."""
    return picture.reshape(len(picture), -1, 3 * CELL)


def crop(picture: Image, corner: Corner, skew: Skew = UNSKEWED) -> Image:
    """Cuts an index upright. A large one's surroundings are halved first, so that thin strokes survive."""
    halvings = max(0, math.floor(math.log2(max(corner.size, 1) / CROP_INDEX_SIZE) + 0.25))
    matrix, step = crop_to_picture(corner, skew), 2**halvings
    if halvings:
        reach = np.abs(matrix[:, :2]) @ (CROP_WIDTH, CROP_HEIGHT) / 2 + 4 * step
        middle, size = matrix @ (CROP_WIDTH / 2, CROP_HEIGHT / 2, 1), np.array(picture.shape[1::-1])
        left, top = (np.clip(middle - reach, 0, size - 1) // step * step).astype(int).tolist()
        right, bottom = np.clip(middle + reach, 1, size).astype(int).tolist()
        picture = picture[top:bottom, left:right]
        matrix[:, 2] -= (left, top)
    for _ in range(halvings):
        picture = cv2.pyrDown(picture)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(
        picture, matrix / step, (CROP_WIDTH, CROP_HEIGHT), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def crop_to_picture(corner: Corner, skew: Skew = UNSKEWED) -> Image:
    (x, y), (pip_x, pip_y), (left, top) = corner.rank_at, corner.pip_at, CROP_RANK_AT
    down_x, down_y = (pip_x - x) / CROP_INDEX_SIZE, (pip_y - y) / CROP_INDEX_SIZE
    across_x, across_y = down_y * skew[0] + down_x * skew[1], down_y * skew[1] - down_x * skew[0]
    return np.array(
        [[across_x, down_x, x - across_x * left - down_x * top], [across_y, down_y, y - across_y * left - down_y * top]]
    )


class Classifier:
    def __init__(self, path: Path) -> None:
        self._session = session_for(path)

    def read(self, picture: Image, corners: Sequence[Corner]) -> list[IndexReading]:
        """Each reading carries its corner as the classifier would place it."""
        if not corners:
            return []
        outputs = self._session.run(None, {"crops": np.stack([crop(picture, corner) for corner in corners])})
        return [
            IndexReading(_shifted(corner, shifts), ranks[: len(GLYPHS)], suits, float(side[0]), float(ranks[-2]))
            for corner, ranks, suits, side, shifts in zip(corners, *outputs, strict=True)
        ]


def _shifted(corner: Corner, shifts: Image) -> Corner:
    """The shifts are across and down the index, in index sizes."""
    (x, y), (pip_x, pip_y) = corner.rank_at, corner.pip_at
    down_x, down_y = pip_x - x, pip_y - y
    rank_across, rank_down, pip_across, pip_down = shifts.tolist()
    return Corner(
        (x + rank_across * down_y + rank_down * down_x, y - rank_across * down_x + rank_down * down_y),
        (pip_x + pip_across * down_y + pip_down * down_x, pip_y - pip_across * down_x + pip_down * down_y),
    )


def session_for(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # One thread leaves the other cores to hearing.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        weights = path.read_bytes()
    except OSError as error:
        raise GofishError(f"The card reader's weights are missing from {path}. Install gofish again.") from error
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
