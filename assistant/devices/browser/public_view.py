"""All that every browser may know of the game. Each step becomes a view, and each press comes back as a choice."""

import hashlib
import json
import secrets
import zlib
from collections import deque
from functools import partial

from assistant.devices.browser.bodies import MAX_WORDS_LENGTH, Press
from assistant.devices.device import Shown
from assistant.devices.events import Chosen, Deliver
from assistant.language.text import printable
from assistant.referee.interruptions import Mode
from assistant.referee.queries.moments import moment_in
from assistant.views.board_view import BoardView
from assistant.views.menu import Choice
from assistant.views.report import Json

CAPTIONS_KEPT = 30
MOST_PRESSES_WAITING = 20


class PublicView:
    def __init__(self, source: str, deliver: Deliver) -> None:
        self._source, self._deliver, self._run = source, deliver, secrets.token_hex(4)
        self._captions: deque[Json] = deque(maxlen=CAPTIONS_KEPT)
        self._buttons: dict[str, Choice] = {}
        self._waiting: deque[Press] = deque()
        # The cards of the learnt deck that is in play, by their addresses.
        self.photos: dict[str, bytes] = {}

    def take(self, press: Press, seat: str | None = None) -> bool:
        """On the server's thread. False if it can't be done now."""
        is_usable = press.button in self._buttons if press.button else bool(press.words.strip())
        if not is_usable or len(self._waiting) >= MOST_PRESSES_WAITING:
            return False
        self._waiting.append(press)
        self._deliver(Chosen(self._source, partial(self._choice_for, press), seat=seat))
        return True

    def of(self, shown: Shown, *, has_a_camera: bool = False) -> str:
        heard, step, said = shown.heard, shown.step, shown.said
        # Any other talk may be private, and this may be on every screen in the house.
        heard = printable(heard[:MAX_WORDS_LENGTH]) if heard and step.understood else ""
        if heard or said:
            number = self._captions[-1]["number"] + 1 if self._captions else 1
            self._captions.append({"number": number, "heard": heard, "said": " ".join(said)})
        host, buttons = shown.host, dict[str, Choice]()
        referee = host.referee
        is_fishing = bool(referee and referee.position.talk.is_drawing and referee.state.drawer)
        jpegs = {each.rank: each.jpeg for each in reversed(shown.deck.pictures)} if shown.deck else {}
        photos = {rank: f"cards/{zlib.crc32(jpeg):x}.jpg" for rank, jpeg in jpegs.items()}
        self.photos = dict(zip(photos.values(), jpegs.values(), strict=True))
        view = BoardView(
            step, shown.pack, referee.mode if referee else Mode.PLAYING, is_fishing=is_fishing, photos=photos
        )
        moment = f"{self._run} {referee.position.log.length if referee else 0} {step.lesson}"
        choices = [_button(each, "standing" if each.is_standing else moment, view, buttons) for each in shown.menu()]
        self._buttons = buttons
        is_a_move = referee and referee.mode is Mode.PLAYING and step.expects in ("ask", "reply")
        more = {
            "run": self._run,
            "captions": list(self._captions),
            "choices": choices,
            "waiting_for": moment_in(referee.position).player if referee and is_a_move else None,
            "wants_names": host.context.listening == "names",
            "has_camera": has_a_camera,
            "is_done": host.is_done,
        }
        return json.dumps(view.as_json() | more)

    def _choice_for(self, press: Press) -> Choice | None:
        self._waiting.popleft()
        return self._buttons.get(press.button) if press.button else Choice(printable(press.words).strip())


def _button(choice: Choice, within: str, view: BoardView, buttons: dict[str, Choice]) -> Json:
    """A move's id changes with the position, so that a page which has fallen behind can't make it."""
    button_id = hashlib.sha256(f"{within} {choice.label}".encode(errors="replace")).hexdigest()[:12]
    button: Json = {"id": button_id, "label": choice.label, "is_standing": choice.is_standing}
    if choice.choices:
        return button | {"choices": [_button(each, button_id, view, buttons) for each in choice.choices]}
    buttons[button_id] = choice
    return button | ({"card": view.card(choice.rank)} if choice.rank else {})
