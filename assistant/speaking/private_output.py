"""Finds the earphones, and refuses any output that is the loudspeaker or could turn into it."""

import os
import sys
import threading
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from assistant.errors import GofishError
from assistant.sound_devices import find_device, portaudio
from assistant.speaking.sounds import Audio

# These follow whichever device is the system's choice.
_STAND_INS = ("default", "sysdefault", "pulse", "pipewire", "dmix", "microsoft sound mapper", "primary sound")
BLOCK_SECONDS = 0.05


class PrivateOutput(Protocol):
    def play(self, audio: Audio, stop: threading.Event) -> None: ...


@dataclass(frozen=True)
class _PulseOutput:
    sink: str

    def play(self, audio: Audio, stop: threading.Event) -> None:
        from assistant.speaking.pulse import Pulse

        with closing(Pulse()) as server:
            server.play(self.sink, audio, stop)


@dataclass(frozen=True)
class _PortAudioOutput:
    number: int
    rate: int

    def play(self, audio: Audio, stop: threading.Event) -> None:
        sounddevice, block = portaudio(), round(BLOCK_SECONDS * self.rate)
        samples = np.pad(audio.at(self.rate), (0, 4 * block)).astype(np.float32)
        try:
            with sounddevice.OutputStream(self.rate, device=self.number, channels=1, dtype="float32") as stream:
                for start in range(0, len(samples), block):
                    if not stop.is_set():
                        stream.write(samples[start : start + block])
        except sounddevice.PortAudioError as error:
            raise GofishError(f"The earphones won't play ({error}). Check that they're connected.") from error


def find_private_output(name: str, speaker: str) -> PrivateOutput:
    """`speaker` is the setting that names the loudspeaker."""
    sinks, loudspeaker = _pulse_sinks()
    wanted = name.casefold()
    found = [each for each in sinks if each.casefold() == wanted]
    found = found or [each for each, title in sinks.items() if wanted in f"{each} {title}".casefold()]
    if found:
        if found[0] == loudspeaker and (not speaker or speaker.casefold() in _STAND_INS):
            raise _is_the_loudspeaker(name)
        return _PulseOutput(found[0])
    try:
        devices = [each for each in portaudio().query_devices() if each["max_output_channels"]]
    except GofishError:
        devices = []
    own = [each for each in devices if not each["name"].casefold().startswith(_STAND_INS)]
    if device := next((each for each in own if wanted in each["name"].casefold()), None):
        loud = portaudio().query_devices(find_device(speaker, "output")[0])["name"]
        # Windows lists one device several times, and cuts some of its names short.
        if loud.startswith(device["name"]) or device["name"].startswith(loud):
            raise _is_the_loudspeaker(name)
        return _PortAudioOutput(device["index"], int(device["default_samplerate"]))
    names = ", ".join(
        [*(title for each, title in sinks.items() if each != loudspeaker), *(each["name"] for each in own)]
    )
    others = f"Connect them, or use one of: {names}." if names else "Connect them: there is no second output now."
    raise GofishError(f"No earphones are called {name!r}. {others}")


def _pulse_sinks() -> tuple[dict[str, str], str | None]:
    """PortAudio shows a whole sound server as one device, so on Linux the server is asked."""
    if sys.platform != "linux":
        return {}, None
    from assistant.speaking.pulse import Pulse

    try:
        with closing(Pulse()) as server:
            return server.sinks(), os.environ.get("PULSE_SINK") or server.default_sink()
    except GofishError:
        return {}, None


def _is_the_loudspeaker(name: str) -> GofishError:
    return GofishError(
        f"{name!r} is where the referee speaks to everyone, so it can't be private. "
        "Choose the loudspeaker as the system's output, and name the earphones here."
    )
