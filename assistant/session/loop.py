"""The one loop. Devices only fill its inbox, or hand over their next event when asked, and it alone owns the game."""

import math
from collections.abc import Iterator, Sequence
from typing import Protocol

from assistant.devices.device import Device, Loudness
from assistant.devices.events import Chosen, Event, Glanced, Glimpsed, Heard, KeyPressed, Lull, News, ReplyDue, Told
from assistant.devices.local.playback import Playback
from assistant.hearing.voice_detection import PAUSE_SECONDS
from assistant.messages.steps import Step
from assistant.session.clock import Clock, Inbox
from assistant.session.key_menu import KeyMenu
from assistant.session.session import Session

TICK_SECONDS = 0.05
# Someone who stops in the middle of an ask is usually about to finish it.
BREATH_SECONDS = 1.2
# In a room that is never quiet, the referee must get a word in some time.
LONGEST_WAIT_SECONDS = 8.0
# With no voice to set the pace, each step of a computer player stays on the board this long.
LOOKING_SECONDS = 1.8


class Room(Protocol):
    """What the loop needs to know of a live microphone, to take its turn."""

    @property
    def is_anyone_speaking(self) -> bool: ...
    @property
    def is_recognising(self) -> bool: ...
    @property
    def level_db(self) -> float: ...
    def on_key(self) -> None: ...
    def on_news(self, news: News) -> None: ...


class Loop:
    def __init__(
        self,
        session: Session,
        inbox: Inbox,
        *,
        devices: Sequence[Device] = (),
        script: Iterator[Event] | None = None,
        voice: Playback | None = None,
        room: Room | None = None,
        clock: Clock | None = None,
        script_times_the_replies: bool = False,
    ) -> None:
        """A `script` gives its next event once the last has been answered. Only a `room` times a long silence."""
        self._session, self._inbox, self._devices, self._script = session, inbox, list(devices), script
        self.voice, self.room, self._clock, self._menu = voice, room, clock or Clock(), KeyMenu(session)
        self._script_times_the_replies, self._is_running = script_times_the_replies, False
        self._reply_due = self._quiet_since = self._clock.now()
        self._prepared_for: Step | None = None
        self._to_prepare: Iterator[list[str]] = iter(())
        self._prepared: list[list[str]] = []

    def add(self, device: Device) -> None:
        self._devices.append(device)
        if self._is_running:
            device.start()

    def leave_the_script(self) -> Iterator[Event] | None:
        """What is left of it, for a device to read while others are running."""
        script, self._script = self._script, None
        return script

    def run(self) -> None:
        self._is_running = True
        for device in tuple(self._devices):
            device.start()
        while self._is_wanted:
            self.tick()

    def tick(self) -> None:
        session = self._session
        for device in tuple(self._devices):
            device.follow(session.host)
        if self._owes_a_reply:
            self._reply_if_free()
        elif self.room and self.voice and not (self._is_catching_up or self.room.is_anyone_speaking):
            self._prepare_a_reply(self.voice)
        if self._script and not (self._owes_a_reply or self._is_speaking):
            if event := next(self._script, None):
                self._take(event)
            else:
                self._script = None
        elif event := self._clock.next_event(self._inbox, TICK_SECONDS):
            self._take(event)
            self._inbox.task_done()
        if self._devices and session.seats.has_news:
            session.notice()
        if self.room and session.has_a_clock:
            session.send(Loudness(self.room.level_db))
            self._notice_silence(session.step.patience_seconds)
        elif session.step.continues and session.is_paced:
            self._notice_silence(session.step.patience_seconds if self.voice else LOOKING_SECONDS)

    @property
    def _is_wanted(self) -> bool:
        is_done = self._session.host.is_done
        has_more = self._script or any(device.keeps_it_going(is_done=is_done) for device in self._devices)
        return bool(has_more or self._owes_a_reply or self._is_speaking or not self._inbox.empty())

    @property
    def _owes_a_reply(self) -> bool:
        return any(self._session.reply) and not self._script_times_the_replies

    @property
    def _is_speaking(self) -> bool:
        return self.voice is not None and self.voice.is_playing

    @property
    def _is_catching_up(self) -> bool:
        return (self.room is not None and self.room.is_recognising) or not self._inbox.empty()

    def _take(self, event: Event) -> None:
        session, voice = self._session, self.voice
        was_waiting, waited_already = any(session.reply), 0.0
        # No time passes between the lines of a script.
        now = 0.0 if self._script else self._clock.now()
        match event:
            case KeyPressed(key=key):
                self._take_key(key, now)
            case ReplyDue():
                self._reply()
            case Heard(clip=clip):
                waited_already = max(0.0, now - clip.end_seconds - PAUSE_SECONDS)
                session.take(
                    event, now, (math.inf if was_waiting else voice.ended if voice else 0.0) if self.room else 0.0
                )
            case _:
                if voice and isinstance(event, Chosen) and not event.seat:
                    voice.stop(is_for_good=True)
                if self.room and isinstance(event, Told):
                    self.room.on_news(event.news)
                session.take(event, now)
        is_a_hint = isinstance(event, Glimpsed) and not (event.glimpse.rank or event.glimpse.fan)
        if is_a_hint or (isinstance(event, Glanced) and not any(session.reply)):
            return
        self._quiet_since = self._clock.now()
        if session.step.half_heard and not self._script:
            self._reply_due = self._quiet_since + max(0.0, BREATH_SECONDS - waited_already)
        else:
            self._reply_due = min(self._reply_due, self._quiet_since) if was_waiting else self._quiet_since

    def _take_key(self, key: str, now: float) -> None:
        # Escape is many people's way to silence a voice, and mustn't then stop the game.
        is_only_a_hush = self._is_speaking and key == "escape"
        if self.voice:
            self.voice.stop(is_for_good=True)
        self._session.seats.hush()
        if not self._menu.press("other" if is_only_a_hush else key, now) and key == "enter" and self.room:
            self.room.on_key()

    def _notice_silence(self, patience_seconds: float | None) -> None:
        now, is_anyone_speaking = self._clock.now(), self.room is not None and self.room.is_anyone_speaking
        if self._is_speaking or is_anyone_speaking or self._is_catching_up or self._owes_a_reply:
            self._quiet_since = now
        elif now - self._quiet_since > (patience_seconds or math.inf):
            self._take(Lull("clock"))

    def _prepare_a_reply(self, voice: Playback) -> None:
        """One at each tick, so that nothing waits for it."""
        session = self._session
        if session.step is not self._prepared_for:
            self._prepared_for, self._to_prepare, self._prepared = session.step, session.likely_replies(), []
        if reply := next(self._to_prepare, None):
            self._prepared.append(reply)
            voice.prepare(self._prepared)

    def _reply_if_free(self) -> None:
        if self.voice is None or self._is_free():
            self._reply()

    def _reply(self) -> None:
        sound, sentences = self._session.reply
        audio = self.voice.render(sound, sentences, self._session.reply_voices) if self.voice else None
        if self.voice and audio:
            # Someone may have begun to speak while it was being rendered.
            if not self._is_free():
                return
            self.voice.start(audio, " ".join(sentences))
        self._session.replied()

    def _is_free(self) -> bool:
        waited = self._clock.now() - self._reply_due
        is_quiet = not (self.room and self.room.is_anyone_speaking) or waited > LONGEST_WAIT_SECONDS
        return waited >= 0 and is_quiet and not (self._is_catching_up or self._is_speaking)
