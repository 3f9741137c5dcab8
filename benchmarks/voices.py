"""How well real people are told apart by their voices, and how honest the odds are."""

import argparse
import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scipy.optimize import minimize

from assistant.hearing.voices.odds import SCORING, SOMEONE_ELSE, Known, Scoring, speaker_odds
from assistant.messages.observations import Voiceprint
from benchmarks import honesty
from simulation.sound import excerpts, people

TABLES, TRIES_EACH, SECONDS = 250, 4, 1.5
MIXES = {"two adults and two children": 2, "four children": 4, "four adults": 0}


class Trial(NamedTuple):
    known: Known
    heard: Voiceprint
    # They may be someone who isn't at the table.
    speaker: str
    is_a_child: bool


def trials(
    use: people.Use, children: int, each: int, lengths: Sequence[float] = (SECONDS,), tables: int = TABLES
) -> Iterator[Trial]:
    """A table has been heard `each` times each. Each player is then tried on other sentences, and so is a visitor."""
    chance, speakers = random.Random(0), excerpts.speakers(use)
    young, old = ([name for name, said in speakers.items() if said[0].is_a_child == so] for so in (True, False))
    for _ in range(tables):
        seated = chance.sample(young, children) + chance.sample(old, 4 - children)
        visitor = chance.choice([name for name in speakers if name not in seated])
        prints = {
            name: [excerpts.print_of(one, chance.choice(lengths)) for one in chance.sample(said, each + TRIES_EACH)]
            for name, said in speakers.items()
            if name in (*seated, visitor)
        }
        known = {name: prints[name][:each] for name in seated}
        for name, theirs in prints.items():
            for heard in theirs[each:]:
                if name in seated or chance.random() < 4 * SOMEONE_ELSE / (1 - SOMEONE_ELSE):
                    yield Trial(known, heard, name, speakers[name][0].is_a_child)


def share_right(tried: Iterator[Trial]) -> float:
    odds = [(speaker_odds(each.heard, each.known), each.speaker) for each in tried if each.speaker in each.known]
    return sum(max(each, key=each.__getitem__) == speaker for each, speaker in odds) / len(odds)


def varied(use: people.Use, tables: int) -> list[Trial]:
    ways = [(children, each) for children in (2, 4, 0, 2) for each in (1, 3, 8)]
    return [trial for way in ways for trial in trials(use, *way, (0.5, SECONDS, 3.0), tables)]


def fitted() -> Scoring:
    tried = varied("tuning", 15)

    def surprise(values: Sequence[float]) -> float:
        odds = [(speaker_odds(each.heard, each.known, Scoring(*values)), each.speaker) for each in tried]
        return -sum(math.log(each.get(name, 1 - sum(each.values())) + 1e-6) for each, name in odds) / len(odds)

    bounds = ((-0.2, 0.6), (0.05, 0.5), (0.2, 0.98), (0.01, 3.0))
    return Scoring(*(round(float(each), 3) for each in minimize(surprise, SCORING, bounds=bounds, tol=1e-3).x))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.voices", description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the speakers and the room that are for tuning")
    parser.add_argument("--fit", action="store_true", help="print the scoring that suits those best")
    given = parser.parse_args()
    if given.fit:
        print(fitted())
        return
    use: people.Use = "tuning" if given.tuning else "held-out"
    for title, children in MIXES.items():
        shares = [f"{share_right(trials(use, children, each)):.1%} after {each}" for each in (8, 3, 1)]
        print(f"{title}: {', '.join(shares)}; from 0.5 s, {share_right(trials(use, children, 8, (0.5,))):.1%} after 8")
    said = [(speaker_odds(each.heard, each.known), each) for each in varied(use, 60)]
    for title, is_a_child in (("adults", False), ("children", True)):
        theirs = [(odds, each.speaker) for odds, each in said if each.is_a_child == is_a_child]
        claims = [(max(odds.values()), odds.get(name) == max(odds.values())) for odds, name in theirs]
        print(f"{title}: {honesty.described(claims)}")


if __name__ == "__main__":
    main()
