"""All that every browser may know of the game. Each step becomes a view, and each press comes back as a choice."""

import json
import secrets
import zlib
from collections import deque
from functools import partial
from itertools import count

from assistant.devices.browser.bodies import MAX_WORDS_LENGTH, Press
from assistant.devices.browser.buttons import Buttons, is_timeless
from assistant.devices.device import Shown
from assistant.devices.events import Chosen, Deliver
from assistant.language.labels import Labels
from assistant.language.text import printable
from assistant.messages.choices import Choice
from assistant.referee.interruptions import Mode
from assistant.referee.queries.moments import moment_in
from assistant.views.board_view import BoardView
from assistant.views.pictures import Pictures
from assistant.views.report import Json

CAPTIONS_KEPT = 30
MOST_PRESSES_WAITING = 20


class PublicView:
    def __init__(self, source: str, deliver: Deliver, *, has_a_pond: bool = False) -> None:
        """A phone has only the words and the buttons."""
        self._source, self._deliver, self._run, self._has_a_pond = source, deliver, secrets.token_hex(4), has_a_pond
        self._captions: deque[Json] = deque(maxlen=CAPTIONS_KEPT)
        self._buttons: Buttons | None = None
        self._standing: object = None
        self._steps = count(1)
        self._waiting: deque[Press] = deque()
        # The cards of any learnt deck that is on the screen, by their addresses.
        self.photos: dict[str, bytes] = {}

    def take(self, press: Press, seat: str | None = None) -> bool | list[Json]:
        """On the server's thread. It gives a menu's buttons, and False for what can't be done now."""
        buttons = self._buttons
        choice = buttons.find(press.button) if buttons else None
        if buttons and choice and choice.is_a_menu:
            return buttons.within(press.button)
        if not (choice if press.button else press.words.strip()) or len(self._waiting) >= MOST_PRESSES_WAITING:
            return False
        self._waiting.append(press)
        self._deliver(Chosen(self._source, partial(self._choice_for, press), seat=seat))
        return True

    def of(self, shown: Shown, *, has_a_camera: bool = False) -> str:
        self._add_a_caption(shown)
        host, step, menu = shown.host, shown.step, shown.menu()
        position, labels = host.referee.position if host.referee else None, Labels(shown.pack, step.rules)
        pictures = Pictures(
            labels, shown.cast(step.players or step.expected) | dict(step.characters), self._photos_for(shown)
        )
        buttons = self._buttons_for(shown, menu, pictures)
        board = BoardView(step, position, labels, pictures, buttons.for_one, is_done=host.is_done)
        is_a_move = position and position.mode is Mode.PLAYING and step.expects in ("ask", "reply")
        view = {
            "run": self._run,
            "moment": buttons.moment,
            "captions": list(self._captions),
            "choices": buttons.for_all(menu),
            "waiting_for": moment_in(position).player if position and is_a_move else None,
            "wants_names": host.context.listening == "names",
            "has_camera": has_a_camera,
            "is_done": host.is_done,
        }
        return json.dumps(
            view | (board.as_json() | {"step": next(self._steps)} if self._has_a_pond else {"headline": board.headline})
        )

    def _add_a_caption(self, shown: Shown) -> None:
        # Any other talk may be private, and this may be on every screen in the house.
        heard = printable(shown.heard[:MAX_WORDS_LENGTH]) if shown.heard and shown.step.understood else ""
        if heard or shown.said:
            number, step = self._captions[-1]["number"] + 1 if self._captions else 1, shown.step
            cheer = step.sound if step.sound in ("win", "book") else step.verdict
            self._captions.append({"number": number, "heard": heard, "said": " ".join(shown.said), "cheer": cheer})

    def _photos_for(self, shown: Shown) -> dict[str, str]:
        jpegs = {each.rank: each.jpeg for each in reversed(shown.deck.pictures)} if shown.deck else {}
        jpegs |= dict(shown.step.page.photos) if shown.step.page else {}
        photos = {rank: f"cards/{zlib.crc32(jpeg):x}.jpg" for rank, jpeg in jpegs.items()}
        self.photos = dict(zip(photos.values(), jpegs.values(), strict=True))
        return photos

    def _buttons_for(self, shown: Shown, menu: tuple[Choice, ...], pictures: Pictures) -> Buttons:
        """New ones if anything has changed. Chatter, or the answer to a question, leaves the old ones good."""
        step, referee = shown.step, shown.host.referee
        game = referee and (referee.position.log.length, referee.state.turn, referee.state.books)
        standing = (shown.host, game, step.lesson, [each.label for each in menu])
        if self._buttons is None or standing != self._standing or not all(map(is_timeless, step.understood)):
            self._buttons, self._standing = Buttons(pictures), standing
        self._buttons.pictures = pictures
        return self._buttons

    def _choice_for(self, press: Press) -> Choice | None:
        self._waiting.popleft()
        if press.button:
            return self._buttons.find(press.button) if self._buttons else None
        return Choice(printable(press.words).strip())
