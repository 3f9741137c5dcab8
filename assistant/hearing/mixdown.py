"""Makes one sound channel of several, for a microphone and a recording alike."""

import numpy as np

from assistant.hearing.audio import Samples

# How long it takes to follow a change in a channel's offset, level or polarity.
MEMORY_SECONDS = 1.0
# An offset that changes by this much, and by more than the sound on it, is followed at once.
LEAST_JUMP = 0.01
# This much is left in. Speech has that much by itself, and following it would put steps into the quiet parts.
HARMLESS_OFFSET = 0.001
# A channel with this little of the loudest one's power has nothing plugged into it.
DEAD_BELOW = 1e-4
# Channels that are less alike than this tell nothing of each other's polarity.
LEAST_CORRELATION = 0.5


class Mixdown:
    """A plain mean would let an offset drown a faint voice, and an inverted channel cancel it."""

    def __init__(self, rate: int, channels: int) -> None:
        self._rate, self._seconds = rate, 0.0
        self._offsets, self._signs = np.zeros(channels), np.ones(channels)
        self._covariance = np.zeros((channels, channels))

    def mixed(self, block: Samples) -> Samples:
        """Takes a column for each channel, and gives mono. A stuck channel gives exact silence."""
        block, seconds = np.clip(np.nan_to_num(block), -1, 1), len(block) / self._rate
        self._seconds += seconds
        share = min(1.0, seconds / min(self._seconds, MEMORY_SECONDS))
        is_moving = block.max(axis=0) > block.min(axis=0)
        drift = block.mean(axis=0) - self._offsets
        has_jumped = np.abs(drift) > np.maximum(LEAST_JUMP, 2 * block.std(axis=0))
        self._offsets += np.where(has_jumped, 1, share) * drift
        centred = (block - self._offsets) * is_moving
        self._covariance += share * (centred.T @ centred / len(block) - self._covariance)
        left_in = np.clip(self._offsets, -HARMLESS_OFFSET, HARMLESS_OFFSET) * is_moving
        return np.asarray((centred + left_in) @ self._weights(), np.float32)

    def _weights(self) -> Samples:
        powers = self._covariance.diagonal()
        loudest = powers.argmax()
        with_loudest = self._covariance[loudest]
        is_alike = np.square(with_loudest) > LEAST_CORRELATION**2 * powers * powers[loudest]
        self._signs = np.where(is_alike, self._signs[loudest] * np.sign(with_loudest), self._signs)
        return np.asarray(self._signs / np.count_nonzero(powers >= DEAD_BELOW * powers[loudest]))
