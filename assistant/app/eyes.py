"""Keeps a camera watching whichever game is being played."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from assistant.game.sightings import Sighting
from assistant.referee.referee import Referee
from assistant.seeing.health import Notice
from assistant.seeing.sources import parse_source
from assistant.seeing.watcher import Watcher


class Eyes:
    def __init__(self, camera: str) -> None:
        self._source = parse_source(camera)
        self.video = self._source if isinstance(self._source, Path) else None
        self._watcher: Watcher | None = None
        self._referee: Referee | None = None
        self._laid: Counter[str] = Counter()
        self._has_ended = False

    @property
    def has_video_left(self) -> bool:
        return bool(self.video and self._watcher) and not self._has_ended

    def follow(self, referee: Referee | None, deliver: Callable[[Sighting | str], None]) -> None:
        """Trouble is delivered as the key of its reply. A new game is watched afresh, but a video just plays on."""

        def report(news: Sighting | Notice) -> None:
            if news is Notice.ENDED:
                self._has_ended = True
            else:
                deliver(news if isinstance(news, Sighting) else f"camera_{news}")

        if referee is None:
            return
        if referee is not self._referee and not (self.video and self._watcher):
            self.close()
            self._watcher = Watcher(self._source, referee.state.rules.book_size, report)
            self._watcher.start()
        before, self._referee = self._laid, referee
        self._laid = Counter(book.rank for book in referee.state.books)
        if self._watcher:
            for rank in before - self._laid:
                self._watcher.forget(rank)

    def close(self) -> None:
        if self._watcher:
            self._watcher.stop()
