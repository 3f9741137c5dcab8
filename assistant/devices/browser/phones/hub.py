"""Every phone that has joined, and the two servers that they reach the laptop through."""

import datetime
import hashlib
import json
import secrets
import time
from contextlib import ExitStack, closing

from starlette.exceptions import HTTPException

from assistant.devices.browser.phones.certificate import kept_certificate
from assistant.devices.browser.phones.door import Door
from assistant.devices.browser.phones.phone import Phone
from assistant.devices.browser.phones.routes import phones_app
from assistant.devices.browser.public_view import PublicView
from assistant.devices.browser.server import LOOPBACK, WebServer, own_addresses
from assistant.devices.device import Device, Output, Shown
from assistant.devices.events import Deliver
from assistant.storage.home import home
from assistant.storage.phones_file import SavedPhone, read_phones, write_phones
from assistant.views.report import Json

USUAL_PORTS = (8350, 8351)
MOST_PHONES = 12


class Hub(Device):
    def __init__(self, deliver: Deliver, port: int | None) -> None:
        """The plain `port` only explains the browser's warning, except on the laptop itself."""
        self.door, self.public, self._saved = Door(), PublicView("phone", deliver), read_phones()
        # The newest to have chosen its part is the last.
        self.phones = tuple(map(Phone, self._saved.phones[-MOST_PHONES:]))
        self._public_view, self._written = "null", self._saved.model_dump()
        plain, secure = (self._saved.ports or USUAL_PORTS) if port is None else (port, port and port + 1)
        certificate = kept_certificate(home() / "phones.pem", (LOOPBACK, *own_addresses()))
        app = phones_app(self)
        with ExitStack() as stack:
            self.secure = stack.enter_context(
                closing(WebServer(app, secure, on_the_network=True, certificate=certificate))
            )
            self.plain = stack.enter_context(closing(WebServer(app, plain, on_the_network=True)))
            self._servers = stack.pop_all()
        self._saved.ports = self.plain.port, self.secure.port

    @property
    def secure_port(self) -> int:
        return int(self.secure.port)

    def join(self, code: str) -> str:
        """Gives the phone's own secret. One that is away and has no seat makes room for it, if any must."""
        self.door.knock(code, now := time.monotonic())
        away = sorted((each for each in self.phones if not each.is_awake(now)), key=lambda each: bool(each.saved.seat))
        dropped = away[: max(0, len(self.phones) + 1 - MOST_PHONES)]
        dropped = [each for each in dropped if not (each.saved.seat and each.has_been_here)]
        if len(self.phones) - len(dropped) >= MOST_PHONES:
            raise HTTPException(409, f"{MOST_PHONES} phones have joined, which is the most. Close the page on one.")
        secret = secrets.token_urlsafe(24)
        newest = Phone(SavedPhone(key=_key(secret), last_seen=datetime.date.today()))
        self.phones = (*(each for each in self.phones if each not in dropped), newest)
        return secret

    def phone_with(self, secret: str) -> Phone | None:
        return next((each for each in self.phones if each.saved.key == _key(secret)), None)

    def put_out(self, output: Output) -> None:
        if isinstance(output, Shown):
            self._public_view = self.public.of(output)

    def show(self, phone: Phone, own: Json) -> None:
        """A phone that is nothing yet isn't shown the game."""
        game = self._public_view if phone.saved.is_table or phone.saved.seat else "null"
        phone.feed.show(f'{{"own": {json.dumps(own)}, "game": {game}}}')

    def save(self, game: str | None) -> None:
        if game and game not in self._saved.games:
            self._saved.games.append(game)
        self._saved.phones = [each.saved for each in self.phones]
        if (now_so := self._saved.model_dump()) != self._written:
            self._written = now_so
            write_phones(self._saved)

    def close(self) -> None:
        for phone in self.phones:
            phone.feed.close()
        self._servers.close()


def _key(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
