"""Decides when an utterance is over: at once if it is a whole move, and only after a wait if it has broken off."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from assistant.devices.events import Event, Heard, News, Told
from assistant.hearing.audio import Clip
from assistant.hearing.voice_detection import Segmenter
from assistant.language.answers import essence, is_broken_off, is_whole
from assistant.language.text import words
from assistant.messages.observations import Context, Utterance
from assistant.session.session import Session

# How long "Referee" on its own keeps it listening, and how many words may come before its name.
CALLED_SECONDS, MAX_WORDS_BEFORE_ITS_NAME = 8.0, 2
CLEARLY_HEARD = math.log(0.9)


class _Tried(NamedTuple):
    clip: Clip
    context: Context
    utterance: Utterance


class TurnTaker:
    def __init__(
        self,
        session: Session,
        segmenter: Segmenter,
        *,
        needs_its_name: bool = False,
        is_own_voice: Callable[[Clip, Utterance], bool] = lambda clip, utterance: False,
    ) -> None:
        self._session, self._segmenter, self._needs_its_name = session, segmenter, needs_its_name
        self._vocabulary = session.parser.pack.words
        self._is_own_voice = is_own_voice
        self._latest: _Tried | None = None
        # The last part of the utterance in progress to have been acted on, and the sample at which it begins.
        self._taken: _Tried | None = None
        self._taken_from = 0
        self._called_until_seconds = -1.0

    @property
    def dealt_with(self) -> tuple[int, int] | None:
        """The number and spoken length of what has been acted on ahead of its end."""
        return (self._taken.clip.number, self._taken_from + self._taken.clip.spoken_length) if self._taken else None

    def take(self, offered: Clip) -> Event | None:
        """What the referee should be given, if anything."""
        if self.dealt_with == (offered.number, offered.spoken_length):
            return None
        if self._taken and self._taken.clip.number != offered.number:
            self._taken = None
        start = self.dealt_with[1] if self.dealt_with else 0
        clip = _from(offered, start, self._taken.clip.end_seconds) if self._taken else offered
        heard = self._understood(clip)
        if clip.stage == "begun" and is_broken_off(heard.utterance, heard.context, self._vocabulary.fillers):
            self._segmenter.wait_longer(offered)
        if clip.stage == "begun" or (clip.stage == "held" and not is_whole(heard.utterance, heard.context)):
            return None
        if self._taken and not is_whole(heard.utterance, heard.context) and self._says_no_more(self._taken, offered):
            self._taken = self._taken._replace(clip=_from(offered, self._taken_from, self._taken.clip.start_seconds))
            return None
        if self._is_own_voice(clip, heard.utterance):
            return None
        if self._needs_its_name and not self._taken:
            if self._is_only_its_name(heard):
                self._called_until_seconds = clip.end_seconds + CALLED_SECONDS
                return Told("microphone", News.LISTENING)
            if not self._is_called(heard):
                return None
        self._taken, self._taken_from = heard, start
        return Heard("microphone", heard.clip, heard.utterance)

    def _understood(self, clip: Clip) -> _Tried:
        """An early hearing stands unless the game has moved on, or it was doubtful and there is now more sound."""
        context, latest = self._session.recogniser.context_at(clip.start_seconds), self._latest
        if latest and _span(latest.clip) == _span(clip) and vars(latest.context) == vars(context):
            best = latest.utterance.readings[:1]
            is_sure = any(reading.is_sure for reading in best)
            # What isn't a whole move has to wait anyway, so a second hearing costs no time.
            is_hazy = any(each.log_probability < CLEARLY_HEARD for each in best) and not is_whole(
                latest.utterance, context
            )
            if (is_sure or clip.stage != "over") and not (is_hazy and clip.stage == "held"):
                return latest
        self._latest = _Tried(clip, context, self._session.recogniser.understand(clip.samples, context))
        return self._latest

    def _says_no_more(self, taken: _Tried, offered: Clip) -> bool:
        """Whether what followed was only the end of the same sentence: "I have two... tens"."""
        whole = self._session.recogniser.understand(offered.samples[self._taken_from :], taken.context)
        if not (whole.readings and taken.utterance.readings) or len(words(whole.text)) <= len(
            words(taken.utterance.text)
        ):
            return False
        before, now = (essence(each.readings[0].meanings, taken.context.listening) for each in (taken.utterance, whole))
        return before == now

    def _has_its_name(self, heard: _Tried) -> bool:
        return not self._vocabulary.wake_words.isdisjoint(words(heard.utterance.text)[: MAX_WORDS_BEFORE_ITS_NAME + 1])

    def _is_only_its_name(self, heard: _Tried) -> bool:
        return self._has_its_name(heard) and self._vocabulary.fillers.issuperset(words(heard.utterance.text))

    def _is_called(self, heard: _Tried) -> bool:
        was_called = heard.clip.start_seconds <= self._called_until_seconds
        if heard.utterance.readings:
            self._called_until_seconds = -1.0
        return self._has_its_name(heard) or was_called


def _from(clip: Clip, start: int, start_seconds: float) -> Clip:
    length = clip.spoken_length - start
    return replace(clip, samples=clip.samples[start:], start_seconds=start_seconds, spoken_length=length)


def _span(clip: Clip) -> tuple[int, int]:
    return clip.number, clip.spoken_length
