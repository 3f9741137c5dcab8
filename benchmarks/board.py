"""How long a typed move takes to be painted on the board, in Chromium. It can also take the README's picture."""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.typed_games import dealer_for, transcript
from simulation.browser import chromium, opened, with_a_board
from simulation.command import DEALT, Gofish

SEED = 3
# The second frame begins only once the first has been painted.
_NOTE_EACH_PAINT = """() => {
    window.painted = [];
    new MutationObserver(() => requestAnimationFrame(() => requestAnimationFrame(() => painted.push(Date.now()))))
        .observe(document.getElementById("seats"), {childList: true});
}"""
_FOR_THE_PICTURE = (
    *("Ben, any kings?", "Three", "Yes", "Grandpa, any fives?", "Go fish", "Grandpa, any queens?", "Two"),
    *("I have a book of queens", "Maya, any twos?", "Go fish", "Maya, any sevens?", "Three", "Yes"),
    *("Ben, any aces?", "Go fish", "Grandpa, any threes?", "Two", "I have a book of threes"),
    "Ben, may I have your tens?",
)


def delays_ms(browser: Any, gofish: Any) -> list[float]:
    players = dealer_for(SEED).players
    game = with_a_board(gofish, "--players", ",".join(players), "--first", players[0])
    page, delays = opened(browser, game.address), []
    page.evaluate(_NOTE_EACH_PAINT)
    for count, text in enumerate(transcript(SEED)):
        sent = 1000 * time.time()
        game.tell(text)
        page.wait_for_function("count => painted.length > count", arg=count)
        delays.append(page.evaluate("painted.at(-1)") - sent)
    return delays


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.board", description=__doc__)
    parser.add_argument("--picture", type=Path, help="save a screenshot here, and time nothing")
    picture = parser.parse_args().picture
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        os.environ["GOFISH_HOME"] = folder
        gofish = Gofish(Path(folder))
        try:
            if picture:
                game = with_a_board(gofish, *DEALT)
                for text in _FOR_THE_PICTURE:
                    game.tell(text)
                opened(browser, game.address, {"width": 1280, "height": 720}).screenshot(path=picture)
            else:
                delays = delays_ms(browser, gofish)
                print(f"{len(delays)} moves: median {statistics.median(delays):.0f} ms, longest {max(delays):.0f} ms")
        finally:
            gofish.kill_all()


if __name__ == "__main__":
    main()
