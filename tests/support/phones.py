"""What the tests of phones share."""

import time
from contextlib import contextmanager
from threading import Event, Thread

import numpy as np

from assistant.hearing.audio import RATE
from benchmarks.table.live import reports_so_far

ANY_PORT = ("--phones-port", 0)
SEATED = ("--players", "Grandma,Ben,Maya", "--first", "Ben")
TYPED = (*SEATED, "--input", "text", *ANY_PORT)
HAND = "3c 10h Ks 7d 10s Kh Kd"
BLOCK = RATE // 10


def times_said(game, words):
    reports_so_far(game)
    return sum(words in " ".join(each["say"]) for each in game.seen)


def told(game, text):
    """Its reply to a typed line, whatever else it says meanwhile."""
    game.type(text)
    while (reply := game.next_object())["heard"] is None:
        pass
    return reply


def stream(samples, *phones):
    """In real time, to each phone at once."""
    began = time.monotonic()
    for start in range(0, len(samples), BLOCK):
        time.sleep(max(0, began + start / RATE - time.monotonic()))
        for phone in phones:
            phone.send_sound(samples[start : start + BLOCK])


def hiss(seconds):
    return np.random.default_rng(0).normal(0, 0.001, round(seconds * RATE)).astype(np.float32)


@contextmanager
def over_and_over(act, seconds=0.25):
    stop = Event()

    def repeat():
        while not stop.wait(seconds):
            act()

    (thread := Thread(target=repeat)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
