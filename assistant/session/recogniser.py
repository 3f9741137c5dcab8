"""Has the speech engine recognise one thing at a time, with what is expected at that moment."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.hearing.audio import Clip, Samples
from assistant.hearing.engine import Engine
from assistant.hearing.recordings import hear_recording, with_its_voiceprint
from assistant.language.spellings import Spellings
from assistant.messages.meanings import Player
from assistant.messages.observations import Context, Utterance
from assistant.referee.expectations import leanings_to_a_repeat

REPEAT_SECONDS = 12.0


class Recogniser:
    def __init__(self, load_engine: Callable[[], Engine], context: Callable[[], Context], spellings: Spellings) -> None:
        self._load_engine, self._context, self._spellings = load_engine, context, spellings
        self._engine: Engine | None = None
        self._names_checked: Sequence[Player] = ()
        self._recognising, self.last_heard = threading.Lock(), Utterance("")

    def load_engine(self) -> Engine:
        """Typed play needs no model, so it is loaded only once it is wanted."""
        self._engine = self._engine or self._load_engine()
        return self._engine

    def context_at(self, seconds: float) -> Context:
        """For an utterance that begins then. Just after a doubtful one, it may be a repeat."""
        context, last = self._context(), self.last_heard
        evidence = leanings_to_a_repeat(last) if seconds - last.end_seconds <= REPEAT_SECONDS else ()
        players = tuple(map(self._spellings.with_nicknames, context.players))
        return replace(context, players=players, leanings=(*context.leanings, *evidence))

    def understand(self, samples: Samples, context: Context) -> Utterance:
        """This changes nothing, so any thread may try it, and before the speaker has finished."""
        with self._recognising:
            return with_its_voiceprint(self.load_engine().recognise(samples, context), samples)

    def recognise(self, clip: Clip, seat: str | None = None) -> Utterance:
        """A seat's clip is all that came while its button was held, and through a microphone that nobody else uses."""
        if seat is None:
            return self.understand(clip.samples, self.context_at(clip.start_seconds))
        return replace(self.in_a_recording(clip.samples, clip.start_seconds), speaker=seat, voiceprint=None)

    def in_a_recording(self, samples: Samples, seconds: float) -> Utterance:
        with self._recognising:
            return hear_recording(self.load_engine(), samples, self.context_at(seconds))

    def unknown_names(self, players: Sequence[Player]) -> Sequence[str]:
        """Those that the engine can't hear, once for each table."""
        if self._engine is None or players == self._names_checked:
            return []
        self._names_checked = players
        return self._engine.unknown_names(players)
