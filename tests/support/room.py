"""Talking to the real process through a real sound server."""

import queue
import time
from contextlib import closing, suppress

import numpy as np
from scipy.signal import correlate, spectrogram

from assistant.app.settings_file import usable_settings
from assistant.hearing.audio import RATE
from assistant.speaking.voice import Voice

TRIES, HEARING_SECONDS = 3, 6
HOP, PIECE_SECONDS, SAME_WORDS = 80, 0.45, 0.85


def start(gofish, room, *arguments):
    since = len(room.heard())
    referee = gofish.start(*arguments, "--json", env=room.env)
    referee.next_object()
    room.wait_for_sound(since)
    room.wait_for_quiet()
    return referee


def say(room, referee, samples):
    """Speaks, and waits for the referee to finish replying. Returns the reply and its sound."""
    for _ in range(TRIES):
        room.play(samples)
        since = len(room.heard()) + RATE // 4
        if reply := _next_heard(referee):
            break
        # The referee began to speak at the same moment, so they try again, as a player would.
        room.wait_for_quiet()
    assert reply, referee.seen
    if reply["say"]:
        room.wait_for_sound(since)
    room.wait_for_quiet()
    return reply, room.heard()[since:]


def _next_heard(referee):
    deadline = time.monotonic() + HEARING_SECONDS
    with suppress(queue.Empty):
        while (reply := referee.next_object(max(0.01, deadline - time.monotonic())))["heard"] is None:
            pass
        return reply
    return None


def wait_for_words(referee, *awaited):
    """In any order, since each device is watched separately. Returns the reply that said the last of them."""
    while awaited:
        reply = referee.next_object()
        awaited = [words for words in awaited if words not in " ".join(reply["say"])]
    return reply


def was_said(sentence, sound):
    """Whether the sound holds that whole sentence, in the voice and at the speed of the settings.

    A recogniser makes too many mistakes on this voice, so spectrograms are matched. That is done piece by piece, since
    a busy machine may leave a gap in the sound.
    """
    with closing(Voice(words_per_minute=usable_settings().words_per_minute)) as voice:
        wanted = _spectrogram(voice.render(sentence).at(RATE))
    heard = _spectrogram(np.pad(sound, RATE))
    pieces = np.array_split(wanted, max(1, round(len(wanted) * HOP / RATE / PIECE_SECONDS)))
    return np.mean([_best_match(piece, heard) > SAME_WORDS for piece in pieces]) > 0.6


def _best_match(piece, heard):
    centred = piece - piece.mean(axis=0)
    sums, squares = (correlate(heard**power, np.ones((len(piece), 1)), "valid") for power in (1, 2))
    spread = np.sqrt(np.maximum((squares - sums**2 / len(piece)).sum(axis=1), 1e-6))
    return (correlate(heard, centred, "valid")[:, 0] / spread).max() / np.linalg.norm(centred)


def _spectrogram(sound):
    power = spectrogram(sound / (np.abs(sound).max() + 1e-9), RATE, "hann", 512, 512 - HOP)[2][:160]
    return (power.reshape(40, 4, -1).sum(axis=1).T ** 0.25).astype(np.float64)
