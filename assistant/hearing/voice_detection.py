"""Cuts a stream of sound into utterances."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np

from assistant.hearing.audio import CHUNK, CHUNK_SECONDS, RATE, Clip, Samples, level_db
from assistant.hearing.background import BackgroundTalk
from assistant.hearing.silero import Silero

MIN_SPEECH_CHUNKS = 3
STARTS_AT, GOES_ON_AT = 0.4, 0.25
# In a recording of one utterance: the odds that count, and what they must add up to.
COUNTS_AT, LEAST_IN_ALL = 0.3, 1.5
LEAD_IN_SECONDS = 0.35
TAIL_SECONDS = 0.25
# Recognition starts as a pause begins, a whole move is taken once it has held, and anything else when it is over.
BEGUN_SECONDS, HELD_SECONDS, PAUSE_SECONDS = 0.13, 0.22, 0.6
# The pause that ends a sentence which has broken off. The ordinary one grows with it.
UNFINISHED_SECONDS = 1.5
MAX_UTTERANCE_SECONDS = 14.0
KEY_SECONDS = 6.0
# Silero takes a room full of talk for speech, so there a player must also stand this far above the usual level.
STARTS_ABOVE_ROOM_DB, GOES_ON_ABOVE_ROOM_DB = 10.0, 8.0
# Where the background isn't talk, Silero can be trusted with a voice that is this much fainter.
ALLOWANCE_DB, TALK_LIKE_ROOM = 6.0, 0.03
# Once a player has begun over other talk, they may fall this far below its ceiling.
GOES_ON_BELOW_CEILING_DB = 3.0
LONGEST_SOFT_START_SECONDS = 0.6
# Anything this far below an utterance's loudest is its echo dying away.
ECHO_BELOW_DB = 32.0
# Left running in steady noise, Silero grows deaf to clear speech, so it is started afresh in a lull this often.
MEMORY_SECONDS = 1.0
ROOM_SECONDS = 10.0
ROOM_PERCENTILE = 20
SILENCE_DB = -100.0
# Silero misses a faint voice, so a faint room is turned up towards this level.
USUAL_ROOM_DB, MAX_GAIN_DB = -55.0, 25.0


def _chunks(seconds: float) -> int:
    return round(seconds / CHUNK_SECONDS)


class Segmenter:
    def __init__(self, *, early: bool = False, unfinished_seconds: float = UNFINISHED_SECONDS) -> None:
        """If it is `early`, it also offers each utterance before its pause is over."""
        self._detector, self._is_early = Silero(), early
        self._long_pause = _chunks(unfinished_seconds)
        self._pause = _chunks(PAUSE_SECONDS * max(1, unfinished_seconds / UNFINISHED_SECONDS))
        self._room: deque[tuple[float, float]] = deque(maxlen=_chunks(ROOM_SECONDS))
        self.room_db, self._allowance_db = USUAL_ROOM_DB, 0.0
        self._background = BackgroundTalk()
        self._lead_in: deque[Samples] = deque(maxlen=_chunks(LEAD_IN_SECONDS))
        self._left_over: Samples = np.zeros(0, np.float32)
        self._utterance: list[Samples] = []
        self._levels_db: list[float] = []
        self._speech_chunks = self._quiet_chunks = self._number = self._chunks_remembered = 0
        self._loudest_db, self._is_keyed, self._is_offered = SILENCE_DB, False, False
        self._unfinished: tuple[int, int] | None = None
        # How many chunks in a row have been speech, up to now.
        self.speech_run = 0
        self.seconds = 0.0
        self.level_db = SILENCE_DB

    @property
    def is_speaking(self) -> bool:
        return bool(self._utterance)

    @property
    def last_speech(self) -> tuple[int, int]:
        """The number and spoken length that a clip would have now."""
        return self._number, (len(self._utterance) - self._quiet_chunks) * CHUNK

    def wait_longer(self, clip: Clip) -> None:
        """The sentence in this clip has broken off. Any thread may say so."""
        self._unfinished = clip.number, clip.spoken_length

    def begin(self) -> None:
        """Starts an utterance now, whether or not a voice can be made out."""
        self.discard()
        self._start()
        self._is_keyed = True

    def feed(self, samples: Samples, *, is_the_room: bool = True, residue_db: float = SILENCE_DB) -> Iterator[Clip]:
        """Sound that an echo canceller has been at says nothing of the room. Up to `residue_db`, it may be echo."""
        self._left_over = np.concatenate([self._left_over, samples])
        while len(self._left_over) >= CHUNK:
            chunk, self._left_over = self._left_over[:CHUNK], self._left_over[CHUNK:]
            self.seconds += CHUNK_SECONDS
            self._take(chunk, self._is_speech(chunk, residue_db, is_the_room=is_the_room))
            self._drop_the_background()
            has_speech, quiet = self._speech_chunks >= MIN_SPEECH_CHUNKS, self._quiet_chunks
            pause = self._long_pause if self._unfinished == self.last_speech else self._pause
            if self._is_keyed and not has_speech:
                pause = _chunks(KEY_SECONDS)
            if len(self._utterance) >= _chunks(MAX_UTTERANCE_SECONDS) or quiet >= pause:
                yield from self.flush()
            elif self._is_early and has_speech and quiet in (_chunks(BEGUN_SECONDS), _chunks(HELD_SECONDS)):
                self._is_offered = True
                yield self._clip("begun" if quiet == _chunks(BEGUN_SECONDS) else "held")

    def flush(self) -> Iterator[Clip]:
        """Ends the utterance in progress, if there is one."""
        if self._is_keyed and self._speech_chunks < MIN_SPEECH_CHUNKS:
            self._quiet_chunks = 0
        clips = [self._clip("over")] if self._is_keyed or self._speech_chunks >= MIN_SPEECH_CHUNKS else []
        self.discard()
        yield from clips

    def discard(self) -> None:
        if self._utterance:
            self._lead_in.clear()
            self._lead_in.extend(self._utterance[len(self._utterance) - self._quiet_chunks :])
        self._utterance, self._quiet_chunks, self._speech_chunks, self._is_keyed = [], 0, 0, False

    def _clip(self, stage: Literal["begun", "held", "over"]) -> Clip:
        chunks, quiet = self._utterance, self._quiet_chunks
        kept = chunks[: len(chunks) - max(0, quiet - _chunks(TAIL_SECONDS))]
        start = max(0.0, self.seconds - len(chunks) * CHUNK_SECONDS + LEAD_IN_SECONDS)
        return Clip(np.concatenate(kept), start, self.seconds - quiet * CHUNK_SECONDS, stage, *self.last_speech)

    def _is_speech(self, chunk: Samples, residue_db: float, *, is_the_room: bool) -> bool:
        self.level_db = max(SILENCE_DB, level_db(chunk))
        gain_db = max(0.0, min(USUAL_ROOM_DB - self.room_db, MAX_GAIN_DB, -20 - self.level_db))
        self._chunks_remembered += 1
        is_a_lull = not self.speech_run and self.level_db < self.room_db + GOES_ON_ABOVE_ROOM_DB
        if is_a_lull and self._chunks_remembered >= _chunks(MEMORY_SECONDS):
            self._detector.reset()
            self._chunks_remembered = 0
        probability = self._detector.odds_of_speech(chunk * 10 ** (gain_db / 20))
        if is_the_room:
            self._learn_the_room(probability)
            self._background.take(self.level_db, is_speech=probability >= STARTS_AT)
        if self.level_db < residue_db and self._speech_chunks < MIN_SPEECH_CHUNKS:
            return False
        if self.level_db < self._background.ceiling_db - GOES_ON_BELOW_CEILING_DB * bool(self._speech_chunks):
            return False
        above_room = self.level_db - self.room_db + self._allowance_db
        if not self._speech_chunks:
            return bool(probability >= STARTS_AT and above_room >= STARTS_ABOVE_ROOM_DB)
        is_an_echo = self.level_db < self._loudest_db - ECHO_BELOW_DB
        return bool(probability >= GOES_ON_AT and above_room >= GOES_ON_ABOVE_ROOM_DB and not is_an_echo)

    def _drop_the_background(self) -> None:
        """What it has been collecting may turn out to be other talk, once a player speaks over that."""
        levels, ceiling_db = self._levels_db, self._background.ceiling_db
        if self._is_keyed or not self._utterance or self._is_offered:
            return
        onset = next((at for at, level in enumerate(levels) if level >= ceiling_db), 0)
        if onset > _chunks(LONGEST_SOFT_START_SECONDS):
            del levels[:onset], self._utterance[: len(self._utterance) - len(levels) - _chunks(LEAD_IN_SECONDS)]

    def _learn_the_room(self, probability: float) -> None:
        self._room.append((self.level_db, probability))
        quietest = sorted(self._room)[: len(self._room) * ROOM_PERCENTILE // 100 + 1]
        self.room_db = quietest[-1][0]
        is_talk = sum(each for _, each in quietest) > TALK_LIKE_ROOM * len(quietest)
        self._allowance_db = 0.0 if is_talk or len(self._room) < _chunks(1) else ALLOWANCE_DB

    def _start(self) -> None:
        self._utterance.extend(self._lead_in or [np.zeros(CHUNK, np.float32)])
        self._number, self._loudest_db = self._number + 1, SILENCE_DB
        self._levels_db, self._is_offered = [], False

    def _take(self, chunk: Samples, is_speech: bool) -> None:
        if is_speech and not self._utterance:
            self._start()
        (self._utterance or self._lead_in).append(chunk)
        self._levels_db += [self.level_db] * bool(self._utterance)
        self._speech_chunks += is_speech
        self.speech_run = self.speech_run + 1 if is_speech else 0
        self._quiet_chunks = 0 if is_speech else self._quiet_chunks + bool(self._utterance)
        if is_speech:
            self._loudest_db = max(self._loudest_db, self.level_db)


def utterances_in(blocks: Iterable[Samples], segmenter: Segmenter | None = None) -> Iterator[Clip]:
    """For a recording, which may begin in the middle of a word."""
    segmenter = segmenter or Segmenter()
    yield from segmenter.feed(np.zeros(_chunks(LEAD_IN_SECONDS) * CHUNK, np.float32))
    for block in blocks:
        yield from segmenter.feed(block)
    yield from segmenter.flush()


def speech_in(samples: Samples) -> list[Samples]:
    """The speech in a recording of one utterance, pauses and all, in as few pieces as an engine can take."""
    peak = float(np.abs(samples).max(initial=0.0))
    margin = np.zeros(_chunks(LEAD_IN_SECONDS) * CHUNK, np.float32)
    padded = np.concatenate([margin, samples * np.float32(0.5 / max(peak, 0.005)), margin, margin])
    detector = Silero()
    starts = range(0, len(padded) - CHUNK + 1, CHUNK)
    odds = {start: detector.odds_of_speech(padded[start : start + CHUNK]) for start in starts}
    speech = [start for start in starts if odds[start] >= COUNTS_AT]
    pieces: list[list[int]] = []
    for start in speech:
        if not pieces or start - pieces[-1][0] > (MAX_UTTERANCE_SECONDS - 1) * RATE:
            pieces.append([])
        pieces[-1].append(start)
    return [
        padded[max(0, piece[0] - len(margin)) : piece[-1] + CHUNK + len(margin)]
        for piece in pieces
        if sum(odds[start] for start in piece) >= LEAST_IN_ALL
    ]
