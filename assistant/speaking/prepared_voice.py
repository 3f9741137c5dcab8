"""A voice that renders likely replies before they are wanted, and keeps the latest ones."""

import threading
from collections import OrderedDict, deque
from collections.abc import Iterable

from assistant.errors import GofishError
from assistant.speaking.sounds import Audio
from assistant.speaking.voice import Voice

# About 20 MB.
MAX_SAMPLES_KEPT = 5_000_000


class PreparedVoice:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._kept: OrderedDict[str, Audio] = OrderedDict()
        self._wanted: deque[str] = deque()
        self._rendering, self._has_work = threading.Lock(), threading.Condition()
        self._is_working = True
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def restarts(self) -> int:
        return self._voice.restarts

    def prepare(self, texts: Iterable[str]) -> None:
        with self._has_work:
            self._wanted = deque(texts)
            self._has_work.notify()

    def set_speed(self, words_per_minute: int) -> None:
        with self._rendering, self._has_work:
            if words_per_minute != self._voice.words_per_minute:
                self._voice.words_per_minute = words_per_minute
                self._kept.clear()

    def render(self, text: str) -> Audio:
        self.prepare(())
        return self._remembered(text) or self._rendered(text)

    def close(self) -> None:
        with self._has_work:
            self._is_working = False
            self._has_work.notify()
        self._voice.close()

    def _remembered(self, text: str) -> Audio | None:
        with self._has_work:
            if text in self._kept:
                self._kept.move_to_end(text)
            return self._kept.get(text)

    def _rendered(self, text: str) -> Audio:
        with self._rendering:
            audio = self._remembered(text) or self._voice.render(text)
            with self._has_work:
                self._kept[text] = audio
                while sum(len(each.samples) for each in self._kept.values()) > MAX_SAMPLES_KEPT:
                    self._kept.popitem(last=False)
        return audio

    def _work(self) -> None:
        while True:
            with self._has_work:
                self._has_work.wait_for(lambda: self._wanted or not self._is_working)
                if not self._is_working:
                    return
                text = self._wanted.popleft()
            try:
                self._rendered(text)
            except GofishError:
                # The next real reply will say what is wrong, and mustn't be kept waiting for it.
                return
