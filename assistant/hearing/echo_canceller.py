"""Takes the referee's own voice out of what the microphone hears, with WebRTC's canceller. It all stays local."""

import queue

import numpy as np
from livekit import rtc

from assistant.hearing.audio import RATE, Samples

# WebRTC takes a hundredth of a second at a time, at any rate.
FRAMES_A_SECOND = 100
_FRAME = RATE // FRAMES_A_SECOND
# After this much silence from the speaker no echo is left, and it rests. It is most of the cost of listening.
RESTS_AFTER_FRAMES = 3 * FRAMES_A_SECOND


class EchoCanceller:
    def __init__(self) -> None:
        self._module = rtc.AudioProcessingModule(echo_cancellation=True)
        self._played: queue.SimpleQueue[tuple[Samples, int]] = queue.SimpleQueue()
        self._left_over: Samples = np.zeros(0, np.float32)
        # While it rests: how many more frames have been played than heard.
        self._silent_frames = self._played_ahead = 0

    def playing(self, samples: Samples, rate: int) -> None:
        """Whole frames of all that goes to the speaker, silence too. The speaker's thread calls it."""
        # With the microphone lost, nothing takes these away.
        if self._played.qsize() < FRAMES_A_SECOND:
            self._played.put((samples, rate))

    def cancelled(self, samples: Samples) -> tuple[Samples, Samples]:
        """As many whole frames as there now are: as they were heard, and without the echo."""
        while not self._played.empty():
            played, rate = self._played.get()
            for piece in played.reshape(-1, rate // FRAMES_A_SECOND):
                self._take_played(piece, rate)
        heard = np.concatenate([self._left_over, samples])
        heard, self._left_over = np.split(heard, [len(heard) // _FRAME * _FRAME])
        if self._is_resting:
            self._played_ahead -= len(heard) // _FRAME
            return heard, heard
        cleaned = np.empty_like(heard)
        for start in range(0, len(heard), _FRAME):
            self._module.process_stream(frame := _frame(heard[start : start + _FRAME], RATE))
            cleaned[start : start + _FRAME] = np.frombuffer(frame.data, np.int16) / 32768
        return heard, cleaned

    @property
    def _is_resting(self) -> bool:
        return self._silent_frames > RESTS_AFTER_FRAMES

    def _take_played(self, piece: Samples, rate: int) -> None:
        was_resting, self._silent_frames = self._is_resting, 0 if piece.any() else self._silent_frames + 1
        if self._is_resting:
            self._played_ahead += 1
            return
        if was_resting:
            self._fall_into_step(rate)
        self._module.process_reverse_stream(_frame(piece, rate))

    def _fall_into_step(self, rate: int) -> None:
        """It has learnt how far one stream lags the other, so each must have missed as many frames."""
        for _ in range(min(abs(self._played_ahead), FRAMES_A_SECOND)):
            if self._played_ahead > 0:
                self._module.process_reverse_stream(_frame(np.zeros(rate // FRAMES_A_SECOND, np.float32), rate))
            else:
                self._module.process_stream(_frame(np.zeros(_FRAME, np.float32), RATE))
        self._played_ahead = 0


def _frame(samples: Samples, rate: int) -> rtc.AudioFrame:
    return rtc.AudioFrame(bytearray((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()), rate, 1, len(samples))
