"""Speech to test with."""

import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soundfile

from assistant.hearing.audio import RATE
from assistant.hearing.sound_files import read_recording
from simulation.sound.living_room import spoken

SHORT_DECK = 'ranks = ["7", "10", "K"]\nhand_size = 5\n'
# Maya holds 7 7 7 10 10, Ben holds K K K 10 10, and the stock is 7 K.
SHORT_GAME = [
    "Ben, may I have your sevens?",
    "No, go fish.",
    "I got it, and that's a book of sevens!",
    "Ben, do you have any tens?",
    "Yes, I have two.",
    "I have a book of tens.",
    "Ben, have you got any kings?",
    "Yes, I have three.",
    "That's a book of kings.",
]


def english(text):
    return spoken(text, voice=0, steady=True)


@cache
def korean(text):
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng isn't installed.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["espeak-ng", "-v", "ko", "-s", "130", "-w", f"{folder}/said.wav", text], check=True)
        return np.pad(read_recording(Path(folder) / "said.wav"), RATE // 4)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def saved(path, samples):
    soundfile.write(path, samples, RATE)
    return path
