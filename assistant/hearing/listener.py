"""Decides which of the microphone's sound is listened to: over the referee's own voice, or only after a key."""

import threading
from collections.abc import Callable, Iterator
from typing import Protocol

from assistant.hearing.audio import RATE, Clip, Samples
from assistant.hearing.echo_residue import EchoResidue
from assistant.hearing.echo_trial import EchoTrial
from assistant.hearing.voice_detection import Segmenter

CHUNKS_TO_INTERRUPT = 2
MAX_FAILURES = 3
SETTLES_IN_SECONDS = 5.0


class OwnVoice(Protocol):
    # False while a reply that was cut off for nothing is said again.
    may_be_spoken_over: bool

    def stop(self) -> None: ...


class Canceller(Protocol):
    def cancelled(self, samples: Samples) -> tuple[Samples, Samples]:
        """The sound as it was heard, and without the referee's own voice."""


class AlreadyCancelled:
    """A browser takes out the echo before it sends any sound. It is put on trial like any other canceller."""

    def cancelled(self, samples: Samples) -> tuple[Samples, Samples]:
        return samples, samples


class Listener:
    """The microphone's thread calls `feed`, and any thread the rest."""

    def __init__(
        self,
        segmenter: Segmenter,
        canceller: Canceller | None = None,
        voice: OwnVoice | None = None,
        on_sound: Callable[[Samples], object] = lambda samples: None,
        *,
        needs_a_key: bool = False,
    ) -> None:
        self.segmenter, self.canceller, self._voice, self._on_sound = segmenter, canceller, voice, on_sound
        self._needs_a_key, self._key_pressed, self._is_keyed = needs_a_key, threading.Event(), False
        self._is_trusted, self._failures = False, 0
        self._is_collecting, self._trial = True, EchoTrial()
        self._doubted, self._has_had_an_echo, self._may_pass_early = threading.Event(), False, True
        self._residue, self._seconds_trusted = EchoResidue(), 0.0

    @property
    def is_hearing_speech(self) -> bool:
        return self._is_collecting and self.segmenter.is_speaking

    @property
    def has_settled(self) -> bool:
        """Whether it has listened over so much of its own voice that a poor canceller would have shown itself."""
        return self._seconds_trusted >= SETTLES_IN_SECONDS

    def press_key(self) -> None:
        self._key_pressed.set()

    def doubt(self) -> None:
        """The echo may have moved. The canceller hushes it at first and then loses it, so a whole reply must pass."""
        if self._has_had_an_echo:
            self._doubted.set()

    def distrust(self) -> None:
        """Its own voice got through."""
        self._failures += 1
        self.doubt()

    def start_afresh(self) -> None:
        """A device has changed, so earlier failures say nothing of this one."""
        self._failures = 0
        self.doubt()

    def feed(self, samples: Samples, *, is_echo_due: bool) -> Iterator[Clip]:
        self._has_had_an_echo |= is_echo_due
        # A player who has begun is heard to the end.
        if self._doubted.is_set() and not self.is_hearing_speech:
            self._doubted.clear()
            self._is_trusted, self._may_pass_early, self._trial.has_failed = False, False, True
            self._seconds_trusted = 0.0
        heard, cleaned = self.canceller.cancelled(samples) if self.canceller else (samples, samples)
        self._residue.take(heard, is_echo_due=is_echo_due)
        if self._needs_a_key:
            yield from self._after_a_key(heard)
        elif not is_echo_due:
            if not self._is_collecting:
                self._end_trial()
            self._on_sound(heard)
            yield from self.segmenter.feed(heard, residue_db=self._residue.at_most_db())
        elif self._is_trusted and self._voice and self._voice.may_be_spoken_over and self._is_collecting:
            self._on_sound(cleaned)
            self._seconds_trusted += len(heard) / RATE
            residue_db = self._residue.at_most_db(has_settled=self.has_settled)
            yield from self.segmenter.feed(cleaned, is_the_room=False, residue_db=residue_db)
            if self.segmenter.speech_run >= CHUNKS_TO_INTERRUPT:
                self._voice.stop()
        else:
            self._on_sound(0 * heard)
            yield from self._on_trial(heard, cleaned)

    def _on_trial(self, heard: Samples, cleaned: Samples) -> Iterator[Clip]:
        """Nothing is heard, but it learns whether it could have listened."""
        if self._is_collecting:
            yield from self.segmenter.flush()
            self._is_collecting, self._trial = False, EchoTrial(has_failed=self.canceller is None)
        if not self._trial.has_failed:
            list(self.segmenter.feed(cleaned, is_the_room=False, residue_db=self._residue.at_most_db()))
            self._trial.take(heard, cleaned, self.segmenter.room_db)
            self._trial.has_failed = self.segmenter.speech_run >= CHUNKS_TO_INTERRUPT
        may_listen = self._voice and self._voice.may_be_spoken_over and self._may_pass_early
        if self._trial.has_passed_early and may_listen and not self.segmenter.is_speaking:
            self._is_trusted = self._is_collecting = True

    def _end_trial(self) -> None:
        self.segmenter.discard()
        self._is_collecting = True
        self._is_trusted |= self._trial.has_passed and self._failures < MAX_FAILURES

    def _after_a_key(self, heard: Samples) -> Iterator[Clip]:
        if self._key_pressed.is_set():
            self._key_pressed.clear()
            if self._is_keyed:
                yield from self.segmenter.flush()
            else:
                self.segmenter.begin()
            self._is_keyed = not self._is_keyed
        self._on_sound(heard * self._is_keyed)
        for clip in self.segmenter.feed(heard):
            if self._is_keyed:
                self._is_keyed = clip.stage != "over"
                yield clip
        self._is_collecting = self._is_keyed
