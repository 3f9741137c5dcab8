"""Short excerpts of real people in a room, as the ears would make voiceprints of them."""

from collections import defaultdict
from functools import cache

import numpy as np

from assistant.hearing.audio import RATE, Samples
from assistant.hearing.voices.prints import voiceprint
from assistant.messages.observations import Voiceprint
from simulation.sound import people, rooms

SENTENCES_EACH = 20
# Each clip's tone is bent by up to this many decibels, so that a speaker's own phone doesn't give them away.
TONE_DB, TONE_HERTZ = 6.0, (100, 250, 500, 1000, 2000, 4000, 8000)
MARGIN_SECONDS = 0.25


@cache
def speakers(use: people.Use) -> dict[str, list[people.Recording]]:
    theirs = defaultdict(list)
    for recording in people.recordings(use):
        theirs[recording.speaker].append(recording)
    return {speaker: each for speaker, each in theirs.items() if len(each) == SENTENCES_EACH}


@cache
def print_of(recording: people.Recording, seconds: float) -> Voiceprint:
    found = voiceprint(excerpt(recording, seconds))
    assert found is not None
    return found


def excerpt(recording: people.Recording, seconds: float) -> Samples:
    """At 15 dB. A person's recordings are all in the one room, as a table's would be."""
    seed, speech, length = int(recording.file[-13:-4]), _speech_of(recording), round(seconds * RATE)
    chance = np.random.default_rng([seed, length])
    # A short one is taken from the louder of two places, since nobody's whole utterance is a pause.
    starts = chance.integers(max(1, len(speech) - length), size=1 + 2 * (seconds < 1))
    part = max((speech[start : start + length] for start in starts), key=rooms.level)
    hertz = np.fft.rfftfreq(len(part), 1 / RATE)
    tone_db = np.interp(np.log(hertz + 1), np.log(TONE_HERTZ), chance.uniform(-TONE_DB, TONE_DB, len(TONE_HERTZ)))
    toned = np.fft.irfft(np.fft.rfft(part) * 10 ** (tone_db / 20)).astype(np.float32)
    room = rooms.Room(rooms.BABBLE if recording.use == "held-out" else rooms.TUNING_BABBLE, seed)
    return np.concatenate([room.pause(MARGIN_SECONDS), room.carrying(toned)])


_speech_of = cache(people.speech_of)
