"""Turns live sound into events, on a thread of its own."""

import gc
import math
import queue
import sys
import threading
import time
from functools import partial
from typing import NamedTuple

from assistant.devices.device import Device
from assistant.devices.events import Event, Heard, News, Told
from assistant.devices.local.playback import Playback
from assistant.hearing.audio import Clip, Samples
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.listener import Canceller, Listener
from assistant.hearing.sound_stream import SoundStream
from assistant.hearing.voice_detection import SILENCE_DB, Segmenter
from assistant.messages.observations import Utterance
from assistant.session.clock import Inbox
from assistant.session.own_voice import is_own_voice
from assistant.session.session import Session
from assistant.session.turn_taking import TurnTaker
from assistant.storage.home import Settings
from assistant.systems import advice
from assistant.warning import warn

_HOW_TO_BE_HEARD = {"key": News.PRESS_TO_TALK, "name": News.CALL_ME}
# The table's microphone may be a phone too, whose sound comes this much later.
NETWORK_SECONDS = 0.1


class _Ear(NamedTuple):
    sound: SoundStream
    turns: TurnTaker


class _Held(NamedTuple):
    """What was said into one seat's phone while its button was held."""

    seat: str
    clip: Clip


class LiveEars(Device):
    """One microphone at a time is the table's, so that nothing is heard twice.

    It recognises a clip only once the loop has taken in the last, so that it knows what is expected.
    """

    def __init__(self, session: Session, inbox: Inbox, settings: Settings, gate: EchoGate) -> None:
        self._session, self._inbox, self._settings, self._gate = session, inbox, settings, gate
        self._clips: queue.Queue[tuple[_Ear, Clip] | _Held] = queue.Queue()
        self._ears: dict[SoundStream, _Ear] = {}
        self._ear: _Ear | None = None
        # When each seat's button was last pressed and let go.
        self._holds: dict[str, tuple[float, float]] = {}
        self._failure: BaseException | None = None
        self.voice: Playback | None = None

    @property
    def may_be_spoken_over(self) -> bool:
        """In a very loud room, it would never get to finish."""
        return self.voice is not None and self._settings.talk_over and self._settings.listen == "always"

    def new_stream(self, canceller: Canceller | None) -> SoundStream:
        session, listen = self._session, self._settings.listen
        segmenter = Segmenter(early=True, unfinished_seconds=self._settings.wait_seconds)
        listener = Listener(segmenter, canceller, self.voice, session.recorder.keep_sound, needs_a_key=listen == "key")
        is_its_own = partial(self._is_own_voice, listener)
        turns = TurnTaker(session, segmenter, needs_its_name=listen == "name", is_own_voice=is_its_own)
        sound: SoundStream = SoundStream(listener, self._gate, lambda clip: self._clips.put((self._ears[sound], clip)))
        self._ears[sound] = _Ear(sound, turns)
        return sound

    def listen_to(self, sound: SoundStream | None) -> None:
        for each in self._ears:
            each.is_on = each is sound
        self._ear = self._ears[sound] if sound else None
        self._session.set_the_clock(has_one=sound is not None)

    def hold(self, seat: str) -> None:
        """Any thread may call this and `let_go`."""
        self._holds = self._holds | {seat: (time.monotonic(), math.inf)}

    def let_go(self, seat: str, samples: Samples) -> None:
        start, end = self._holds[seat][0], time.monotonic()
        self._clips.put(_Held(seat, Clip(samples, start, end)))
        self._holds = self._holds | {seat: (start, end)}

    def start(self) -> None:
        # The sound devices call into Python every 20 ms, and a gap in the speaker's sound upsets the echo canceller.
        # A full collection over the grammar and the models would hold everything up for longer than that.
        gc.freeze()
        gc.set_threshold(2000, 10, 1000)
        sys.setswitchinterval(0.001)
        if news := _HOW_TO_BE_HEARD.get(self._settings.listen):
            self._inbox.put(Told("microphone", news))
        threading.Thread(target=self._recognise, name="recogniser", daemon=True).start()

    def keeps_it_going(self, *, is_done: bool) -> bool:
        if self._failure:
            raise self._failure
        return self._ear is not None and not is_done

    @property
    def is_anyone_speaking(self) -> bool:
        """The pause after a move that has been taken already doesn't count."""
        ear, is_held = self._ear, any(end == math.inf for _, end in self._holds.values())
        return is_held or bool(ear and ear.sound.is_hearing_speech and ear.sound.last_speech != ear.turns.dealt_with)

    @property
    def is_recognising(self) -> bool:
        return bool(self._clips.unfinished_tasks)

    @property
    def level_db(self) -> float:
        return self._ear.sound.listener.segmenter.level_db if self._ear else SILENCE_DB

    def on_key(self) -> None:
        if self._ear and self._settings.listen == "key":
            self._ear.sound.listener.press_key()

    def on_news(self, news: News) -> None:
        if news.startswith(("microphone", "speaker", News.AWAKE)):
            self.start_afresh()
        if news is News.MICROPHONE_SILENT:
            warn(advice().microphone)

    def start_afresh(self) -> None:
        for sound in self._ears:
            sound.listener.start_afresh()

    def _recognise(self) -> None:
        try:
            for arrival in iter(self._clips.get, None):
                self._inbox.join()
                if (
                    event := self._from_a_seat(*arrival)
                    if isinstance(arrival, _Held)
                    else self._from_the_table(*arrival)
                ):
                    self._inbox.put(event)
                self._clips.task_done()
        # The loop raises it, or the game would go on deaf.
        except Exception as error:  # noqa: BLE001
            self._failure = error

    def _from_the_table(self, ear: _Ear, clip: Clip) -> Event | None:
        is_overtaken = clip.stage != "over" and ear.sound.last_speech > (clip.number, clip.spoken_length)
        # A seat's own microphone is nearer, and knows who spoke.
        middle = (clip.start_seconds + clip.end_seconds) / 2
        if is_overtaken or any(start <= middle <= end + NETWORK_SECONDS for start, end in self._holds.values()):
            return None
        if self.voice:
            # The recogniser needs the processor now.
            self.voice.prepare(())
        return ear.turns.take(clip)

    def _from_a_seat(self, seat: str, clip: Clip) -> Event:
        return Heard("phone", clip, self._session.recogniser.recognise(clip, seat), seat=seat)

    def _is_own_voice(self, listener: Listener, clip: Clip, utterance: Utterance) -> bool:
        return self.voice is not None and is_own_voice(self.voice, listener, clip, utterance)
