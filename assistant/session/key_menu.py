"""Walks the menu with the arrow keys, saying each choice as it is reached."""

from collections.abc import Sequence

from assistant.devices.events import News
from assistant.devices.terminal.keyboard import LIST_THE_KEYS, SHORTCUTS
from assistant.messages.choices import Choice
from assistant.messages.lines import line
from assistant.messages.meanings import Control, Refusing
from assistant.session.session import Session


class KeyMenu:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._top: tuple[Choice, ...] = ()
        # The place in each open list. It is empty until an arrow is pressed.
        self._path: list[int] = []

    def press(self, key: str, now: float = 0.0) -> bool:
        """False for an Enter that had nothing to choose."""
        # The commonest answer takes the fewest presses, though on a screen it keeps the last place.
        top = tuple(sorted(self._session.choices(), key=lambda each: not isinstance(each.meant, Refusing)))
        if top != self._top:
            self._top, self._path = top, []
        if key == LIST_THE_KEYS:
            self._session.tell(News.KEYS)
        elif key == "escape" and not self._path:
            self._session.chosen(Choice("", Control.STOP), now)
        elif key in ("up", "down") and top:
            self._path = self._path or [0 if key == "up" else -1]
            self._path[-1] = (self._path[-1] + (1 if key == "down" else -1)) % len(self._list)
            self._say()
        elif key in ("left", "escape") and self._path:
            self._path = self._path[:-1] if key == "left" else []
            self._say()
        elif key in ("enter", "right") and self._path:
            self._open(self._list[self._path[-1]], may_choose=key == "enter")
        elif key in SHORTCUTS:
            self._session.chosen(Choice("", SHORTCUTS[key]), now)
        else:
            return False
        return True

    @property
    def _list(self) -> Sequence[Choice]:
        choices = self._top
        for place in self._path[:-1]:
            choices = choices[place].opened()
        return choices

    def _open(self, choice: Choice, *, may_choose: bool) -> None:
        if choice.is_a_menu:
            self._path.append(0)
            self._say()
        elif may_choose:
            self._path = []
            self._session.chosen(choice)

    def _say(self) -> None:
        choice = self._list[self._path[-1]] if self._path else None
        key = "menu_closed" if choice is None else "menu_group" if choice.is_a_menu else "menu_choice"
        self._session.murmur(line(key, text=choice.label if choice else None))
