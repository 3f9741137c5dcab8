"""Finds the earphones, and refuses any output that is the loudspeaker or could turn into it."""

import threading
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from assistant import pulse_audio
from assistant.errors import GofishError
from assistant.sound_devices import STAND_INS, chosen_or_usual, find_device, portaudio, portaudio_devices, served_device
from assistant.speaking.sounds import Audio

BLOCK_SECONDS = 0.05


class PrivateOutput(Protocol):
    def play(self, audio: Audio, stop: threading.Event) -> None: ...


@dataclass(frozen=True)
class _PulseOutput:
    sink: str

    def play(self, audio: Audio, stop: threading.Event) -> None:
        with closing(pulse_audio.Pulse()) as server:
            server.play(self.sink, *audio, stop)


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
    """`speaker` is the setting that names the loudspeaker. While that is away, the usual output is the loudspeaker."""
    speaker = chosen_or_usual(speaker, "output")
    sinks, loudspeaker = pulse_audio.devices("output"), served_device(speaker, "output")
    if sink := sinks.called(name):
        if sink == loudspeaker:
            raise _is_the_loudspeaker(name)
        return _PulseOutput(sink)
    try:
        devices = portaudio_devices("output")
    except GofishError:
        devices = []
    own = [each for each in devices if not each["name"].casefold().startswith(STAND_INS)]
    if device := next((each for each in own if name.casefold() in each["name"].casefold()), None):
        number, _ = find_device(speaker, "output")
        loud = next((each["name"] for each in devices if each["index"] == number), "")
        # Windows lists one device several times, and cuts some of its names short.
        if loud.startswith(device["name"]) or device["name"].startswith(loud):
            raise _is_the_loudspeaker(name)
        return _PortAudioOutput(device["index"], int(device["default_samplerate"]))
    served = (title for each, title in sinks.titles.items() if each != loudspeaker)
    names = ", ".join([*served, *(each["name"] for each in own)])
    others = f"Connect them, or use one of: {names}." if names else "Connect them: there is no second output now."
    raise GofishError(f"No earphones are called {name!r}. {others}")


def _is_the_loudspeaker(name: str) -> GofishError:
    return GofishError(
        f"{name!r} is where the referee speaks to everyone, so it can't be private. "
        "Choose the loudspeaker as the system's output, and name the earphones here."
    )
