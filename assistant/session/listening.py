"""Turns sound into events: a live microphone's on a thread of its own, and a recording's as they are asked for."""

import gc
import heapq
import queue
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from assistant.devices.device import Device
from assistant.devices.events import Event, Lull, News, Sighted, Told
from assistant.devices.local.microphone import Microphone
from assistant.devices.local.playback import Playback
from assistant.game.sightings import Sighting
from assistant.hearing.audio import Clip
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.listener import Listener
from assistant.hearing.voice_detection import Segmenter, utterances_in
from assistant.messages.observations import Utterance
from assistant.session.clock import Inbox
from assistant.session.session import Session
from assistant.session.turn_taking import TurnTaker
from assistant.storage.home import Settings
from assistant.systems import advice
from assistant.warning import warn

_HOW_TO_BE_HEARD = {"key": News.PRESS_TO_TALK, "name": News.CALL_ME}


class LiveEars(Device):
    """It recognises a clip only once the loop has taken in the last, so that it knows what is expected."""

    def __init__(
        self,
        session: Session,
        inbox: Inbox,
        settings: Settings,
        listener: Listener,
        gate: EchoGate,
        voice: Playback | None,
    ) -> None:
        self._inbox, self._listener, self._voice, self._listen = inbox, listener, voice, settings.listen
        self._clips: queue.Queue[Clip] = queue.Queue()
        self._turns = TurnTaker(
            session, listener.segmenter, needs_its_name=settings.listen == "name", is_own_voice=self._is_own_voice
        )
        self._failure: BaseException | None = None
        self.microphone = Microphone(settings.microphone, gate, self._from_the_microphone, listener)

    def start(self) -> None:
        # The sound devices call into Python every 20 ms, and a gap in the speaker's sound upsets the echo canceller.
        # A full collection over the grammar and the models would hold everything up for longer than that.
        gc.freeze()
        gc.set_threshold(2000, 10, 1000)
        sys.setswitchinterval(0.001)
        if news := _HOW_TO_BE_HEARD.get(self._listen):
            self._inbox.put(Told("microphone", news))
        threading.Thread(target=self._recognise, name="recogniser", daemon=True).start()

    def keeps_it_going(self, *, is_done: bool) -> bool:
        if self._failure:
            raise self._failure
        return not is_done

    def close(self) -> None:
        self.microphone.close()

    @property
    def is_anyone_speaking(self) -> bool:
        """The pause after a move that has been taken already doesn't count."""
        return self.microphone.is_hearing_speech and self.microphone.last_speech != self._turns.dealt_with

    @property
    def is_recognising(self) -> bool:
        return bool(self._clips.unfinished_tasks)

    @property
    def level_db(self) -> float:
        return self.microphone.level_db

    def on_key(self) -> None:
        if self._listen == "key":
            self._listener.press_key()

    def on_news(self, news: News) -> None:
        if news.startswith(("microphone", "speaker", News.AWAKE)):
            self._listener.start_afresh()
        if news is News.MICROPHONE_SILENT:
            warn(advice().microphone)

    def _from_the_microphone(self, arrival: Clip | News) -> None:
        self._clips.put(arrival) if isinstance(arrival, Clip) else self._inbox.put(Told("microphone", arrival))

    def _recognise(self) -> None:
        try:
            for clip in iter(self._clips.get, None):
                self._inbox.join()
                if clip.stage == "over" or self.microphone.last_speech <= (clip.number, clip.spoken_length):
                    if self._voice:
                        # The recogniser needs the processor now.
                        self._voice.prepare(())
                    if event := self._turns.take(clip):
                        self._inbox.put(event)
                self._clips.task_done()
        # The loop raises it, or the game would go on deaf.
        except Exception as error:  # noqa: BLE001
            self._failure = error

    def _is_own_voice(self, clip: Clip, utterance: Utterance) -> bool:
        is_an_echo = bool(self._listener.canceller and self._voice and self._voice.is_own_voice(clip, utterance))
        if is_an_echo:
            self._listener.distrust()
        return is_an_echo


def events_in_a_recording(session: Session, path: Path, video: Path | None, settings: Settings) -> Iterator[Event]:
    """A video of the same game is taken to begin at the same moment."""
    from assistant.hearing.sound_files import stream_recording

    segmenter = Segmenter(early=True, unfinished_seconds=settings.wait_seconds)
    turns = TurnTaker(session, segmenter, needs_its_name=settings.listen == "name")
    blocks = map(session.recorder.keep_sound, stream_recording(path))
    clips = ((clip.end_seconds, clip) for clip in utterances_in(blocks, segmenter))
    quiet_since = 0.0
    for seconds, arrival in heapq.merge(clips, _sightings(video, session), key=lambda timed: timed[0]):
        patience, began = session.step.patience_seconds, arrival.start_seconds if isinstance(arrival, Clip) else seconds
        if patience is not None and began - quiet_since >= patience:
            yield Lull("recording", is_over=True)
        if event := turns.take(arrival) if isinstance(arrival, Clip) else Sighted("video", [arrival]):
            yield event
        quiet_since = seconds


def _sightings(video: Path | None, session: Session) -> Iterator[tuple[float, Clip | Sighting]]:
    if video:
        from assistant.seeing.watcher import sightings_in_video

        yield from sightings_in_video(video, session.host.rules.book_size)
