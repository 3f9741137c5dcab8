"""Gives each choice an id to be pressed by. One that changes anything holds only until something else has."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Sequence

from assistant.messages.choices import Choice
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.meanings import Adjustment, Control, GoTo
from assistant.views.pictures import Pictures
from assistant.views.report import Json


def is_timeless(meant: Meaning | None) -> bool:
    """It means the same wherever the game has got to."""
    if meant is None:
        return False
    is_a_question = meant.has(Trait.QUERY) and not meant.parts.get("option")
    return (
        is_a_question or isinstance(meant, Adjustment) or meant.is_a(GoTo, Control.REPEAT, Control.PAUSE, Control.STOP)
    )


class Buttons:
    """The loop's thread and the server's both add to it."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures, self.moment = pictures, secrets.token_hex(4)
        self._by_id: dict[str, Choice] = {}

    def find(self, button_id: str) -> Choice | None:
        return self._by_id.get(button_id)

    def within(self, button_id: str) -> list[Json]:
        return self.for_all(self._by_id[button_id].opened(), button_id.partition("-")[0])

    def for_all(self, choices: Sequence[Choice], parent: str = "") -> list[Json]:
        times, buttons = Counter[str](), []
        for each in choices:
            buttons.append(self.for_one(each, f"{parent} {times[each.label]}"))
            times[each.label] += 1
        return buttons

    def for_one(self, choice: Choice, parent: str = "shown") -> Json:
        """Its `key` stays the same from one moment to the next, so that a page can keep its place."""
        key = hashlib.sha256(f"{parent} {choice.place} {choice.label}".encode(errors="replace")).hexdigest()[:12]
        button_id = key if is_timeless(choice.meant) else f"{key}-{self.moment}"
        self._by_id[button_id] = choice
        button: Json = {"id": button_id, "key": key, "label": choice.label, "place": choice.place}
        looks = {
            "icon": choice.icon,
            "characters": choice.players and self.pictures.characters(choice.players),
            "cards": [self.pictures.card(each) for each in choice.cards],
            "is_wordless": choice.is_wordless or choice.place == "hand",
            "is_lit": choice.is_lit,
            "is_a_menu": choice.is_a_menu,
            "choices": self.for_all(choice.choices, key),
        }
        may_be_nought = {"count": choice.count, "is_on": choice.is_on}
        button |= {name: value for name, value in looks.items() if value}
        return button | {name: value for name, value in may_be_nought.items() if value is not None}
