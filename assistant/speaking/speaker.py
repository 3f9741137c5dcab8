"""Plays sound through sounddevice."""

from collections.abc import Callable

import numpy as np

from assistant.errors import GofishError
from assistant.sound_devices import chosen_or_usual, find_device, portaudio
from assistant.speaking.sounds import Audio

# Some sound servers drop whatever is still in their buffer when a stream stops.
PADDING_SECONDS = 0.05


class Speaker:
    def __init__(self, name: str = "", volume: float = 1.0) -> None:
        self._name, self._volume = name, volume
        self._find()

    def play(self, audio: Audio, on_start: Callable[[], None] = lambda: None) -> None:
        """Returns when the sound has ended."""
        sounddevice = portaudio()
        # The chosen one may have come or gone since the last reply.
        if self._name:
            self._find()
        samples = audio.at(self._rate) * self._volume
        try:
            with sounddevice.OutputStream(self._rate, device=self._device, channels=1, dtype="float32") as stream:
                on_start()
                padding = round((PADDING_SECONDS + stream.latency) * self._rate)
                stream.write(np.pad(samples, (0, padding)).astype(np.float32))
        except sounddevice.PortAudioError as error:
            raise GofishError(f"The speaker won't play ({error}). Check that it's plugged in.") from error

    def _find(self) -> None:
        self._device, self._rate = find_device(chosen_or_usual(self._name, "output"), "output")
