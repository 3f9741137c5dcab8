"""Plays from a microphone, a camera and a keyboard at once. Threads only fill one queue; this loop owns the game."""

import math
import os
import queue
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.app.evening import Evening
from assistant.app.mouth import Mouth
from assistant.game.sightings import Sighting
from assistant.hearing.audio import Clip
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.microphone import Microphone
from assistant.language.phrasebook import line
from assistant.speaking.sounds import Audio

if TYPE_CHECKING:
    from assistant.app.eyes import Eyes

TICK_SECONDS = 0.05
# Someone who stops in the middle of an ask is usually about to finish it.
BREATH_SECONDS = 1.2
# In a room that is never quiet, the referee must get a word in some time.
LONGEST_WAIT_SECONDS = 8.0


@dataclass(frozen=True)
class Typed:
    """`text` is None at the end of the input."""

    text: str | None


class LiveLoop:
    """With no microphone it lasts as long as its typed input and its video do, and only a typed "..." is a silence."""

    def __init__(self, microphone_name: str | None, lines: Iterable[str], folder: Path = Path()) -> None:
        self._inbox: queue.SimpleQueue[Clip | Sighting | Typed | str] = queue.SimpleQueue()
        self._gate = EchoGate()
        self._microphone = None if microphone_name is None else Microphone(microphone_name, self._gate, self._inbox.put)
        self._lines, self._folder, self._has_input = lines, folder, True
        self._playback = threading.Thread()
        self._reply_due = self._quiet_since = time.monotonic()
        self._reply_ended = 0.0

    def run(self, evening: Evening, mouth: Mouth | None, eyes: "Eyes | None" = None) -> None:
        threading.Thread(target=self._read_lines, daemon=True).start()
        try:
            while self._is_wanted(evening, eyes) or any(evening.reply) or self._playback.is_alive():
                if eyes:
                    eyes.follow(evening.host.referee, self._inbox.put)
                self._take_next(evening)
                if any(evening.reply):
                    self._reply_if_free(evening, mouth)
                if self._microphone:
                    evening.display.show_level(self._microphone.level_db)
                    self._notice_silence(evening)
        finally:
            if self._microphone:
                self._microphone.close()
            if eyes:
                eyes.close()

    def _is_wanted(self, evening: Evening, eyes: "Eyes | None") -> bool:
        if self._microphone or (evening.host.is_done and os.isatty(0)):
            return not evening.host.is_done
        is_watching_a_file = eyes is not None and eyes.has_video_left and not evening.host.is_done
        return self._has_input or is_watching_a_file or not self._inbox.empty()

    @property
    def _is_hearing_speech(self) -> bool:
        return self._microphone is not None and self._microphone.is_hearing_speech

    def _notice_silence(self, evening: Evening) -> None:
        now = time.monotonic()
        if self._playback.is_alive() or self._is_hearing_speech or any(evening.reply):
            self._quiet_since = now
        elif now - self._quiet_since > (evening.step.patience_seconds or math.inf):
            self._reply_due = self._quiet_since = now
            evening.silence()

    def _read_lines(self) -> None:
        for text in self._lines:
            self._inbox.put(Typed(text))
        self._inbox.put(Typed(None))

    def _take_next(self, evening: Evening) -> None:
        try:
            item = self._inbox.get(timeout=TICK_SECONDS)
        except queue.Empty:
            return
        was_waiting = any(evening.reply)
        if isinstance(item, Clip):
            evening.spoken(item, math.inf if was_waiting else self._reply_ended)
        elif isinstance(item, Sighting):
            evening.see([item])
        elif isinstance(item, str):
            evening.tell(line(item))
        elif item.text is None:
            self._has_input = False
        else:
            evening.typed(item.text, self._folder, now=time.monotonic() if self._microphone else 0.0)
        self._quiet_since = time.monotonic()
        if evening.step.half_heard or not was_waiting:
            self._reply_due = self._quiet_since + BREATH_SECONDS * evening.step.half_heard
        else:
            self._reply_due = min(self._reply_due, self._quiet_since)

    def _reply_if_free(self, evening: Evening, mouth: Mouth | None) -> None:
        if mouth is None:
            evening.replied()
        elif self._is_free():
            audio = mouth.render(*evening.reply)
            # Someone may have begun to speak meanwhile.
            if self._is_free():
                evening.replied()
                if audio:
                    self._playback = threading.Thread(target=self._play, args=(mouth, audio), daemon=True)
                    self._playback.start()

    def _is_free(self) -> bool:
        waited = time.monotonic() - self._reply_due
        is_quiet = not self._is_hearing_speech or waited > LONGEST_WAIT_SECONDS
        return waited >= 0 and is_quiet and self._inbox.empty() and not self._playback.is_alive()

    def _play(self, mouth: Mouth, audio: Audio) -> None:
        mouth.play(audio, self._gate)
        self._reply_ended = time.monotonic()
