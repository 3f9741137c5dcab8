"""One microphone's sound, cut into utterances whose times are on the `time.monotonic` clock."""

from collections.abc import Callable
from dataclasses import replace

import soxr

from assistant.hearing.audio import RATE, Clip, Samples
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.listener import Listener

# The start of an utterance from before a gap this long has nothing to do with what follows.
LONGEST_GAP_SECONDS = 3.0


class SoundStream:
    """One thread calls `take`. While the stream isn't on, another microphone is the table's."""

    def __init__(self, listener: Listener, gate: EchoGate, deliver: Callable[[Clip], None]) -> None:
        self.listener, self._segmenter, self._gate, self._deliver = listener, listener.segmenter, gate, deliver
        self.is_on = self.is_hearing_speech = False
        self.last_speech = self._segmenter.last_speech
        self._resampler: soxr.ResampleStream | None = None
        self._rate, self._end = 0, 0.0

    def take(self, block: Samples, rate: int, end: float) -> None:
        if not self.is_on or end - self._end > LONGEST_GAP_SECONDS:
            self._segmenter.discard()
            self.is_hearing_speech = False
        if not self.is_on:
            return
        if self._resampler is None or rate != self._rate:
            self._resampler = soxr.ResampleStream(rate, RATE, 1, dtype="float32", quality="MQ")
        self._rate, self._end = rate, end
        is_admitted = self._gate.admits(block, end - len(block) / rate, end)
        for clip in self.listener.feed(self._resampler.resample_chunk(block), is_echo_due=not is_admitted):
            offset = end - self._segmenter.seconds
            self._deliver(
                replace(clip, start_seconds=clip.start_seconds + offset, end_seconds=clip.end_seconds + offset)
            )
        # Only now, so that the referee never sees a quiet table with an utterance still on its way.
        self.is_hearing_speech, self.last_speech = self.listener.is_hearing_speech, self._segmenter.last_speech

    def close(self) -> None:
        """soxr prints a page of warnings if a resampler is still alive when Python ends."""
        self.is_on, self._resampler = False, None
