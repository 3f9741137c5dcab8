"""Notices where the picture changes, so that the reader can rest while it doesn't."""

import cv2
import numpy as np

from assistant.seeing.cards import Image, Point
from assistant.seeing.reader import resized

THUMBNAIL_WIDTH = 160
# In grey levels of a thumbnail, where a camera's noise is averaged down to one or two.
CHANGED_BY = 14
# Movement is reported in squares of this many thumbnail pixels.
PATCH = 4


def thumbnail(frame: Image) -> Image:
    height, width = frame.shape[:2]
    return resized(frame, THUMBNAIL_WIDTH, max(PATCH, round(height * THUMBNAIL_WIDTH / width)))


def movement(before: Image, after: Image, frame_width: int) -> list[Point]:
    """The points of a frame at which two thumbnails differ, beyond flicker and changes of exposure."""
    if before.shape != after.shape:
        before = cv2.resize(before, after.shape[1::-1])
    old, new = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) + 1 for picture in (before, after))
    gain = np.median(new[::PATCH, ::PATCH] / old[::PATCH, ::PATCH])
    patches = np.unique(np.argwhere(np.abs(new - old * gain) > CHANGED_BY) // PATCH, axis=0)
    points = (patches + 0.5) * PATCH * frame_width / THUMBNAIL_WIDTH
    return [(x, y) for y, x in points.tolist()]
