"""A child who can't read, with the sound off. She sees shapes and where they are, and never a word or a digit."""

import random
from typing import NamedTuple

from simulation.board.screen import Screen

SUITS = ("clubs", "diamonds", "hearts", "spades")
# The odds that she tries a button in a lesson before asking for a hint.
GUESSES = 0.4
MOST_TAPS = 1500
_LOOK = """(selector) => {
    const shapes = (within) => [...(within?.querySelectorAll("use") ?? [])].map((use) => use.href.baseVal.slice(5));
    return [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility()).map((each) => {
        const box = each.getBoundingClientRect();
        return [shapes(each), shapes(each.querySelector(".card")), box.x + box.width / 2, box.y + box.height / 2];
    });
}"""


class Thing(NamedTuple):
    shapes: list[str]
    on_its_card: list[str]
    x: float
    y: float

    @property
    def card(self) -> str | int:
        """A face, or how many pips she counts."""
        return next((each for each in self.on_its_card if each not in SUITS), len(self.on_its_card))


class PictureChild:
    def __init__(self, screen: Screen, seed: int) -> None:
        self._screen, self._chance, self.taps = screen, random.Random(seed), 0

    def taps_on(self, *shapes: str) -> None:
        for shape in shapes:
            self._tap(next(each for each in self._sees("#dock button, nav button") if shape in each.shapes))

    def takes_a_lesson(self) -> None:
        """From the map, until she is back at it."""
        self.taps_on("point")
        while not self._sees(".path"):
            buttons = self._sees("#dock button")
            if pointed := self._pointed_at(buttons):
                self._tap(pointed)
            elif len(buttons) == 1 or self._chance.random() < GUESSES:
                self._tap(self._chance.choice(buttons))
            else:
                self.taps_on("bulb")

    def plays_a_game(self) -> None:
        """Until there is a trophy in the pond. She needs no hints, and follows none."""
        while not any("trophy" in each.shapes for each in self._sees("#middle")):
            buttons = self._sees("#dock button")
            cards = [each for each in buttons if each.on_its_card and "back" not in each.shapes]
            if fishing := [each for each in buttons if "rod" in each.shapes]:
                (wanted,) = self._sees("#middle .asked")
                self._tap(next((each for each in cards if each.card == wanted.card), fishing[0]))
            else:
                self._tap(self._chance.choice(cards or [each for each in buttons if "back" not in each.shapes]))

    def _pointed_at(self, buttons: list[Thing]) -> Thing | None:
        return next((each for each in buttons if "point" in each.shapes), None)

    def _sees(self, selector: str) -> list[Thing]:
        return [Thing(*each) for each in self._screen.page.evaluate(_LOOK, selector)]

    def _tap(self, thing: Thing) -> None:
        self.taps += 1
        assert self.taps < MOST_TAPS, "She is going round in circles."
        self._screen.tap_at(thing.x, thing.y)
