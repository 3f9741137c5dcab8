"""Plays on the earphones, found afresh by name for each phrase, and never on the loudspeaker."""

import base64
import threading
from contextlib import closing

from assistant.devices.local import pulse_audio
from assistant.devices.local.device_worker import DEADLINE_SECONDS, device_worker
from assistant.devices.local.outputs import SoundOutput, earphones_among
from assistant.devices.local.sound_devices import served_device
from assistant.errors import GofishError
from assistant.speaking.sounds import NOTHING, Audio
from assistant.worker import NoAnswer, Worker


def served_outputs(speaker: str) -> list[SoundOutput]:
    """None without a sound server. Beside one, PortAudio's own devices are the same cards under other names."""
    if not (sinks := pulse_audio.devices("output")).titles:
        return []
    loudspeaker = served_device(speaker, "output") or served_device("", "output")
    return [
        SoundOutput(sink, title, sinks.beneath(sink) == sinks.beneath(loudspeaker or sink))
        for sink, title in sinks.titles.items()
    ]


class PrivateOutput:
    def __init__(self, name: str, speaker: str) -> None:
        """`speaker` is the setting that names the loudspeaker. While that is away, the usual output is."""
        self._name, self._speaker, self._hushed = name, speaker, threading.Event()
        # Once they have been found, nothing else that fits the name may take their place.
        self._title: str | None = None
        self._worker: Worker | None = None

    def play(self, audio: Audio = NOTHING) -> None:
        if not (outputs := served_outputs(self._speaker)):
            self._through_portaudio(audio)
            return
        earphones = earphones_among(outputs, self._name, self._title)
        self._title = earphones.title
        if len(audio.samples):
            with closing(pulse_audio.Pulse()) as server:
                server.play(str(earphones.address), *audio, self._hushed)

    def hush(self) -> None:
        self._hushed.set()
        if self._worker:
            self._worker.tell("hush")

    def go_on(self) -> None:
        self._hushed.clear()

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _through_portaudio(self, audio: Audio) -> None:
        self._worker = self._worker or device_worker()
        audio = NOTHING if self._hushed.is_set() else audio
        sound = {"samples": base64.b64encode(audio.samples.astype("<f4").tobytes()).decode(), "rate": audio.rate}
        request = {"play": {"name": self._name, "title": self._title, "speaker": self._speaker} | sound}
        try:
            reply = self._worker.ask(request, DEADLINE_SECONDS + len(audio.samples) / audio.rate)
        except NoAnswer as error:
            raise GofishError("The earphones aren't answering. Check that they're connected.") from error
        if "error" in reply:
            raise GofishError(reply["error"])
        self._title = reply["title"]
