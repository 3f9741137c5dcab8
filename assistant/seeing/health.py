"""Decides when the camera is in trouble and when it is back, so that each is told once."""

from enum import StrEnum

import cv2
import numpy as np

from assistant.seeing.cards import Image

# In grey levels. A picture is dark if its highlights are under the first, and blank if its edges are under the second.
DARK_HIGHLIGHTS = 40
BLANK_EDGES = 12
# A bare table is blank too, so a covered lens must also have changed the picture's colour by this much.
COVERED_SHIFT = 45
# A hand passing close over the lens is no trouble, and a glimpse is no return.
TROUBLE_SECONDS, RETURN_SECONDS = 2.0, 0.6


class Notice(StrEnum):
    LOST = "lost"
    DARK = "dark"
    COVERED = "covered"
    BACK = "back"
    # A video file has played to its end.
    ENDED = "ended"


def is_dark(thumbnail: Image, highlights: int = DARK_HIGHLIGHTS) -> bool:
    return bool(np.percentile(thumbnail.max(axis=2), 99.8) < highlights)


class Health:
    def __init__(self) -> None:
        self._in_trouble = False
        self._changing_since: float | None = None
        self._usual_colour: Image | None = None

    def lose(self) -> list[Notice]:
        told, self._in_trouble, self._changing_since = self._in_trouble, True, None
        return [] if told else [Notice.LOST]

    def check(self, seconds: float, thumbnail: Image) -> list[Notice]:
        trouble = self._trouble(thumbnail)
        if bool(trouble) == self._in_trouble:
            self._changing_since = None
            return []
        if self._changing_since is None:
            self._changing_since = seconds
        if seconds - self._changing_since < (TROUBLE_SECONDS if trouble else RETURN_SECONDS):
            return []
        self._in_trouble, self._changing_since = bool(trouble), None
        return [trouble or Notice.BACK]

    def _trouble(self, thumbnail: Image) -> Notice | None:
        if is_dark(thumbnail):
            return Notice.DARK
        colour = np.array(cv2.mean(thumbnail)[:3])
        if self._usual_colour is None:
            self._usual_colour = colour
        edges = cv2.absdiff(thumbnail, cv2.blur(thumbnail, (5, 5)))
        if edges.max() < BLANK_EDGES and np.abs(colour - self._usual_colour).max() > COVERED_SHIFT:
            return Notice.COVERED
        # It follows slowly, so that a hand closing in on the lens doesn't become the usual view.
        self._usual_colour += (colour - self._usual_colour) * 0.05
        return None
