"""Runs the two networks: the finder proposes corner indices, and the classifier reads them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from assistant.errors import GofishError
from assistant.seeing.cards import Corner, Image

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
    # Probabilities in the order of RANKS. What they leave over is the chance that this is no index.
    ranks: Image
    suits: Image
    # The probability that the card's body is to the left of the index, as it reads.
    on_right: float


class Finder:
    def __init__(self, path: Path) -> None:
        self._session = _session(path)

    def propose(self, picture: Image, least_score: float) -> list[Proposal]:
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(
            picture, 0, -height % COARSEST_STRIDE, 0, -width % COARSEST_STRIDE, cv2.BORDER_REPLICATE
        )
        [[maps]] = self._session.run(None, {"pictures": padded[None]})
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


class Cropper:
    """Cuts upright indices from a picture, from a halved copy where they are large, so that thin strokes survive."""

    def __init__(self, picture: Image) -> None:
        self._halvings = [picture]

    def crop(self, corner: Corner, skew: Skew = UNSKEWED) -> Image:
        level = max(0, math.floor(math.log2(max(corner.size, 1) / CROP_INDEX_SIZE) + 0.25))
        while len(self._halvings) <= level:
            self._halvings.append(cv2.pyrDown(self._halvings[-1]))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        matrix = crop_to_picture(corner, skew) / 2**level
        return cv2.warpAffine(
            self._halvings[level], matrix, (CROP_WIDTH, CROP_HEIGHT), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )


def crop_to_picture(corner: Corner, skew: Skew = UNSKEWED) -> Image:
    down_x, down_y = (value * corner.size / CROP_INDEX_SIZE for value in corner.down)
    turn = np.array([[down_y, down_x], [-down_x, down_y]]) @ np.array([[skew[0], 0], [skew[1], 1]])
    return np.column_stack([turn, corner.rank_at - turn @ CROP_RANK_AT])


class Classifier:
    def __init__(self, path: Path) -> None:
        self._session = _session(path)

    def read(self, cropper: Cropper, corners: Sequence[Corner]) -> list[IndexReading]:
        """Each reading carries its corner as the classifier would place it."""
        if not corners:
            return []
        outputs = self._session.run(None, {"crops": np.stack([cropper.crop(corner) for corner in corners])})
        return [
            IndexReading(_shifted(corner, shifts), ranks[:-1], suits, float(side[0]))
            for corner, ranks, suits, side, shifts in zip(corners, *outputs, strict=True)
        ]


def _shifted(corner: Corner, shifts: Image) -> Corner:
    in_crop = CROP_RANK_AT + (shifts.reshape(2, 2) + np.array([(0, 0), (0, 1)])) * CROP_INDEX_SIZE
    matrix = crop_to_picture(corner)
    (rank_x, rank_y), (pip_x, pip_y) = (in_crop @ matrix[:, :2].T + matrix[:, 2]).tolist()
    return Corner((rank_x, rank_y), (pip_x, pip_y))


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # One thread leaves the other cores to hearing.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        weights = path.read_bytes()
    except OSError as error:
        raise GofishError(f"The card reader's weights are missing from {path}. Install gofish again.") from error
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
