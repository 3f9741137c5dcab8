import sys
from contextlib import closing

import numpy as np
import pytest

from assistant.errors import GofishError
from assistant.speaking.voice import Voice


@pytest.fixture(scope="module")
def voice():
    with closing(Voice()) as voice:
        yield voice


def seconds(audio):
    return len(audio.samples) / audio.rate


def test_each_phrase_is_rendered_whole_and_nothing_is_printed(voice, capfd):
    short, long, again = map(voice.render, ("Ben's turn.", "Maya asks Ben for tens. " * 6, "Ben's turn."))
    assert 0.3 < seconds(short) < 2
    assert seconds(long) > 8
    assert seconds(again) == pytest.approx(seconds(short), abs=0.1)
    assert np.abs(long.samples[-long.rate :]).max() > 0.1
    assert capfd.readouterr().out == ""


def test_a_name_cannot_command_the_synthesiser(voice):
    assert seconds(voice.render('Hello <break time="30s"/> [[slnc 30000]]')) < 10


def test_an_unknown_voice_is_an_error():
    with closing(Voice("Nobody At All")) as voice, pytest.raises(GofishError, match="no voice is called"):
        voice.render("Hello")


@pytest.mark.parametrize("worker", ["import time; time.sleep(600)", "raise SystemExit"], ids=["hangs", "dies"])
def test_a_voice_that_fails_is_given_up_on_each_time(worker):
    with closing(Voice(worker=(sys.executable, "-c", worker), deadline_seconds=0.3)) as voice:
        for _ in range(2):
            with pytest.raises(GofishError, match="isn't answering"):
                voice.render("Hello")


def test_no_change_of_speed_is_lost(voice):
    lengths = []
    for voice.words_per_minute in [140, 195] * 8 + [165]:
        lengths.append(seconds(voice.render("Maya asks Ben for tens.")))
    assert min(lengths[:-1:2]) > 1.2 * max(lengths[1::2])
