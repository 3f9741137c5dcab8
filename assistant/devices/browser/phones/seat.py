"""A phone as one player's seat: it shows their hand, and speaks of it once they have confirmed their earphones."""

import time
from dataclasses import replace

from assistant.devices.browser.phones.phone import Phone
from assistant.devices.browser.phones.speaker import PhoneSpeaker
from assistant.devices.device import HandShown, Output, Speech
from assistant.devices.private_voice import PrivateVoice
from assistant.speaking.sounds import Audio
from assistant.storage.home import Settings
from assistant.views.report import Json

# It goes on looking, since there may be more to show than it knows of.
LOOKING_SECONDS = 20.0


def _is_private(phone: Phone) -> bool:
    return phone.is_awake(time.monotonic()) and phone.status.has_earphones


class _Earphones:
    def __init__(self, phone: Phone) -> None:
        self._phone, self._speaker, self._is_hushed = phone, PhoneSpeaker(phone), False

    def play(self, audio: Audio) -> None:
        if len(audio.samples) and _is_private(self._phone) and not self._is_hushed:
            self._speaker.play(audio)

    def hush(self) -> None:
        self._is_hushed = True
        self._speaker.stop()

    def go_on(self) -> None:
        self._is_hushed = False

    def close(self) -> None:
        self.hush()


class PhoneSeat(PrivateVoice):
    def __init__(self, phone: Phone, settings: Settings, seat: str) -> None:
        super().__init__(_Earphones(phone), settings, seat)
        self._phone, self._hand, self._looks_until = phone, HandShown((), True, False), 0.0
        self._whisper: Json = {"number": 0, "words": ""}

    @property
    def is_there(self) -> bool:
        return _is_private(self._phone)

    def look(self) -> None:
        self._looks_until = time.monotonic() + LOOKING_SECONDS

    def view(self) -> Json:
        if self._hand.wants_a_look:
            self.look()
        return {
            "hand": [card._asdict() for card in self._hand.cards],
            "is_in_order": self._hand.is_in_order,
            "whisper": self._whisper,
            "sends_pictures": time.monotonic() < self._looks_until,
        }

    def put_out(self, output: Output) -> None:
        if isinstance(output, HandShown):
            self._hand = output
        elif isinstance(output, Speech):
            if output.sentences:
                self._whisper = {"number": self._whisper["number"] + 1, "words": " ".join(output.sentences)}
            if self.is_there:
                sentences = () if self._phone.status.has_a_screen_reader else output.sentences
                super().put_out(replace(output, sentences=sentences))
