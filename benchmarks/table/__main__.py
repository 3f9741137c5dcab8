"""Prints the measures of hearing and turn-taking beside the two baselines. The timed rows want an idle machine."""

import argparse

from benchmarks.table import clips, recognisers
from benchmarks.table.rows import LONG, ROWS


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.table", description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=list(ROWS), default=[name for name in ROWS if name not in LONG])
    parser.add_argument("--recognisers", nargs="+", choices=list(recognisers.ALL), default=list(recognisers.ALL))
    parser.add_argument("--tuning", action="store_true", help="use the speakers, voices and rooms meant for tuning")
    parser.add_argument("--clips", type=int, default=clips.CLIPS, help="only the first so many of each synthetic row")
    parser.add_argument("--games", type=int, default=clips.HELD_OUT.games)
    given = parser.parse_args()
    cast = (clips.TUNING if given.tuning else clips.HELD_OUT)._replace(clips=given.clips, games=given.games)
    chosen = [recognisers.ALL[name] for name in given.recognisers]
    _print_row("measure", "target", *(each.title for each in chosen))
    _print_row(*["---"] * (2 + len(chosen)))
    for row in (ROWS[name] for name in given.rows):
        cells = (row.measure(each, cast) if row.has_baselines or each is recognisers.OURS else "" for each in chosen)
        _print_row(row.title, row.target, *cells)


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
