"""Notices the speaker failing, a sound device being unplugged or plugged back, and the laptop waking up."""

import threading
import time
from collections.abc import Callable, Mapping

from assistant import pulse_audio
from assistant.app.mouth import Mouth
from assistant.hearing.microphone import Microphone
from assistant.sound_devices import CALLED, Kind, quieten_portaudio, served_device

CHECK_SECONDS = 1.0
CHECKS_TO_BE_LOST = 2
# A check that comes this late means that the whole program has been stopped.
ASLEEP_SECONDS = 5.0


class DeviceWatch:
    """News is delivered, on its own thread, as the key of its reply."""

    def __init__(self, microphone: Microphone | None, mouth: Mouth | None, deliver: Callable[[str], None]) -> None:
        self._microphone, self._mouth, self._deliver = microphone, mouth, deliver
        self._closing, self._failed_checks = threading.Event(), 0
        self._unplugged: set[Kind] = set()
        self._thread = threading.Thread(target=self._watch, name="devices", daemon=True)
        if microphone or mouth:
            quieten_portaudio()
            self._thread.start()
            threading.Thread(target=self._watch_the_clock, name="clock", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()

    def _watch(self) -> None:
        names: dict[Kind, str] = {"input": self._microphone.name} if self._microphone else {}
        names |= {"output": self._mouth.speaker_name} if self._mouth else {}
        served = {kind: device for kind, name in names.items() if (device := served_device(name, kind))}
        while not self._closing.wait(CHECK_SECONDS):
            self._check_the_speaker()
            self._check_the_plugs(served)

    def _watch_the_clock(self) -> None:
        """On a thread of its own, which nothing else can hold up. Only the wall clock runs while a laptop sleeps."""
        then = time.time()
        while not self._closing.wait(CHECK_SECONDS):
            has_slept, then = (now := time.time()) - then > ASLEEP_SECONDS + CHECK_SECONDS, now
            if has_slept:
                # Their buffers are stale, and would leave the microphone running late.
                for device in (self._microphone, self._mouth):
                    if device:
                        device.reconnect()
                self._deliver("awake")

    def _check_the_speaker(self) -> None:
        is_someone_talking = bool(self._microphone and self._microphone.is_hearing_speech)
        if self._mouth is None or self._mouth.keep_working(may_rescan=not is_someone_talking):
            if self._failed_checks >= CHECKS_TO_BE_LOST:
                self._deliver("speaker_back")
            self._failed_checks = 0
            return
        self._failed_checks += 1
        if self._failed_checks == CHECKS_TO_BE_LOST:
            self._deliver("speaker_lost")

    def _check_the_plugs(self, served: Mapping[Kind, str]) -> None:
        """A sound server moves a stream to another device without a word."""
        for kind, device in served.items():
            present = pulse_audio.devices(kind).titles
            if present and device not in present and kind not in self._unplugged:
                self._unplugged.add(kind)
                self._deliver(f"{CALLED[kind]}_unplugged")
            elif device in present and kind in self._unplugged:
                self._unplugged.remove(kind)
                if returned := self._microphone if kind == "input" else self._mouth:
                    returned.reconnect()
                self._deliver(f"{CALLED[kind]}_back")
