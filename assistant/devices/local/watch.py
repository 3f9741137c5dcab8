"""Notices the speaker failing, a sound device being unplugged or plugged back, and the laptop waking up."""

import itertools
import threading
import time
from contextlib import suppress

from assistant.devices.device import Device
from assistant.devices.events import Deliver, News, Told
from assistant.devices.local import pulse_audio
from assistant.devices.local.device_worker import DEADLINE_SECONDS, device_worker, look
from assistant.devices.local.loudspeaker import Loudspeaker
from assistant.devices.local.microphone import Microphone
from assistant.devices.local.sound_devices import (
    CALLED,
    Direction,
    chosen_or_usual,
    quieten_portaudio,
    rescan,
    served_device,
)
from assistant.storage.home import Settings
from assistant.worker import NoAnswer, Worker

CHECK_SECONDS = 1.0
CHECKS_TO_BE_LOST = 2
# A check that comes this late means that the whole program has been stopped.
ASLEEP_SECONDS = 5.0
# With no sound server, nothing tells of a device that has come, gone or become the usual one.
CHECKS_PER_LOOK = 4


class DeviceWatch(Device):
    def __init__(self, microphone: Microphone | None, loudspeaker: Loudspeaker | None, deliver: Deliver) -> None:
        self._microphone, self._loudspeaker, self._deliver = microphone, loudspeaker, deliver
        self._closing, self._checking, self._failed_checks = threading.Event(), threading.Lock(), 0
        self._users: dict[Direction, tuple[str, Microphone | Loudspeaker]] = {}
        if microphone:
            self._users["input"] = microphone.name, microphone
        if loudspeaker:
            self._users["output"] = loudspeaker.speaker_name, loudspeaker
        # One that is away from the start has been mentioned already.
        self._unplugged = {kind for kind, (_, user) in self._users.items() if user.has_fallen_back}
        self._served: dict[Direction, str] = {}
        self._names = {kind: name for kind, (name, _) in self._users.items()}
        self._seen = look(self._names)
        self._worker: Worker | None = None
        self._thread = threading.Thread(target=self._watch, name="devices", daemon=True)

    def start(self) -> None:
        if self._users:
            quieten_portaudio()
            self._thread.start()
            threading.Thread(target=self._watch_the_clock, name="clock", daemon=True).start()

    def adjust(self, settings: Settings) -> None:
        """Another microphone or speaker may have been chosen."""
        for kind, (before, user) in self._users.items():
            if (name := getattr(settings, CALLED[kind])) == before:
                continue
            with self._checking:
                if isinstance(user, Microphone):
                    user.name = name
                    user.reconnect()
                self._users[kind], self._names[kind] = (name, user), name
                self._unplugged.discard(kind)
                self._served.pop(kind, None)
                self._note_the_served_device(kind)
                self._seen = look(self._names)

    def close(self) -> None:
        self._closing.set()
        if self._worker:
            self._worker.close()
        if self._thread.is_alive():
            self._thread.join()

    def _tell(self, news: News) -> None:
        self._deliver(Told("sound devices", news))

    def _watch(self) -> None:
        for kind in self._users.keys() - self._unplugged:
            self._note_the_served_device(kind)
        checks = itertools.count(1)
        while not self._closing.wait(CHECK_SECONDS):
            with self._checking:
                self._check_the_speaker()
                if next(checks) % CHECKS_PER_LOOK == 0:
                    self._look_again()
                self._check_the_plugs()

    def _watch_the_clock(self) -> None:
        """On a thread of its own, which nothing else can hold up. Only the wall clock runs while a laptop sleeps."""
        then = time.time()
        while not self._closing.wait(CHECK_SECONDS):
            has_slept, then = (now := time.time()) - then > ASLEEP_SECONDS + CHECK_SECONDS, now
            if has_slept:
                # Their buffers are stale, and would leave the microphone running late.
                for device in (self._microphone, self._loudspeaker):
                    if device:
                        device.reconnect()
                self._tell(News.AWAKE)

    @property
    def _is_someone_talking(self) -> bool:
        return bool(self._microphone and self._microphone.is_hearing_speech)

    def _check_the_speaker(self) -> None:
        if self._loudspeaker is None or self._loudspeaker.keep_working(may_rescan=not self._is_someone_talking):
            if self._failed_checks >= CHECKS_TO_BE_LOST:
                self._tell(News.SPEAKER_BACK)
            self._failed_checks = 0
            return
        self._failed_checks += 1
        if self._failed_checks == CHECKS_TO_BE_LOST:
            self._tell(News.SPEAKER_LOST)

    def _check_the_plugs(self) -> None:
        """A sound server moves a stream to another device without a word."""
        for kind, (name, user) in self._users.items():
            present = pulse_audio.devices(kind).titles if kind in self._served else {}
            is_missing = kind in self._served and self._served[kind] not in present
            if kind not in self._unplugged:
                if user.has_fallen_back or (present and is_missing):
                    self._unplugged.add(kind)
                    self._tell(News(f"{CALLED[kind]}_unplugged"))
            elif not is_missing and chosen_or_usual(name, kind) == name:
                self._unplugged.remove(kind)
                if kind not in self._served:
                    self._note_the_served_device(kind)
                user.reconnect()
                self._tell(News(f"{CALLED[kind]}_back"))

    def _note_the_served_device(self, kind: Direction) -> None:
        if device := served_device(self._users[kind][0], kind):
            self._served[kind] = device

    def _look_again(self) -> None:
        """A rescan costs the microphone a moment, so there is one only if another process sees a change."""
        if self._is_someone_talking:
            return
        if pulse_audio.devices("output").titles:
            # Its devices are asked for by name, but PortAudio may have started before it did.
            for kind, (name, user) in self._users.items():
                if user.has_fallen_back and pulse_audio.devices(kind).called(name):
                    rescan()
            return
        self._worker = self._worker or device_worker()
        with suppress(NoAnswer):
            seen = self._worker.ask({"look": self._names}, DEADLINE_SECONDS)
            if seen != self._seen and not self._is_someone_talking and rescan():
                self._seen = seen
