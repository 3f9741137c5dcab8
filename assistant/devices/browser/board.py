"""The board, as a device."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import Protocol

import segno

from assistant.devices.browser.bodies import Press
from assistant.devices.browser.feed import Feed
from assistant.devices.browser.public_view import PublicView
from assistant.devices.browser.routes import Taken, board_app
from assistant.devices.browser.server import LOOPBACK, WebServer
from assistant.devices.device import Device, Output, Shown
from assistant.devices.events import BOARD, Deliver
from assistant.errors import GofishError
from assistant.storage.board_token import board_token
from assistant.warning import warn

USUAL_PORT = 8340
# Long enough for a page to be reloaded.
UNWATCHED_SECONDS = 3.0


class Pictures(Protocol):
    @property
    def has_a_picture(self) -> bool: ...
    def newest_jpeg(self) -> bytes | None: ...


class Board(Device):
    def __init__(self, deliver: Deliver, *, outlasts_typing: bool) -> None:
        self._public, self._outlasts_typing = PublicView(BOARD, deliver, has_a_pond=True), outlasts_typing
        self._has_started = self._has_said_goodbye = False
        self._server: WebServer | None = None
        self.feed = Feed()
        # Never one that a private hand is shown to.
        self.camera: Pictures | None = None

    def serve(self, port: int | None, *, on_the_network: bool, is_plain: bool, is_resumed: bool) -> None:
        """The game goes on without it if it can't."""
        wanted = USUAL_PORT if port is None else port
        token = board_token(is_resumed=is_resumed) if on_the_network else None
        app = board_app(self.feed, self._take, self._picture_at)
        try:
            self._server = server = WebServer(app, wanted, on_the_network=on_the_network, token=token)
        except GofishError as error:
            warn(str(error))
            return
        path = f":{server.port}/" + (f"?token={token}" if token else "")
        here, *elsewhere = (f"http://{each}{path}" for each in (LOOPBACK, *server.network_addresses))
        if wanted not in (0, server.port):
            warn(f"Port {wanted} is in use, so the board is on {server.port}.", aloud=False)
        warn(f"The board is at {here}", aloud=False)
        for address in elsewhere:
            warn(f"On a phone or a television on this network, open {address}", aloud=False)
        if on_the_network and not elsewhere:
            warn("This computer isn't on a network, so only it can show the board.")
        if on_the_network and not is_plain:
            print_qr_code(next(iter(elsewhere), here))
        _open_in_the_browser(here)

    def start(self) -> None:
        self._has_started = True

    def keeps_it_going(self, *, is_done: bool) -> bool:
        """When a game or a lesson is over, anyone who is looking at the board can go on to something else."""
        is_wanted = self.feed.seconds_unwatched < UNWATCHED_SECONDS and not self._has_said_goodbye
        return self._outlasts_typing and (is_wanted or not is_done)

    def put_out(self, output: Output) -> None:
        if isinstance(output, Shown):
            self._has_said_goodbye = output.step.page is not None and output.step.page.name == "goodbye"
            self.feed.show(self._public.of(output, has_a_camera=bool(self.camera and self.camera.has_a_picture)))

    def close(self) -> None:
        self.feed.close()
        if self._server:
            self._server.close()

    def _picture_at(self, address: str) -> bytes | None:
        return (
            self.camera.newest_jpeg() if self.camera and address == "camera.jpg" else self._public.photos.get(address)
        )

    def _take(self, press: Press) -> Taken:
        return self._has_started and self._public.take(press)


def print_qr_code(address: str) -> None:
    segno.make(address, micro=False).terminal(sys.stderr, compact=True)


def _open_in_the_browser(address: str) -> None:
    """In a process of its own, since a browser may print, and one for the terminal would take the keyboard."""
    has_a_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if has_a_screen:
        quiet = subprocess.DEVNULL
        with suppress(OSError):
            command = [sys.executable, "-P", "-m", "webbrowser", "-t", address]
            subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
