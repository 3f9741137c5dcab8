"""Talking to the real process through a real sound server."""

import queue
import threading
import time
from contextlib import closing, contextmanager
from functools import cache

import numpy as np
import pytest
from scipy.ndimage import maximum_filter1d
from scipy.signal import correlate, spectrogram

from assistant.devices.local.open_speaker import BUFFER_SECONDS
from assistant.hearing.audio import RATE
from assistant.speaking.voice import Voice
from assistant.storage.settings_file import usable_settings
from simulation.sound.server import wait_until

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
    room.play(samples)
    since = len(room.heard()) + RATE // 4
    while (reply := referee.next_object())["heard"] is None:
        pass
    if reply["say"]:
        room.wait_for_sound(since)
    room.wait_for_quiet()
    return reply, room.heard()[since:]


@contextmanager
def on_a_steady_machine():
    """A machine that stands still leaves a gap in the sound, after which the referee is right not to listen."""
    done, stalls = threading.Event(), [0.0]

    def watch():
        then = time.monotonic()
        while not done.wait(0.01):
            stalls.append(time.monotonic() - then)
            then = time.monotonic()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except (AssertionError, queue.Empty):
        if max(stalls) > BUFFER_SECONDS:
            pytest.skip(f"The machine stood still for {max(stalls):.2f} seconds.")
        raise
    finally:
        done.set()


def comes_to_use(room, referee, *devices):
    wait_until(lambda: room.devices_used_by(referee.process.pid) == set(devices), f"It doesn't use {devices}.")


def wait_for_words(referee, *awaited):
    """In any order, since each device is watched separately. Returns the reply that said the last of them."""
    while awaited:
        reply = referee.next_object()
        awaited = [words for words in awaited if words not in " ".join(reply["say"])]
    return reply


def wait_until_said(sentence, room, since=0, output="room", pitch=1.0):
    """A quiet room doesn't show that a reply is over: on a busy machine, it may not have begun."""

    def is_said():
        time.sleep(0.25)
        return was_said(sentence, room.heard(output)[since:], pitch)

    wait_until(is_said, f"It never said: {sentence}")


def was_said(sentence, sound, pitch=1.0):
    """Whether the sound holds that whole sentence, in the voice and at the speed of the settings.

    A recogniser makes too many mistakes on this voice, so spectrograms are matched, and every piece must be there.
    """
    wanted = _rendered(sentence, usable_settings().words_per_minute, pitch)
    heard = _spectrogram(np.pad(_without_gaps(sound), RATE))
    pieces = np.array_split(wanted, max(1, round(len(wanted) * HOP / RATE / PIECE_SECONDS)))
    return all(_best_match(piece, heard) > SAME_WORDS for piece in pieces)


def seconds_of_sound(sound):
    return len(_without_gaps(sound)) / RATE


def seconds_to_say(sentence):
    return len(_rendered(sentence, usable_settings().words_per_minute, 1.0)) * HOP / RATE


@cache
def _rendered(sentence, words_per_minute, pitch):
    """Once, since a voice that is started at every look would itself leave gaps in the sound."""
    with closing(Voice(words_per_minute=words_per_minute)) as voice:
        return _spectrogram(_without_gaps(voice.render(sentence).at_pitch(pitch).at(RATE)))


def _without_gaps(sound):
    """A busy machine leaves silences in the sound, but loses none of it."""
    return sound[maximum_filter1d(np.abs(sound), RATE // 1000) > 1e-4]


def _best_match(piece, heard):
    centred = piece - piece.mean(axis=0)
    sums, squares = (correlate(heard**power, np.ones((len(piece), 1)), "valid") for power in (1, 2))
    spread = np.sqrt(np.maximum((squares - sums**2 / len(piece)).sum(axis=1), 1e-6))
    return (correlate(heard, centred, "valid")[:, 0] / spread).max() / np.linalg.norm(centred)


def _spectrogram(sound):
    power = spectrogram(sound / (np.abs(sound).max() + 1e-9), RATE, "hann", 512, 512 - HOP)[2][:160]
    return (power.reshape(40, 4, -1).sum(axis=1).T ** 0.25).astype(np.float64)
