from itertools import combinations
from typing import get_args

import numpy as np

from assistant.hearing.audio import RATE, likeness
from assistant.hearing.voice_detection import Segmenter
from assistant.messages.steps import Sound
from assistant.speaking.sounds import chime

SOUNDS = get_args(Sound)


def test_each_is_short_and_audible_and_never_taken_for_speech():
    for sound in (chime(name, variant).at(RATE) for name in SOUNDS for variant in range(5)):
        assert len(sound) < 0.6 * RATE
        assert 0.15 < np.abs(sound).max() < 0.4
        assert list(Segmenter().feed(np.pad(sound, RATE))) == []


def test_the_three_signals_never_change_and_differ_in_length_and_tune():
    signals = [chime(name).at(RATE) for name in ("heard", "your_turn", "not_understood")]
    assert np.array_equal(chime("your_turn", 3).at(RATE), signals[1])
    for one, other in combinations(signals, 2):
        assert len(one) != len(other)
        assert min(likeness(one, other), likeness(other, one)) < 0.7


def test_the_playful_ones_vary():
    for name in ("splash", "catch", "book", "win"):
        assert len({chime(name, variant).samples.tobytes() for variant in range(10)}) >= 3
