"""The board's checks in full, in Chromium. It can also take the README's pictures, or one of every screen."""

import argparse
import json
import statistics
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from playwright.sync_api import Browser

from assistant.views.report import Json
from benchmarks.typed_games import dealer_for, transcript
from simulation.board import tours
from simulation.board.checks import misfits, out_of_reach, violations
from simulation.board.child import PictureChild
from simulation.board.screen import Screen
from simulation.browser import PHONE, SIZES, TABLET, chromium, with_a_board
from simulation.command import DEALT, fresh

SEED = 3
THEMES = ("light", "dark", "yellow")
LESSONS, TAPS = 7, 80
# The second frame begins only once the first has been painted.
_NOTE_EACH_PAINT = """() => {
    window.painted = [];
    new MutationObserver(() => requestAnimationFrame(() => requestAnimationFrame(() => painted.push(Date.now()))))
        .observe(document.body, {attributeFilter: ["data-step"]});
}"""


def dealt_for(seed: int) -> tuple[str, ...]:
    dealer = dealer_for(seed)
    return "--players", ",".join(dealer.players), "--first", dealer.players[0], "--rules", dealer.preset


def speed(browser: Browser) -> None:
    with fresh() as gofish:
        screen, delays = Screen(browser, with_a_board(gofish, *dealt_for(SEED))), []
        screen.page.emulate_media(reduced_motion="no-preference")
        screen.page.evaluate(_NOTE_EACH_PAINT)
        for count, text in enumerate(transcript(SEED)):
            sent = 1000 * time.time()
            screen.game.tell(text)
            screen.page.wait_for_function("count => painted.length > count", arg=count)
            delays.append(screen.page.evaluate("painted.at(-1)") - sent)
            screen.page.wait_for_function("() => !air.childElementCount")
    print(f"speed: {len(delays)} moves, median {statistics.median(delays):.0f} ms, longest {max(delays):.0f} ms")


def child(browser: Browser) -> None:
    with fresh() as gofish:
        screen = Screen(browser, with_a_board(gofish), TABLET)
        (she := PictureChild(screen, SEED)).taps_on("home", "map", "duck")
        for _ in range(LESSONS):
            she.takes_a_lesson()
        lessons, taps = json.loads((gofish.folder / "progress.json").read_text())["players"][0]["lessons"], she.taps
        she.taps_on("turtle", "duck")
        she.plays_a_game()
        score = screen.game.seen[-1]["state"]["score"]
    print(
        f"child: {len(lessons)} lessons in {taps} taps, and a game of pairs in {she.taps - taps}, which ended {score}"
    )


def fit(browser: Browser) -> None:
    def practice_lines(screen: Screen) -> Iterator[str]:
        while not screen.latest["state"]["over"]:
            yield " ".join(screen.game.tell("What do I do?")["say"]).rpartition("Say: ")[2]

    for command in (
        dealt_for(SEED),
        dealt_for(SEED + 2),
        ("practice", "--player", "Alexandra", "--seed", "3", "--opponents", "2"),
    ):
        with fresh() as gofish:
            screens = tours.at_every_size(browser, with_a_board(gofish, *command))
            seed = SEED if command == dealt_for(SEED) else SEED + 2
            lines = practice_lines(screens[0]) if command[0] == "practice" else transcript(seed)
            found, layouts, paged = tours.misfits_through(screens, lines)
            for each in screens:
                each.page.context.close()
        print(
            f"fit: {' '.join(command)}: {len(found)} misfits in {layouts} layouts, {paged} on pages",
            *found[:9],
            sep="\n",
        )


def twice(browser: Browser) -> None:
    one_player = ("--player", "Maya", "--seed", "3")
    for command in (
        DEALT,
        ("--players", "Maya,Ben", "--teach"),
        ("learn", *one_player),
        ("practice", *one_player, "--rules", "pairs"),
    ):
        walks = []
        for taps_twice in (False, True):
            with fresh() as gofish:
                screen = Screen(browser, with_a_board(gofish, *command), TABLET)
                screen.taps_twice = taps_twice
                walks.append(tours.walk(screen, SEED, TAPS // 2 if "practice" in command else TAPS))
        (steps, labels), verdict = walks[0], "the same" if walks[0] == walks[1] else "DIFFERENT"
        print(f"twice: {' '.join(command)}: {verdict}, in {len(steps)} steps from {len(labels)} different buttons")
    errands = []
    for taps_twice in (False, True):
        with fresh() as gofish:
            screen = Screen(browser, with_a_board(gofish, *DEALT), TABLET)
            screen.taps_twice = taps_twice
            errands.append(tours.errands(screen))
    print(f"twice: {len(errands[0])} taps elsewhere:", "the same" if errands[0] == errands[1] else "DIFFERENT")


def access(browser: Browser, pictures: Path | None = None) -> None:
    """Every screen in each theme, and then at every size."""
    looks = [*product([TABLET, PHONE], [100], THEMES), *product(SIZES, (100, 200, 400), THEMES[:1])]
    screens = problems = 0
    for size, percent, theme in dict(zip(map(str, looks), looks, strict=True)).values():
        with fresh() as gofish:
            screen = Screen(browser, with_a_board(gofish, *DEALT), size, percent, theme)
            for name in tours.every_screen(screen):
                where = f"{size['width']}x{size['height']}-{percent}-{theme}-{name}"
                if pictures:
                    screen.page.screenshot(path=pictures / f"{where}.png")
                found = [*misfits(screen.page), *out_of_reach(screen.page), *violations(screen.page)]
                screens, problems = screens + 1, problems + len(found)
                print(*(f"{where}: {each}\n" for each in found), sep="", end="", flush=True)
            screen.page.context.close()
    print(f"access: {problems} misfits, buttons out of reach and axe-core violations on {screens} screens")


def is_worth_a_picture(step: Json) -> bool:
    ask = step["state"]["ask"]
    return bool(ask and ask["rank"] in step["hand"] and len(step["hand"]) > 3 and min(step["state"]["score"].values()))


def take_the_readmes_pictures(browser: Browser, folder: Path) -> None:
    with fresh() as gofish:
        game = with_a_board(
            gofish, "practice", "--player", "Maya", "--seed", "8", "--opponents", "2", "--rules", "pairs", "--teach"
        )
        screen = Screen(browser, game, {"width": 1280, "height": 800})
        while not is_worth_a_picture(screen.latest):
            assert not screen.latest["state"]["over"], "Try another seed."
            screen.tell(" ".join(screen.tell("What do I do?")["say"]).rpartition("Say: ")[2])
        screen.tell("Give me a hint")
        screen.page.screenshot(path=folder / "board.png")
        screen.tell("Home")
        screen.page.screenshot(path=folder / "home.png")


def main() -> None:
    checks = {each.__name__: each for each in (speed, child, fit, twice, access)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.board", description=__doc__)
    parser.add_argument("--only", choices=checks, help="run just this check")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="save the README's pictures, and check nothing")
    parser.add_argument("--screens", type=Path, metavar="FOLDER", help="run access, and save a picture of each screen")
    given = parser.parse_args()
    with chromium() as browser:
        if given.pictures:
            take_the_readmes_pictures(browser, given.pictures)
        elif given.screens:
            access(browser, given.screens)
        else:
            for name in [given.only] if given.only else checks:
                checks[name](browser)


if __name__ == "__main__":
    main()
