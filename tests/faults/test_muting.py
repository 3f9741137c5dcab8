import numpy as np
import pytest

from assistant.devices.local.microphone import BLOCK_SECONDS
from assistant.hearing.mute_detector import MuteDetector

ZEROS, HISS, TALK = 0, 1e-3, 0.1


@pytest.mark.parametrize(
    ("stretches", "told_at"),
    [
        ([(ZEROS, 90)], [20]),
        ([(HISS, 5), (TALK, 10), (ZEROS, 90)], [35]),
        ([(HISS, 15), (ZEROS, 45)] * 2, [35, 95]),
        ([(HISS, 15), (ZEROS, 15)] * 3, []),
        ([(TALK, 2), (ZEROS, 30)] * 3, []),
        ([*[(TALK, 2), (HISS, 1)] * 20, (ZEROS, 90)], []),
    ],
    ids=["forbidden", "muted", "muted twice", "muted briefly", "virtual card", "noise gate"],
)
def test_silence_is_told_once_and_only_where_sound_is_due(stretches, told_at):
    noise, detector = np.random.default_rng(0).normal(size=320), MuteDetector(0.0)
    levels = [level for level, seconds in stretches for _ in range(round(seconds / BLOCK_SECONDS))]
    timed = ((level * noise, number * BLOCK_SECONDS) for number, level in enumerate(levels, start=1))
    assert [round(end) for block, end in timed if detector.has_just_noticed(block, end)] == told_at
