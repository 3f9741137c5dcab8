"""Ways through the board: to every screen, through a whole game, and at random."""

import random
import re
from collections.abc import Iterable, Iterator
from typing import Any

from playwright.sync_api import Browser

from assistant.views.report import Json
from simulation.board.checks import is_paged, misfits
from simulation.board.screen import Name, Screen
from simulation.browser import SIZES

A_FEW_MOVES = (
    *("Ben, any kings?", "Three", "I have a book of kings", "Grandpa, any fives?", "Go fish", "Grandpa had a five"),
    *("Yes", "Grandpa, any queens?", "Two", "I have a book of queens", "Maya, any twos?"),
)
# The first three would end the walk, or let the clock or a fresh shuffle into it, and the rest change only the page.
_NOT_WALKED = re.compile(r"Home|Stop|The end of the game|Type|Size and colours|What was said")
_ERRANDS: tuple[Name, ...] = (
    *("Ask Ben", "King", "More", "Stop", "No", "Type", "Back", "Home", "House rules", "Jokers", "Home", "Settings"),
    *("Slower", "Home", "History", re.compile("Game 1"), "History", "Home", "Decks", "Ordinary cards", "Home"),
    *("Lessons", "Duck", "Home", "Unfinished", re.compile("Game 1"), "More", "The end of the game", "New game", "Yes"),
    *("More", "Size and colours", "Dark", "Bigger"),
)


def every_screen(screen: Screen) -> Iterator[str]:
    """From Maya, Ben and Grandpa's game, just dealt. It names each screen as it is reached."""
    typed, tap = screen.tell, screen.tap

    def open_(*names: str | re.Pattern[str]) -> None:
        for name in names:
            for _ in range(30):
                if screen.button(name).is_visible():
                    break
                tap("More buttons")
            tap(name)

    def close() -> None:
        while screen.page.locator("#sheet").is_visible():
            screen.page.keyboard.press("Escape")

    typed(*A_FEW_MOVES)
    yield "game"
    open_("More")
    yield "more"
    open_("Size and colours")
    yield "looks"
    tap("Back")
    open_("Put something right", "Change a move")
    yield "moves"
    open_(re.compile("Ben asks Maya"))
    yield "a move"
    close()
    for name, lines in {
        "counting": ("Go fish", "Let's count up", "One"),
        "stopping": ("Never mind", "Stop the game"),
        "paused": ("No", "Pause"),
        "won": ("Carry on", "That's the end of the game", "Yes"),
        "home": ("Home",),
        "history": ("History",),
        "past game": ("Show me game one",),
        "unfinished": ("Unfinished games",),
        "decks": ("Decks",),
        "rules": ("Change the rules",),
        "settings": ("Settings",),
        "phones": ("Phones",),
        "who": ("Let's have a lesson",),
        "map": ("Alexandra", "Yes"),
        "lesson": ("The answering lesson", "Yes", "No"),
        "practice": ("Let's practise", "Yes", "Play against three"),
        "sitting down": ("Let's play a real game",),
        "names": ("No",),
    }.items():
        typed(*lines)
        yield name
    open_("Type the names")
    yield "typing"
    screen.game.kill()
    screen.page.wait_for_selector("body.lost")
    yield "lost"


def at_every_size(browser: Browser, game: Any) -> list[Screen]:
    """Each at 100%, and at 200% both by the board's own setting and by the browser's zoom."""
    screens = [Screen(browser, game, size, percent=percent) for size in SIZES for percent in (100, 200)]
    return [
        *screens,
        *(Screen(browser, game, {"width": each["width"] // 2, "height": each["height"] // 2}) for each in SIZES),
    ]


def misfits_through(screens: list[Screen], lines: Iterable[str]) -> tuple[list[str], int, int]:
    """After each line, and with the first menu open. Also how many layouts there were, and how many needed pages."""
    found, layouts, paged = [], 0, 0
    for text in lines:
        screens[0].game.tell(text)
        for screen in screens:
            screen.caught_up()
            for key in ("", "Escape"):
                found += [f"{screen.page.viewport_size} after {text!r}: {each}" for each in misfits(screen.page)]
                layouts, paged = layouts + 1, paged + is_paged(screen.page)
                if not screen.page.evaluate(_OPEN_OR_CLOSE, key):
                    break
    return found, layouts, paged


def walk(screen: Screen, seed: int, taps: int) -> tuple[list[Json], set[str]]:
    """Taps buttons at random, mostly the main ones. It gives all that came of them, and their labels."""
    chance, tapped = random.Random(seed), set[str]()
    for _ in range(taps):
        while "Go on" in screen.labels():
            screen.game.next_object()
            screen.caught_up()
        is_covered = screen.page.locator("#sheet").is_visible()
        part = "#sheet" if is_covered else "#dock" if chance.random() < 0.7 else ":is(#tools, #more)"
        if buttons := [each for each in enumerate(screen.labels(part)) if not _NOT_WALKED.fullmatch(each[1])]:
            place, label = chance.choice(buttons)
            tapped.add(label)
            screen.tap_on(screen.page.locator(f"{part} button:visible").nth(place))
    return list(screen.game.seen), tapped


def errands(screen: Screen) -> list[object]:
    """Taps what `walk` leaves out, in a game just dealt. It gives what each tap did, and what was then on offer."""
    seen: list[object] = []
    for name in _ERRANDS:
        heard = screen.tap(name)["heard"]
        size = screen.page.locator("#size").text_content()
        seen.append((heard, len(screen.game.seen), size, screen.labels("#menu"), len(screen.labels())))
    return seen


_OPEN_OR_CLOSE = r"""(key) => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: key || "Shift", bubbles: true}));
    const first = document.querySelector("#now button");
    const opens = !key && /^Ask \w+$/.test(first?.querySelector(".label")?.textContent ?? "");
    if (opens) first.click();
    return opens;
}"""
