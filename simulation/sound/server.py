"""A real sound server for the real process to listen and speak through."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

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
        self._folder, socket = folder, folder / "socket"
        self.env = {"PULSE_SERVER": f"unix:{socket}", "PULSE_SINK": "room", "PULSE_SOURCE": "room.monitor"}
        self._modules = [
            f"module-native-protocol-unix socket={socket} auth-anonymous=1",
            "module-null-sink sink_name=room",
        ]
        if speaker_delay_ms:
            self.env["PULSE_SINK"] = "speaker"
            self._modules.append("module-null-sink sink_name=speaker")
            self._modules.append(f"module-loopback source=speaker.monitor sink=room latency_msec={speaker_delay_ms}")
        self._recorders: dict[str, subprocess.Popen[bytes]] = {}
        self._plugged_in: dict[str, list[str]] = {}
        self.start()

    def start(self) -> None:
        loads = (f"--load={each}" for each in self._modules)
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *loads],
            env={"HOME": str(self._folder), "XDG_RUNTIME_DIR": str(self._folder), "PATH": "/usr/bin:/bin"},
            stderr=subprocess.DEVNULL,
        )
        wait_until(lambda: self._pactl("get-sink-volume", "room").returncode == 0, "PulseAudio didn't start.")
        self._record("room")

    def plug_in(self, output: str, *, is_in_the_room: bool = False) -> None:
        """Another output, whose monitor is another microphone. One in the room hears it, and one outside doesn't."""
        modules = [["module-null-sink", f"sink_name={output}", f"sink_properties=device.description={output}"]]
        modules += [["module-loopback", "source=room.monitor", f"sink={output}", "latency_msec=30"]] * is_in_the_room
        self._plugged_in[output] = [self._pactl("load-module", *each).stdout.strip() for each in modules]
        self._record(output)

    def add_a_filter(self, name: str) -> None:
        """An output that is only another way into the room."""
        self._pactl("load-module", "module-remap-sink", f"sink_name={name}", "master=room").check_returncode()

    def add_a_microphone(self, name: str) -> None:
        """A browser won't listen to an output's monitor."""
        self._pactl(
            "load-module", "module-remap-source", f"source_name={name}", "master=room.monitor"
        ).check_returncode()
        self._pactl("set-default-source", name).check_returncode()

    def unplug(self, output: str) -> None:
        _end(self._recorders.pop(output))
        for module in self._plugged_in.pop(output)[::-1]:
            self._pactl("unload-module", module).check_returncode()

    def devices_used_by(self, process: int) -> set[str]:
        def listed(what: str) -> Any:
            return json.loads(self._pactl("--format=json", "list", what).stdout)

        used = set()
        for side, streams in (("sink", "sink-inputs"), ("source", "source-outputs")):
            names = {each["index"]: each["name"] for each in listed(f"{side}s")}
            own = (each for each in listed(streams) if each["properties"].get("application.process.id") == str(process))
            used |= {names[each[side]] for each in own}
        return used

    def _pactl(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(["pactl", "-s", self.env["PULSE_SERVER"], *arguments], capture_output=True, text=True)

    def _record(self, output: str) -> None:
        with (self._folder / f"{output}.raw").open("ab") as file:
            before = len(self.heard(output))
            self._recorders[output] = subprocess.Popen(self._client("parec", f"{output}.monitor"), stdout=file)
        wait_until(lambda: len(self.heard(output)) > before, f"The {output} can't be recorded.")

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

    def heard(self, output: str = "room") -> Samples:
        """All the sound there has been there."""
        path = self._folder / f"{output}.raw"
        return np.fromfile(path, "<f4", path.stat().st_size // 4)

    def wait_for_sound(self, since: int, output: str = "room") -> None:
        wait_until(lambda: np.abs(self.heard(output)[since:]).max(initial=0) > 0.01, "Nothing was said aloud.")

    def wait_for_quiet(self, seconds: float = 0.9, output: str = "room") -> None:
        wait_until(lambda: np.abs(self.heard(output)[-round(seconds * RATE) :]).max() < 0.01, "It never fell quiet.")

    def stop(self) -> None:
        for process in (*self._recorders.values(), self._server):
            _end(process)


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
