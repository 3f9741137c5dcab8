"""What is waiting to be said aloud, and what becomes of it when play or a player gets in first."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.language.phrasebook import Phrasebook
from assistant.messages.lines import Line
from assistant.messages.steps import Sound
from assistant.warning import for_the_ear


class _Sentence(NamedTuple):
    words: str
    is_news: bool
    # Whoever cuts an answer short has heard enough of it.
    is_an_answer: bool = False
    voice: str | None = None


class Outbox:
    def __init__(self, phrasebook: Phrasebook) -> None:
        self._phrasebook = phrasebook
        self._waiting: list[_Sentence] = []
        self._last_said: list[_Sentence] = []
        self._warnings: list[str] = []
        self.sound: Sound | None = None

    @property
    def reply(self) -> tuple[Sound | None, list[str]]:
        return self.sound, [*self._warnings, *(each.words for each in self._waiting)]

    @property
    def voices(self) -> list[str | None]:
        """The character, if any, who speaks in each sentence of the reply."""
        return [*(None for _ in self._warnings), *(each.voice for each in self._waiting)]

    def add(self, lines: Sequence[Line], words: Sequence[str], *, is_an_answer: bool) -> None:
        for said, text in zip(lines, words, strict=True):
            is_news = self._phrasebook.is_news(said) and not is_an_answer
            self._waiting.append(_Sentence(text, is_news, is_an_answer, said.voice))

    def warn(self, message: str) -> None:
        self._warnings.append(for_the_ear(message))

    def murmur(self, aside: Line, words: str) -> None:
        self.overtake()
        self.add([aside], [words], is_an_answer=True)

    def overtake(self) -> bool:
        """Keeps only the news. Whether anything was dropped that the next line must make up for."""
        has_lost_something = not all(each.is_news or each.is_an_answer for each in self._waiting)
        self._waiting = [each for each in self._waiting if each.is_news]
        return has_lost_something

    def replied(self) -> None:
        self.sound, self._warnings, self._waiting, self._last_said = None, [], [], self._waiting

    def cut_short(self) -> None:
        again = [each for each in self._last_said if not each.is_an_answer]
        self._waiting, self._last_said = self._waiting or again, []
