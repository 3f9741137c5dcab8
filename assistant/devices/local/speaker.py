"""Plays sound through sounddevice."""

from collections.abc import Callable
from contextlib import closing

import numpy as np

from assistant.devices.local.sound_devices import (
    chosen_or_usual,
    find_device,
    in_use,
    open_stream,
    portaudio,
    speaker_error,
)
from assistant.speaking.sounds import Audio

# Some sound servers drop whatever is still in their buffer when a stream stops.
PADDING_SECONDS = 0.05


class Speaker:
    def __init__(self, name: str = "") -> None:
        self.name = name
        find_device(chosen_or_usual(name, "output"), "output")

    def play(self, audio: Audio, on_start: Callable[[], None] = lambda: None) -> None:
        """Returns when the sound has ended."""
        # The chosen one may have come or gone since the last reply.
        with in_use(), closing(open_stream(chosen_or_usual(self.name, "output"), "output", 0)) as stream:
            samples = audio.at(round(stream.samplerate))
            padding = (PADDING_SECONDS + stream.latency) * stream.samplerate
            on_start()
            try:
                stream.write(np.pad(samples, (0, round(padding))).astype(np.float32))
                stream.stop()
            except portaudio().PortAudioError as error:
                raise speaker_error(error) from error
