"""pyttsx3's own drivers for Windows and macOS, over stand-ins for COM and AppKit."""

import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from assistant.speaking.voice import Voice

ENGLISH_HERTZ, GERMAN_HERTZ = 440, 220
PHRASES = ["Maya starts.", "Maya asks Zoë for tens.", "Go fish!", "Maya, take a card.", "It is Ben's turn to ask now."]


@pytest.fixture(params=[("sapi5", "sapi", "Hedda"), ("nsss", "appkit", "Anna")], ids=["Windows", "macOS"])
def system(request, monkeypatch):
    driver, stand_ins, german_voice = request.param
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("stand_ins") / stand_ins))
    program = (
        f"import functools, pyttsx3; pyttsx3.init = functools.partial(pyttsx3.init, {driver!r}); "
        "from assistant.speaking import render_worker; render_worker.main()"
    )
    with closing(Voice(worker=(sys.executable, "-c", program))) as voice:
        yield voice, german_voice


def pitch(audio):
    return round(np.abs(np.fft.rfft(audio.samples)).argmax() * audio.rate / len(audio.samples), -1)


def test_five_phrases_in_a_row_each_give_their_own_sound_in_english(system):
    voice, _ = system
    sounds = [voice.render(phrase) for phrase in PHRASES]
    seconds_a_word = [
        len(sound.samples) / sound.rate / len(words.split()) for sound, words in zip(sounds, PHRASES, strict=True)
    ]
    assert seconds_a_word == pytest.approx([0.35] * 5, abs=0.03)
    assert [pitch(sound) for sound in sounds] == [ENGLISH_HERTZ] * 5
    assert voice.restarts == 0


def test_the_speed_and_the_voice_can_be_changed_between_phrases(system):
    voice, german_voice = system
    usual = voice.render(PHRASES[1])
    voice.words_per_minute, voice.name = 330, german_voice
    changed = voice.render(PHRASES[1])
    assert len(changed.samples) / len(usual.samples) == pytest.approx(0.5, abs=0.05)
    assert pitch(changed) == GERMAN_HERTZ
