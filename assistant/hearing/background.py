"""Notices talk that goes on between the players' own, such as a television's, and says how loud it is."""

import math
from collections import deque

import numpy as np

from assistant.hearing.audio import CHUNK_SECONDS

RECENT_SECONDS, PLAYERS_SECONDS = 12.0, 60.0
# A sound is judged by the loudest within this long either side, since every word has its quiet parts.
NEAR_SECONDS = 0.25
# Whatever comes within this of the loudest voice is a player's.
BELOW_THE_PLAYERS_DB = 6.0
# The rest is talk if it usually lies this far below its peaks, which steady noise doesn't.
UNEVEN_DB, LEAST_SECONDS = 3.5, 0.5
# It goes by the lower peaks, since players leave gaps, however faint they are.
PERCENTILE, MARGIN_DB = 25, 9.0
_NEAR, _WORKED_OUT_EVERY = round(NEAR_SECONDS / CHUNK_SECONDS), 4


class BackgroundTalk:
    def __init__(self) -> None:
        self._recent: deque[float] = deque(maxlen=round(RECENT_SECONDS / CHUNK_SECONDS))
        self._spoken_db: deque[float] = deque(maxlen=round(PLAYERS_SECONDS / CHUNK_SECONDS))
        self._chunks = 0
        # How loud a voice must be to stand out from it.
        self.ceiling_db = -math.inf

    def take(self, level_db: float, *, is_speech: bool) -> None:
        self._recent.append(level_db)
        # It must last for two chunks, so that a knock on the table isn't the loudest voice.
        self._spoken_db.append(min(level_db, self._recent[-2]) if is_speech and self._chunks else -math.inf)
        self._chunks += 1
        if self._chunks % _WORKED_OUT_EVERY == 0 and len(self._recent) > 2 * _NEAR:
            self.ceiling_db = self._ceiling_db()

    def _ceiling_db(self) -> float:
        levels = np.array(self._recent)
        peaks = np.lib.stride_tricks.sliding_window_view(np.pad(levels, _NEAR, "edge"), 2 * _NEAR + 1).max(axis=1)
        is_faint = peaks < (players_db := max(self._spoken_db) - BELOW_THE_PLAYERS_DB)
        if is_faint.sum() < LEAST_SECONDS / CHUNK_SECONDS or np.mean((peaks - levels)[is_faint]) < UNEVEN_DB:
            return -math.inf
        return min(players_db, float(np.percentile(peaks[is_faint], PERCENTILE)) + MARGIN_DB)
