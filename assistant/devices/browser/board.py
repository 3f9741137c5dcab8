"""Joins the board to the session: each step goes out as a view, and each press comes back as a choice."""

import hashlib
import json
import os
import secrets
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import segno

from assistant.devices.browser.presses import Press
from assistant.devices.browser.routes import MAX_WORDS_LENGTH, Routes
from assistant.devices.browser.server import BoardServer
from assistant.devices.device import Device, Output, Shown
from assistant.devices.events import Chosen, Deliver
from assistant.errors import GofishError
from assistant.language.text import printable
from assistant.referee.interruptions import Mode
from assistant.views.board_view import BoardView
from assistant.views.menu import Choice
from assistant.views.report import Json
from assistant.warning import warn

CAPTIONS_KEPT = 30
MOST_PRESSES_WAITING = 20


class Board(Device):
    def __init__(self, deliver: Deliver, camera: Callable[[], bytes | None] | None, *, outlasts_typing: bool) -> None:
        self._deliver, self._camera, self._outlasts_typing = deliver, camera, outlasts_typing
        self._run, self._has_started = secrets.token_hex(4), False
        self._server: BoardServer | None = None
        # All that a page is sent.
        self.view = ""
        self._captions: deque[Json] = deque(maxlen=CAPTIONS_KEPT)
        self._buttons: dict[str, Choice] = {}
        self._waiting: deque[Press] = deque()

    def serve(self, port: int | None, *, on_the_network: bool, is_plain: bool) -> None:
        """The game goes on without it if it can't."""
        try:
            self._server = server = BoardServer(Routes(self._take, self._camera), port, on_the_network=on_the_network)
        except GofishError as error:
            warn(str(error))
            return
        if server.wanted_port not in (0, server.port):
            warn(f"Port {server.wanted_port} is in use, so the board is on {server.port}.", aloud=False)
        warn(f"The board is at {server.address}", aloud=False)
        for address in server.network_addresses:
            warn(f"On a phone or a television on this network, open {address}", aloud=False)
        if on_the_network and not server.network_addresses:
            warn("This computer isn't on a network, so only it can show the board.")
        if on_the_network and not is_plain:
            segno.make(next(iter(server.network_addresses), server.address), micro=False).terminal(
                sys.stderr, compact=True
            )
        _open_in_the_browser(server.address)

    def start(self) -> None:
        self._has_started = True

    def keeps_it_going(self, *, is_done: bool) -> bool:
        return self._outlasts_typing and not is_done

    def _choice_for(self, press: Press) -> Choice | None:
        self._waiting.popleft()
        return self._buttons.get(press.button) if press.button else Choice(printable(press.words).strip())

    def close(self) -> None:
        if self._server:
            self._server.close()

    def _take(self, press: Press) -> bool:
        """On the server's thread."""
        is_usable = press.button in self._buttons if press.button else bool(press.words.strip())
        if not (is_usable and self._has_started) or len(self._waiting) >= MOST_PRESSES_WAITING:
            return False
        self._waiting.append(press)
        self._deliver(Chosen("board", partial(self._choice_for, press)))
        return True

    def put_out(self, output: Output) -> None:
        if not isinstance(output, Shown):
            return
        heard, step, said = output.heard, output.step, output.said
        # Any other talk may be private, and the board may be on every screen in the house.
        heard = printable(heard[:MAX_WORDS_LENGTH]) if heard and step.understood else ""
        if heard or said:
            number = self._captions[-1]["number"] + 1 if self._captions else 1
            self._captions.append({"number": number, "heard": heard, "said": " ".join(said)})
        host, buttons = output.host, dict[str, Choice]()
        referee = host.referee
        is_fishing = bool(referee and referee.position.talk.is_drawing and referee.state.drawer)
        view = BoardView(step, output.pack, referee.mode if referee else Mode.PLAYING, is_fishing=is_fishing)
        moment = f"{self._run} {referee.position.log.length if referee else 0} {step.lesson}"
        choices = [_button(each, "standing" if each.is_standing else moment, view, buttons) for each in output.menu()]
        self._buttons = buttons
        more = {
            "run": self._run,
            "captions": list(self._captions),
            "choices": choices,
            "wants_names": host.context.listening == "names",
            "has_camera": self._camera is not None,
            "is_done": host.is_done,
        }
        self.view = json.dumps(view.as_json() | more)
        if self._server:
            self._server.show(self.view)


def _button(choice: Choice, within: str, view: BoardView, buttons: dict[str, Choice]) -> Json:
    """A move's id changes with the position, so that a page which has fallen behind can't make it."""
    button_id = hashlib.sha256(f"{within} {choice.label}".encode(errors="replace")).hexdigest()[:12]
    button: Json = {"id": button_id, "label": choice.label, "is_standing": choice.is_standing}
    if choice.choices:
        return button | {"choices": [_button(each, button_id, view, buttons) for each in choice.choices]}
    buttons[button_id] = choice
    return button | ({"card": view.card(choice.rank)} if choice.rank else {})


def _open_in_the_browser(address: str) -> None:
    """In a process of its own, since a browser may print, and one for the terminal would take the keyboard."""
    has_a_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if has_a_screen:
        quiet = subprocess.DEVNULL
        with suppress(OSError):
            command = [sys.executable, "-P", "-m", "webbrowser", "-t", address]
            subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
