"""Plays the laptop's own voice on a phone. A phone's own voices may send their text away."""

import base64
import threading
import time
from collections.abc import Callable

import numpy as np

from assistant.devices.browser.phones.phone import Phone
from assistant.speaking.sounds import Audio

# How long after its sound has been sent a phone is taken to have finished playing it.
LAG_SECONDS = 0.15


class PhoneSpeaker:
    def __init__(self, phone: Phone) -> None:
        self._phone, self._stopped = phone, threading.Event()
        self._playing: tuple[float, float] | None = None

    def play(self, audio: Audio, on_start: Callable[[], None] = lambda: None) -> None:
        """Returns when the sound has ended, or been stopped."""
        samples, seconds = (np.clip(audio.samples, -1, 1) * 32767).astype("<i2"), len(audio.samples) / audio.rate
        self._stopped.clear()
        self._playing = time.monotonic(), seconds
        self._phone.feed.order({"play": base64.b64encode(samples.tobytes()).decode(), "rate": audio.rate})
        on_start()
        self._stopped.wait(seconds + LAG_SECONDS)
        self._playing = None

    def stop(self) -> float | None:
        """The share that had been played, or None if nothing was playing."""
        playing, self._playing = self._playing, None
        if playing is None:
            return None
        self._phone.feed.order({"hush": True})
        self._stopped.set()
        return (time.monotonic() - playing[0]) / max(playing[1], 1e-6)
