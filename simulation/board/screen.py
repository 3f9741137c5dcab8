"""One browser showing one running gofish, with each press followed through until the page has drawn what came of it."""

import re
from typing import Any

from playwright.sync_api import Browser, Locator, ViewportSize

from assistant.views.report import Json
from simulation.browser import TELEVISION, opened
from simulation.command import PATIENCE_SECONDS

Name = str | re.Pattern[str]
SECOND_TAP_MS = 175
# It counts the presses that are on their way, and those that the referee has taken.
_WATCH_THE_PRESSES = """() => {
    const send = window.fetch;
    window.presses = {sent: 0, answered: 0, taken: 0};
    window.fetch = async (...request) => {
        presses.sent++;
        try {
            const response = await send(...request);
            presses.taken += response.status === 204;
            if (response.status !== 200) return response;
            const menu = await response.json();
            return {status: 200, json: () => menu};
        } finally {
            setTimeout(() => presses.answered++);
        }
    };
}"""


class Screen:
    def __init__(
        self, browser: Browser, game: Any, size: ViewportSize = TELEVISION, percent: int = 100, theme: str = "light"
    ) -> None:
        """`game` is from `with_a_board`."""
        looks = {"size": percent, "theme": theme}
        self.game, self.page, self._taken = game, opened(browser, game.address, size, looks), 0
        self.page.set_default_timeout(1000 * PATIENCE_SECONDS)
        self.page.evaluate(_WATCH_THE_PRESSES)
        self.errors: list[str] = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.taps_twice = False

    @property
    def latest(self) -> Json:
        return dict(self.game.seen[-1])

    def button(self, name: Name) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True).first

    def labels(self, within: str = "#dock") -> list[str]:
        buttons = self.page.locator(f"{within} button:visible")
        return list(
            buttons.evaluate_all("all => all.map(it => (it.querySelector('.label, .unseen') ?? it).textContent)")
        )

    def tell(self, *lines: str) -> Json:
        for text in lines:
            self.game.tell(text)
        return self.caught_up()

    def tap(self, *names: Name) -> Json:
        for name in names:
            self.tap_on(self.button(name))
        return self.latest

    def tap_on(self, button: Locator) -> Json:
        button.hover()
        box = button.bounding_box()
        assert box
        return self.tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def tap_at(self, x: float, y: float) -> Json:
        """It waits, as a person would, for the ripple of the last tap there to fade."""
        self.page.wait_for_function("([x, y]) => !document.elementFromPoint(x, y).matches('.ripple')", arg=[x, y])
        if self.taps_twice:
            # The page times the second tap, so that a busy machine can't stretch the gap.
            self.page.evaluate(_SECOND_TAP, [x, y, SECOND_TAP_MS])
        self.page.mouse.click(x, y)
        if self.taps_twice:
            self.page.wait_for_function("() => window.hasTappedAgain")
        return self.settled()

    def settled(self) -> Json:
        taken = self.page.wait_for_function("() => presses.sent === presses.answered && presses").json_value()["taken"]
        while self._taken < taken:
            self._taken += self.game.next_object()["heard"] is not None
        return self.caught_up()

    def caught_up(self) -> Json:
        self.page.wait_for_function("step => document.body.dataset.step >= step", arg=len(self.game.seen))
        assert not self.errors, self.errors
        return self.latest


_SECOND_TAP = """([x, y, delay]) => {
    window.hasTappedAgain = false;
    addEventListener("click", () => setTimeout(() => {
        const tap = new MouseEvent("click", {bubbles: true, detail: 1, clientX: x, clientY: y});
        document.elementFromPoint(x, y).dispatchEvent(tap);
        window.hasTappedAgain = true;
    }, delay), {once: true, capture: true});
}"""
