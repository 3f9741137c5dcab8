"""Prints the figures for deduction and for the house rules."""

import argparse
import statistics
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.rulings import games
from benchmarks.typed_games import Disagreement
from simulation.players.slips import KINDS

PARTS = {
    "honest": (games.honest_game, 10_000),
    "slips": (games.game_with_a_slip, 2_001),
    "tiny": (games.tiny_game, 2_000),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rulings", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--share", type=float, default=1, help="of the games, for a quicker look")
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    failures, milliseconds = 0, []
    with ProcessPoolExecutor(options.cores) as pool:
        for part in options.only:
            play, count = PARTS[part]
            seeds, total, right = range(round(count * options.share)), games.Outcome(), 0
            for outcome in pool.map(partial(_outcome, play), seeds, chunksize=10):
                if isinstance(outcome, str):
                    print(outcome, flush=True)
                    continue
                right += 1
                total.tally += outcome.tally
                milliseconds += outcome.milliseconds
            failures += len(seeds) - right
            print(f"{part}: {right} of {len(seeds)} games pass every check.", dict(sorted(total.tally.items())))
            for kind in (kind for kind in KINDS if total.tally[kind]):
                proved, named = (total.tally[f"{kind} {what}"] / total.tally[kind] for what in ("proved", "named"))
                print(f"  {kind}: {proved:.1%} are provable, and {named:.1%} point to one player", flush=True)
    if milliseconds:
        centiles = statistics.quantiles(milliseconds, n=100)
        print(f"Deduction for each of {len(milliseconds)} moves, in ms of CPU:", end=" ")
        print(f"median {centiles[49]:.2f}, 99th percentile {centiles[98]:.2f}, longest {max(milliseconds):.0f}")
    sys.exit(failures > 0)


def _outcome(play: Callable[[int], games.Outcome], seed: int) -> games.Outcome | str:
    try:
        return play(seed)
    except Disagreement as disagreement:
        return str(disagreement)


if __name__ == "__main__":
    main()
