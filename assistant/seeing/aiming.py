"""Helps someone who can't see the picture to point the camera."""

import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np

from assistant.seeing.cards import Card, Image
from assistant.seeing.health import is_dark
from assistant.seeing.motion import thumbnail
from assistant.seeing.reader import resized

# In grey levels: a picture whose highlights are dimmer than the first, or whose median is brighter than the second.
DIM_HIGHLIGHTS, WASHED_OUT = 70, 248
# Below this many pixels from rank to pip, suits start to be misread.
COMFORTABLE_INDEX_PIXELS = 12
# A sharp edge makes most of its rise within three pixels; a blurred one makes less than this share of it.
SHARP_SHARE = 0.42
# Edges fainter than this are the table's own grain, and say nothing about focus.
CLEAR_EDGE = 60
# A hint is given once this many frames in a row agree on it, and again if it still holds this much later.
FRAMES_TO_AGREE, REPEAT_SECONDS = 3, 10.0


class Hint(StrEnum):
    TOO_DARK = "too_dark"
    TOO_BRIGHT = "too_bright"
    BLURRED = "blurred"
    NO_CARDS = "no_cards"
    MOVE_CLOSER = "move_closer"
    CARDS = "cards"
    LOST = "lost"


@dataclass(frozen=True)
class Aim:
    hint: Hint
    cards: int


class Guide:
    """Chooses the aims that are worth telling."""

    def __init__(self) -> None:
        self._recent: deque[Aim] = deque(maxlen=FRAMES_TO_AGREE)
        self._told: Aim | None = None
        self._told_at = 0.0

    def should_tell(self, now: Aim, seconds: float) -> bool:
        self._recent.append(now)
        is_news = now != self._told or seconds - self._told_at > REPEAT_SECONDS
        if is_worth_it := is_news and self._recent.count(now) == FRAMES_TO_AGREE:
            self._told, self._told_at = now, seconds
        return is_worth_it


def aim(frame: Image, cards: Sequence[Card]) -> Aim:
    if not cards:
        return Aim(_why_no_cards(frame), 0)
    small = statistics.median(card.corners[0].size for card in cards) < COMFORTABLE_INDEX_PIXELS
    return Aim(Hint.MOVE_CLOSER if small else Hint.CARDS, len(cards))


def _why_no_cards(frame: Image) -> Hint:
    small = thumbnail(frame)
    if is_dark(small, DIM_HIGHLIGHTS):
        return Hint.TOO_DARK
    if np.median(small) > WASHED_OUT:
        return Hint.TOO_BRIGHT
    if is_blurred(frame):
        return Hint.BLURRED
    grey = cv2.cvtColor(resized(frame, small.shape[1] * 4, small.shape[0] * 4), cv2.COLOR_BGR2GRAY)
    return Hint.MOVE_CLOSER if _has_tiny_cards(grey) else Hint.NO_CARDS


def is_blurred(picture: Image, longest_side: int = 640) -> bool:
    """When it is seen at that size."""
    width, height = (max(1, side * longest_side // max(picture.shape[:2])) for side in picture.shape[1::-1])
    grey = cv2.cvtColor(resized(picture, width, height), cv2.COLOR_BGR2GRAY)
    near, far = (
        int(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)).max()) for side in (3, 15)
    )
    return far > CLEAR_EDGE and near < SHARP_SHARE * far


def _has_tiny_cards(grey: Image) -> bool:
    """Whether there is a pale, solid, card-shaped patch too small for its index to be read."""
    threshold = max(float(np.median(grey)) + CLEAR_EDGE / 2, float(grey.max()) * 0.75)
    outlines, _ = cv2.findContours((grey > threshold).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for outline in outlines:
        short, long = sorted(cv2.minAreaRect(outline)[1])
        if (
            8 < long < grey.shape[1] / 16
            and 0.55 < short / long < 0.9
            and cv2.contourArea(outline) > 0.75 * short * long
        ):
            return True
    return False
