"""Ends the real process at random moments, resumes its game, and checks that no announced move was lost."""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from assistant.storage.rules_files import presets
from assistant.views.report import Json
from benchmarks.typed_games import dealer_for, transcript
from simulation.command import GOFISH, TYPED, Running
from simulation.rig import dealt_game

KILLS, MOST_MOVES_BETWEEN = 200, 25
# This share of them comes while it is starting, or reading its save.
EARLY_SHARE, STARTING_SECONDS = 0.2, 1.0


class Lost(Exception):
    pass


def _standing(report: Json) -> Json:
    return {"state": report["state"], "expects": report["expects"]}


def one_game(seed: int, most_kills: int, by: signal.Signals) -> Counter[str]:
    """The lines come all at once, so that it is in the middle of a move, a save or a print when it is ended."""
    dealer, lines, chance, tally = dealer_for(seed), transcript(seed)[:-1], random.Random(seed), Counter[str]()
    unbroken, reports = dealt_game(presets()[dealer.preset], dealer.players)
    for text in lines:
        unbroken.typed(text)
    truth = [_standing(each) for each in reports]
    command = ["--players", ",".join(dealer.players), "--first", dealer.players[0], "--rules", dealer.preset]
    announced = 0
    with tempfile.TemporaryDirectory() as folder:
        while True:
            game = Running(
                [GOFISH, *command, *TYPED], Path(folder), os.environ | {"GOFISH_HOME": folder}, subprocess.PIPE
            )
            if is_early := command == ["resume"] and chance.random() < EARLY_SHARE and tally["kills"] < most_kills:
                # Before this, Python itself is starting.
                time.sleep(chance.uniform(0.15, STARTING_SECONDS))
            else:
                # A move may have been saved and not yet announced.
                if (resumed := _standing(game.next_object())) not in truth[announced : announced + 2]:
                    game.kill()
                    raise Lost(f"Game {seed} resumed at {resumed}, after {truth[announced]}.")
                announced += resumed != truth[announced]
                if announced >= len(lines) - 1 or tally["kills"] >= most_kills:
                    game.kill()
                    return tally
                game.type("\n".join(lines[announced:]))
                for _ in range(chance.randrange(min(MOST_MOVES_BETWEEN, len(lines) - announced))):
                    game.next_object()
                time.sleep(chance.uniform(0, 0.003))
            game.process.send_signal(by)
            printed = game.process.stderr.read().decode() if game.process.stderr else ""
            if "Traceback" in printed or game.process.wait() not in (-by, 130):
                raise Lost(f"Game {seed} didn't end cleanly: {printed}")
            game.kill()
            announced, command = announced + max(0, len(game.seen) - 1), ["resume"]
            tally.update(kills=1, early=is_early, moves=max(0, len(game.seen) - 1))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=KILLS)
    kills = parser.parse_args().kills
    # A shell's background job ignores Ctrl-C, and so would its children.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for by, count in ((signal.SIGKILL, kills), (signal.SIGINT, kills // 4)):
        total, seed = Counter[str](), 0
        try:
            while total["kills"] < count:
                total += one_game(seed := seed + 1, count - total["kills"], by)
        except Lost as failure:
            sys.exit(str(failure))
        during = f"{total['early']} of them during a start, among {total['moves']} announced moves in {seed} games"
        print(f"{by.name}: {total['kills']} times, {during}. No move was lost.", flush=True)


if __name__ == "__main__":
    main()
