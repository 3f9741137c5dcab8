"""Keeps each reply short enough for a young child, by holding the rest back until they have had a chance to speak."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.game.rules import Rules
from assistant.language.pack import LanguagePack
from assistant.language.phrasebook import Phrasebook
from assistant.messages.characters import in_voices
from assistant.messages.lines import Line
from assistant.messages.steps import Step

MAX_REPLY_SECONDS = 8.0
# The chance to speak between two parts of a long reply.
GAP_SECONDS = 1.0
# These err on the long side for espeak-ng at the usual 165 words a minute. The margin is for a sound.
LETTER_SECONDS, WORD_SECONDS, CLAUSE_SECONDS, SENTENCE_SECONDS, MARGIN_SECONDS = 0.04, 0.14, 0.25, 0.4, 0.5


def seconds_for(text: str) -> float:
    letters, clauses, sentences = (len(re.findall(marks, text)) for marks in (r"\w", "[,:;]", "[.!?]"))
    pauses = CLAUSE_SECONDS * clauses + SENTENCE_SECONDS * sentences
    return LETTER_SECONDS * letters + WORD_SECONDS * len(text.split()) + pauses


def _slowed_by(text: str, voice: str | None) -> float:
    """A voice that is lower than the referee's is slower too."""
    return sum(seconds_for(words) * max(0.0, 1 / pitch - 1) for words, pitch in in_voices(text, voice))


class Pacer:
    def __init__(self, pack: LanguagePack) -> None:
        self._phrasebook = Phrasebook(pack)
        self._waiting: list[Line] = []
        self.last_said: tuple[Line, ...] = ()

    @property
    def has_more(self) -> bool:
        return bool(self._waiting)

    def fits(self, lines: Sequence[Line], rules: Rules) -> bool:
        """Whichever of their wordings are chosen."""
        seconds = (
            max(
                seconds_for(text) + _slowed_by(text, said.voice) for text in self._phrasebook.all_words_for(said, rules)
            )
            for said in self._for_a_child(lines)
        )
        return sum(seconds) <= MAX_REPLY_SECONDS - MARGIN_SECONDS

    def paced(self, step: Step, *, overtakes: bool = True) -> Step:
        """A new reply goes first. If play has moved on, only the news of the old one is still said."""
        if not step.lines:
            return replace(step, continues=True, patience_seconds=GAP_SECONDS) if self._waiting else step
        kept = [said for said in self._waiting if not overtakes or self._phrasebook.is_news(said)]
        self.last_said = tuple(self._for_a_child(step.lines))
        self._waiting = [*self.last_said, *kept]
        return self.more(step)

    def more(self, step: Step) -> Step:
        count = 1
        while count < len(self._waiting) and self.fits(self._waiting[: count + 1], step.rules):
            count += 1
        lines, self._waiting = tuple(self._waiting[:count]), self._waiting[count:]
        step = replace(step, lines=lines)
        return replace(step, continues=True, patience_seconds=GAP_SECONDS) if self._waiting else step

    def drop_the_rest(self) -> None:
        self._waiting = []

    def _for_a_child(self, lines: Sequence[Line]) -> Iterator[Line]:
        """In gentler words, and with long lists cut into several sentences."""
        for said in lines:
            yield from (self._phrasebook.in_the_manner(piece, "gentle") for piece in self._phrasebook.in_pieces(said))
