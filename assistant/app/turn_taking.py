"""Decides when an utterance is over: at once if it is a whole move, and only after a wait if it has broken off."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from assistant.app.evening import Evening
from assistant.hearing.audio import Clip
from assistant.hearing.voice_detection import Segmenter
from assistant.language.answers import essence, is_broken_off, is_whole
from assistant.language.text import words
from assistant.messages.lines import line
from assistant.messages.observations import Context, Utterance

# How long "Referee" on its own keeps it listening, and how many words may come before its name.
CALLED_SECONDS, MAX_WORDS_BEFORE_ITS_NAME = 8.0, 2


class Heard(NamedTuple):
    clip: Clip
    context: Context
    utterance: Utterance


class TurnTaker:
    def __init__(self, evening: Evening, segmenter: Segmenter, *, needs_its_name: bool = False) -> None:
        self._evening, self._segmenter, self._needs_its_name = evening, segmenter, needs_its_name
        self._vocabulary = evening.parser.pack.words
        self.is_own_voice: Callable[[Clip, Utterance], bool] = lambda clip, utterance: False
        self._latest: Heard | None = None
        # The last part of the utterance in progress to have been acted on, and the sample at which it begins.
        self._taken: Heard | None = None
        self._taken_from = 0
        self._called_until_seconds = -1.0

    @property
    def dealt_with(self) -> tuple[int, int] | None:
        """The number and spoken length of what has been acted on ahead of its end."""
        return (self._taken.clip.number, self._taken_from + self._taken.clip.spoken_length) if self._taken else None

    def take(self, offered: Clip, question_ended_seconds: float = 0.0) -> bool:
        """Whether the referee was given anything."""
        if self.dealt_with == (offered.number, offered.spoken_length):
            return False
        if self._taken and self._taken.clip.number != offered.number:
            self._taken = None
        start = self.dealt_with[1] if self.dealt_with else 0
        clip = _from(offered, start, self._taken.clip.end_seconds) if self._taken else offered
        heard = self._understood(clip)
        if clip.stage == "begun" and is_broken_off(heard.utterance, heard.context, self._vocabulary.fillers):
            self._segmenter.wait_longer(offered)
        if clip.stage == "begun" or (clip.stage == "held" and not is_whole(heard.utterance, heard.context)):
            return False
        if self._taken and not is_whole(heard.utterance, heard.context) and self._says_no_more(self._taken, offered):
            self._taken = self._taken._replace(clip=_from(offered, self._taken_from, self._taken.clip.start_seconds))
            return False
        if self.is_own_voice(clip, heard.utterance) or not self._is_called(heard):
            return False
        self._taken, self._taken_from = heard, start
        self._evening.act_on(heard.clip, heard.utterance, question_ended_seconds)
        return True

    def _understood(self, clip: Clip) -> Heard:
        """An early hearing stands unless the game has moved on, or it was doubtful and there is now more sound."""
        context, latest = self._evening.context_at(clip.start_seconds), self._latest
        if latest and _span(latest.clip) == _span(clip) and vars(latest.context) == vars(context):
            is_sure = any(reading.is_sure for reading in latest.utterance.readings[:1])
            if is_sure or clip.stage != "over":
                return latest
        self._latest = Heard(clip, context, self._evening.understand(clip.samples, context))
        return self._latest

    def _says_no_more(self, taken: Heard, offered: Clip) -> bool:
        """Whether what followed was only the end of the same sentence: "I have two... tens"."""
        whole = self._evening.understand(offered.samples[self._taken_from :], taken.context)
        if not (whole.readings and taken.utterance.readings) or len(words(whole.text)) <= len(
            words(taken.utterance.text)
        ):
            return False
        before, now = (essence(each.readings[0].meanings, taken.context.listening) for each in (taken.utterance, whole))
        return before == now

    def _is_called(self, heard: Heard) -> bool:
        if not self._needs_its_name or self._taken:
            return True
        said, clip = words(heard.utterance.text), heard.clip
        has_its_name = not self._vocabulary.wake_words.isdisjoint(said[: MAX_WORDS_BEFORE_ITS_NAME + 1])
        if has_its_name and self._vocabulary.fillers.issuperset(said):
            self._called_until_seconds = clip.end_seconds + CALLED_SECONDS
            self._evening.tell(line("listening"))
            return False
        was_called = clip.start_seconds <= self._called_until_seconds
        if heard.utterance.readings:
            self._called_until_seconds = -1.0
        return has_its_name or was_called


def _from(clip: Clip, start: int, start_seconds: float) -> Clip:
    length = clip.spoken_length - start
    return replace(clip, samples=clip.samples[start:], start_seconds=start_seconds, spoken_length=length)


def _span(clip: Clip) -> tuple[int, int]:
    return clip.number, clip.spoken_length
