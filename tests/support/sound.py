"""Speech to test with, and a real sound server to play it into."""

import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from assistant.hearing.audio import RATE, read_recording
from benchmarks.living_room import spoken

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
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["espeak-ng", "-v", "ko", "-s", "130", "-w", f"{folder}/said.wav", text], check=True)
        return np.pad(read_recording(Path(folder) / "said.wav"), RATE // 4)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def saved(path, samples):
    soundfile.write(path, samples, RATE)
    return path


def wait_until(is_so, otherwise):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline, otherwise
        time.sleep(0.05)


class SoundServer:
    """PulseAudio with no hardware. All that is played in the room reaches the microphone, the referee's voice too."""

    def __init__(self, folder, speaker_delay_ms=0):
        socket = folder / "socket"
        self.env = {"PULSE_SERVER": f"unix:{socket}", "PULSE_SINK": "room", "PULSE_SOURCE": "room.monitor"}
        modules = [f"module-native-protocol-unix socket={socket} auth-anonymous=1", "module-null-sink sink_name=room"]
        if speaker_delay_ms:
            self.env["PULSE_SINK"] = "speaker"
            modules.append("module-null-sink sink_name=speaker")
            modules.append(f"module-loopback source=speaker.monitor sink=room latency_msec={speaker_delay_ms}")
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *(f"--load={each}" for each in modules)],
            env={"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "PATH": "/usr/bin:/bin"},
            stderr=subprocess.DEVNULL,
        )
        ask = ["pactl", "-s", f"unix:{socket}", "get-sink-volume", "room"]
        wait_until(lambda: subprocess.run(ask, capture_output=True).returncode == 0, "PulseAudio didn't start.")
        self._recording = folder / "room.raw"
        with self._recording.open("wb") as file:
            self._recorder = subprocess.Popen(self._client("parec", "room.monitor"), stdout=file)
        wait_until(lambda: len(self.heard()), "The room can't be recorded.")

    def _client(self, program, device):
        formats = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=30"]
        return [program, "-s", self.env["PULSE_SERVER"], "-d", device, *formats]

    def play(self, samples):
        subprocess.run(self._client("pacat", "room"), input=(0.6 * samples).astype("<f4").tobytes(), check=True)

    @contextmanager
    def playing(self, samples):
        with ThreadPoolExecutor() as background:
            background.submit(self.play, samples)
            yield

    def holds_only(self, samples, since):
        """Whether the room held nothing else while these samples were playing in it."""
        heard, size = self.heard()[since:], 2 * (len(self.heard()) - since)
        start = int(np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(samples, size).conj()).argmax())
        return np.square(heard[start : start + len(samples)]).sum() < 1.05 * np.square(0.6 * samples).sum()

    def heard(self):
        """All the sound there has been in the room."""
        data = self._recording.read_bytes()
        return np.frombuffer(data[: len(data) // 4 * 4], "<f4")

    def wait_for_sound(self, since):
        wait_until(lambda: np.abs(self.heard()[since:]).max(initial=0) > 0.01, "Nothing was said aloud.")

    def wait_for_quiet(self, seconds=0.9):
        wait_until(lambda: np.abs(self.heard()[-round(seconds * RATE) :]).max() < 0.01, "The room never fell quiet.")

    def stop(self):
        for process in (self._recorder, self._server):
            process.kill()
            process.wait()
