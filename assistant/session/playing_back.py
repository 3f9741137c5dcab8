"""Turns a recording of a whole game, and any video of it, into events as they are asked for."""

import heapq
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.devices.events import Event, Glanced, Lull, Sighted
from assistant.hearing.audio import Clip
from assistant.hearing.voice_detection import Segmenter, utterances_in
from assistant.session.session import Session
from assistant.session.turn_taking import TurnTaker
from assistant.storage.home import Settings

if TYPE_CHECKING:
    from assistant.seeing.camera import Frame
    from assistant.seeing.watcher import Lookout


def events_in_a_recording(session: Session, path: Path, video: Path | None, settings: Settings) -> Iterator[Event]:
    """A video of the same game is taken to begin at the same moment."""
    from assistant.hearing.sound_files import stream_recording

    segmenter = Segmenter(early=True, unfinished_seconds=settings.wait_seconds)
    turns = TurnTaker(session, segmenter, needs_its_name=settings.listen == "name")
    blocks = map(session.recorder.keep_sound, stream_recording(path))
    clips = ((clip.end_seconds, clip) for clip in utterances_in(blocks, segmenter))
    quiet_since, watching = 0.0, _Watching(session)
    for seconds, arrival in heapq.merge(clips, _frames(video), key=lambda timed: timed[0]):
        seen = [] if isinstance(arrival, Clip) else watching.events_in(arrival)
        is_news = isinstance(arrival, Clip) or any(isinstance(each, Sighted) for each in seen)
        patience, began = session.step.patience_seconds, arrival.start_seconds if isinstance(arrival, Clip) else seconds
        if is_news and patience is not None and began - quiet_since >= patience:
            yield Lull("recording", is_over=True)
        yield from filter(None, [turns.take(arrival)]) if isinstance(arrival, Clip) else seen
        quiet_since = seconds if is_news else quiet_since


def _frames(video: Path | None) -> "Iterator[tuple[float, Clip | Frame]]":
    if video:
        from assistant.seeing.camera import video_frames

        yield from ((frame.seconds, frame) for frame in video_frames(video))


class _Watching:
    """Looks at each frame only when its time has come, since the deck and the size of a book may have changed."""

    def __init__(self, session: Session) -> None:
        self._session, self._has_a_game = session, False
        self._lookout: Lookout | None = None

    def events_in(self, frame: "Frame") -> list[Event]:
        from assistant.seeing.watcher import Lookout

        host = self._session.host
        if self._lookout is None or (host.referee and not self._has_a_game):
            self._lookout, self._has_a_game = (
                Lookout(host.rules.book_size, self._session.decks.eyes),
                bool(host.referee),
            )
        look = self._lookout.look(frame)
        events: list[Event] = [Sighted("video", [each]) for each in look.sightings if host.referee]
        return events if look.glance is None else [*events, Glanced("video", look.glance)]
