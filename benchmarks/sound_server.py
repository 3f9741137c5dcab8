"""A real sound server for the real process to listen and speak through."""

import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from assistant.hearing.audio import RATE, Samples


def wait_until(is_so: Callable[[], object], otherwise: str) -> None:
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline, otherwise
        time.sleep(0.05)


class SoundServer:
    """PulseAudio with no hardware. All that is played in the room reaches the microphone, the referee's voice too."""

    def __init__(self, folder: Path, speaker_delay_ms: int = 0) -> None:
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

    def _client(self, program: str, device: str, channels: int = 1) -> list[str]:
        formats = ["--raw", "--format=float32le", f"--rate={RATE}", f"--channels={channels}", "--latency-msec=30"]
        return [program, "-s", self.env["PULSE_SERVER"], "-d", device, *formats]

    def play(self, samples: Samples) -> None:
        subprocess.run(self._client("pacat", "room"), input=(0.6 * samples).astype("<f4").tobytes(), check=True)

    @contextmanager
    def playing(self, samples: Samples) -> Iterator[None]:
        with ThreadPoolExecutor() as background:
            background.submit(self.play, samples)
            yield

    def holds_only(self, samples: Samples, since: int) -> bool:
        """Whether the room held nothing else while these samples were playing in it."""
        heard, size = self.heard()[since:], 2 * (len(self.heard()) - since)
        start = int(np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(samples, size).conj()).argmax())
        return bool(np.square(heard[start : start + len(samples)]).sum() < 1.05 * np.square(0.6 * samples).sum())

    def heard(self) -> Samples:
        """All the sound there has been in the room."""
        data = self._recording.read_bytes()
        return np.frombuffer(data[: len(data) // 4 * 4], "<f4")

    def wait_for_sound(self, since: int) -> None:
        wait_until(lambda: np.abs(self.heard()[since:]).max(initial=0) > 0.01, "Nothing was said aloud.")

    def wait_for_quiet(self, seconds: float = 0.9) -> None:
        wait_until(lambda: np.abs(self.heard()[-round(seconds * RATE) :]).max() < 0.01, "The room never fell quiet.")

    def stop(self) -> None:
        for process in (self._recorder, self._server):
            process.kill()
            process.wait()
