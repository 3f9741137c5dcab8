"""Plays from the microphone, with the keyboard beside it. Threads only fill one queue, and this loop owns the game."""

import math
import queue
import threading
import time
from dataclasses import dataclass

from assistant.app.evening import Evening
from assistant.app.mouth import Mouth
from assistant.app.replay_loops import keyboard_lines
from assistant.hearing.audio import Clip
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.microphone import Microphone, Trouble
from assistant.language.phrasebook import line
from assistant.speaking.sounds import Audio

TICK_SECONDS = 0.05
# Someone who stops in the middle of an ask is usually about to finish it.
BREATH_SECONDS = 1.2
# In a room that is never quiet, the referee must get a word in some time.
LONGEST_WAIT_SECONDS = 8.0


@dataclass(frozen=True)
class Typed:
    text: str


class LiveLoop:
    def __init__(self, microphone_name: str) -> None:
        self._inbox: queue.SimpleQueue[Clip | Trouble | Typed] = queue.SimpleQueue()
        self._gate = EchoGate()
        self._microphone = Microphone(microphone_name, self._gate, self._inbox.put)
        self._playback = threading.Thread()
        self._reply_due = self._quiet_since = time.monotonic()
        self._reply_ended = 0.0

    def run(self, evening: Evening, mouth: Mouth | None) -> None:
        threading.Thread(target=self._read_keyboard, daemon=True).start()
        try:
            while not evening.host.is_done or any(evening.reply) or self._playback.is_alive():
                self._take_next(evening)
                evening.display.show_level(self._microphone.level_db)
                if self._playback.is_alive() or self._microphone.is_hearing_speech:
                    self._quiet_since = time.monotonic()
                if any(evening.reply):
                    self._reply_if_free(evening, mouth)
                elif time.monotonic() - self._quiet_since > (evening.step.patience_seconds or math.inf):
                    self._reply_due = self._quiet_since = time.monotonic()
                    evening.silence()
        finally:
            self._microphone.close()

    def _read_keyboard(self) -> None:
        for text in keyboard_lines():
            self._inbox.put(Typed(text))

    def _take_next(self, evening: Evening) -> None:
        try:
            item = self._inbox.get(timeout=TICK_SECONDS)
        except queue.Empty:
            return
        was_waiting = any(evening.reply)
        if isinstance(item, Clip):
            evening.spoken(item, math.inf if was_waiting else self._reply_ended)
        elif isinstance(item, Typed):
            evening.typed(item.text, now=time.monotonic())
        else:
            evening.tell(line(item))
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
        is_quiet = not self._microphone.is_hearing_speech or waited > LONGEST_WAIT_SECONDS
        return waited >= 0 and is_quiet and self._inbox.empty() and not self._playback.is_alive()

    def _play(self, mouth: Mouth, audio: Audio) -> None:
        mouth.play(audio, self._gate)
        self._reply_ended = time.monotonic()
