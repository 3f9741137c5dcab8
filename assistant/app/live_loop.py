"""Plays from a microphone, a camera and a keyboard at once. Threads only fill one queue; this loop owns the game."""

import gc
import math
import queue
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.app import terminal
from assistant.app.device_watch import DeviceWatch
from assistant.app.display import warn
from assistant.app.evening import Evening
from assistant.app.home import Listen
from assistant.app.key_menu import KeyMenu
from assistant.app.keyboard import Key, Keyboard
from assistant.app.mouth import Mouth
from assistant.app.playback import Playback
from assistant.app.turn_taking import TurnTaker
from assistant.board.presses import Press
from assistant.game.sightings import Glimpse, Sighting
from assistant.hearing.audio import Clip
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.listener import Listener
from assistant.hearing.microphone import Microphone
from assistant.hearing.voice_detection import PAUSE_SECONDS, Segmenter
from assistant.messages.lines import line
from assistant.messages.steps import Step
from assistant.systems import advice

if TYPE_CHECKING:
    from assistant.app.board_link import BoardLink
    from assistant.app.eyes import Eyes

TICK_SECONDS = 0.05
# Someone who stops in the middle of an ask is usually about to finish it.
BREATH_SECONDS = 1.2
# In a room that is never quiet, the referee must get a word in some time.
LONGEST_WAIT_SECONDS = 8.0
_HOW_TO_BE_HEARD = {"key": "press_to_talk", "name": "call_me"}


@dataclass(frozen=True)
class Typed:
    """`text` is None at the end of the input."""

    text: str | None


class CutShort:
    """The reply was spoken over before most of it was out."""


Item = Clip | Sighting | Glimpse | Typed | Key | Press | CutShort | str


def _keep_sound_flowing() -> None:
    """The sound devices call into Python every 20 ms, and a gap in the speaker's sound upsets the echo canceller."""
    # A full collection over the grammar and the models would hold everything up for longer than that.
    gc.freeze()
    gc.set_threshold(2000, 10, 1000)
    sys.setswitchinterval(0.001)


class LiveLoop:
    """With no microphone it lasts as long as its typed input and its video do, and only a typed "..." is a silence."""

    def __init__(
        self,
        microphone_name: str | None,
        lines: Iterable[str],
        folder: Path = Path(),
        *,
        listener: Listener | None = None,
        listen: Listen = "always",
        outlasts_typing: bool = False,
    ) -> None:
        self._inbox: queue.SimpleQueue[Item] = queue.SimpleQueue()
        self._outlasts_typing = outlasts_typing
        self._listener, self._listen, gate = listener or Listener(Segmenter(early=True)), listen, EchoGate()
        self._playback = Playback(gate, self._listener, lambda: self._inbox.put(CutShort()))
        self._microphone = (
            None if microphone_name is None else Microphone(microphone_name, gate, self._inbox.put, self._listener)
        )
        self._lines, self._folder, self._has_input = lines, folder, True
        self._reply_due = self._quiet_since = time.monotonic()
        self._prepared_for: Step | None = None
        self._to_prepare: Iterator[list[str]] = iter(())
        self._prepared: list[list[str]] = []

    def run(
        self,
        evening: Evening,
        mouth: Mouth | None,
        eyes: "Eyes | None" = None,
        board: "BoardLink | None" = None,
        keyboard: Keyboard | None = None,
    ) -> None:
        self._menu, self._board = KeyMenu(evening), board
        self._turns = TurnTaker(evening, self._listener.segmenter, needs_its_name=self._listen == "name")
        self._turns.is_own_voice = self._playback.is_own_voice
        self._listener.on_sound = evening.recorder.keep_sound
        if self._microphone:
            _keep_sound_flowing()
        open_mouth = mouth if self._microphone or keyboard or board else None
        if open_mouth:
            self._playback.keep_open(open_mouth)
        watch = DeviceWatch(self._microphone, open_mouth, self._inbox.put)
        if board:
            board.send_presses_to(self._inbox.put)
        if self._listen in _HOW_TO_BE_HEARD:
            evening.tell(line(_HOW_TO_BE_HEARD[self._listen]))
        read = partial(self._read_keys, keyboard) if keyboard else self._read_lines
        threading.Thread(target=read, daemon=True).start()
        try:
            while self._is_wanted(evening, eyes) or any(evening.reply) or self._playback.is_playing:
                if eyes:
                    eyes.follow(evening.host.referee, self._inbox.put)
                if any(evening.reply):
                    self._reply_if_free(evening, mouth)
                elif self._microphone and mouth and self._inbox.empty():
                    self._prepare_replies(evening, mouth)
                self._take_next(evening, mouth)
                if evening.private and evening.private.has_news:
                    evening.notice()
                if self._microphone:
                    evening.display.show_level(self._microphone.level_db)
                    self._notice_silence(evening)
        finally:
            watch.close()
            if self._microphone:
                self._microphone.close()
            if eyes:
                eyes.close()

    def _is_wanted(self, evening: Evening, eyes: "Eyes | None") -> bool:
        if self._microphone or self._outlasts_typing or (evening.host.is_done and terminal.has_a_person()):
            return not evening.host.is_done
        is_watching_a_file = eyes is not None and eyes.has_video_left and not evening.host.is_done
        return self._has_input or is_watching_a_file or not self._inbox.empty()

    @property
    def _is_hearing_speech(self) -> bool:
        """The pause after a move that has been taken already doesn't count."""
        microphone = self._microphone
        return bool(microphone and microphone.is_hearing_speech and microphone.last_speech != self._turns.dealt_with)

    def _notice_silence(self, evening: Evening) -> None:
        now = time.monotonic()
        if self._playback.is_playing or self._is_hearing_speech or any(evening.reply):
            self._quiet_since = now
        elif now - self._quiet_since > (evening.step.patience_seconds or math.inf):
            self._reply_due = self._quiet_since = now
            evening.silence()

    def _read_lines(self) -> None:
        for text in self._lines:
            if text:
                self._inbox.put(Typed(text))
            else:
                self._playback.stop()
                self._listener.press_key()
        self._inbox.put(Typed(None))

    def _read_keys(self, keyboard: Keyboard) -> None:
        for press in keyboard.presses():
            was_speaking = self._playback.is_playing
            self._playback.stop(is_for_good=True)
            # Escape is many people's way to silence a voice, and mustn't then stop the game.
            is_only_a_hush = was_speaking and press == Key("escape")
            self._inbox.put(Key("other") if is_only_a_hush else press if isinstance(press, Key) else Typed(press))
        self._inbox.put(Typed(None))

    def _take_next(self, evening: Evening, mouth: Mouth | None) -> None:
        try:
            item = self._inbox.get(timeout=TICK_SECONDS)
        except queue.Empty:
            return
        was_waiting, waited_already = any(evening.reply), 0.0
        if isinstance(item, Clip):
            if not self._take_clip(item, mouth, math.inf if was_waiting else self._playback.ended):
                return
            waited_already = max(0.0, time.monotonic() - item.end_seconds - PAUSE_SECONDS)
        elif isinstance(item, CutShort):
            evening.cut_short()
        elif isinstance(item, Sighting):
            evening.see([item])
        elif isinstance(item, Glimpse):
            evening.glimpsed(item)
            if item.rank is None:
                return
        elif isinstance(item, Key):
            self._take_key(item, evening)
        elif isinstance(item, Press):
            self._playback.stop(is_for_good=True)
            if self._board and (choice := self._board.choice_for(item)):
                evening.chosen(choice, self._now)
        elif isinstance(item, str):
            if not item.startswith(("camera", "held")):
                self._listener.start_afresh()
            evening.tell(line(item))
            if item == "microphone_silent":
                warn(advice().microphone)
        elif item.text is None:
            self._has_input = False
        else:
            evening.typed(item.text, self._folder, self._now)
        self._quiet_since = time.monotonic()
        if evening.step.half_heard or not was_waiting:
            self._reply_due = self._quiet_since + max(0.0, BREATH_SECONDS - waited_already) * evening.step.half_heard
        else:
            self._reply_due = min(self._reply_due, self._quiet_since)

    @property
    def _now(self) -> float:
        return time.monotonic() if self._microphone else 0.0

    def _take_key(self, key: Key, evening: Evening) -> None:
        if evening.private:
            evening.private.hush()
        if not self._menu.press(key.name) and key.name == "enter" and self._listen == "key":
            self._listener.press_key()

    def _take_clip(self, clip: Clip, mouth: Mouth | None, question_ended_seconds: float) -> bool:
        is_stale = self._microphone and self._microphone.last_speech > (clip.number, clip.spoken_length)
        if clip.stage != "over" and is_stale:
            return False
        if mouth:
            # The recogniser needs the processor now.
            mouth.prepare(())
        return self._turns.take(clip, question_ended_seconds)

    def _prepare_replies(self, evening: Evening, mouth: Mouth) -> None:
        """One at each tick, so that nothing waits for it."""
        if evening.step is not self._prepared_for:
            self._prepared_for, self._to_prepare, self._prepared = evening.step, evening.likely_replies(), []
        if not self._is_hearing_speech and (reply := next(self._to_prepare, None)) is not None:
            self._prepared.append(reply)
            mouth.prepare(self._prepared)

    def _reply_if_free(self, evening: Evening, mouth: Mouth | None) -> None:
        if mouth is None:
            evening.replied()
        elif self._is_free():
            audio = mouth.render(*evening.reply)
            # Someone may have begun to speak meanwhile.
            if self._is_free():
                if audio:
                    self._playback.start(mouth, audio, " ".join(evening.reply[1]))
                evening.replied()

    def _is_free(self) -> bool:
        waited = time.monotonic() - self._reply_due
        is_quiet = not self._is_hearing_speech or waited > LONGEST_WAIT_SECONDS
        return waited >= 0 and is_quiet and self._inbox.empty() and not self._playback.is_playing
