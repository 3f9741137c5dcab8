"""Tells the referee whole games as text, and checks it against the dealer at every ask."""

import random
import sys
from collections import Counter

from assistant.app.rules_files import presets
from benchmarks.dealer import Dealer
from benchmarks.rig import NAMES, PRESETS, dealt_game
from benchmarks.wordings import utterances_for

GAMES = 1000


class Disagreement(Exception):
    pass


def dealer_for(seed: int) -> Dealer:
    return Dealer(PRESETS[seed % 3], NAMES[: 2 + seed // 3 % 4], seed)


def transcript(seed: int) -> list[str]:
    dealer, chance = dealer_for(seed), random.Random(seed)
    return [text for move in dealer.moves() for text in utterances_for(move, dealer.preset, chance)]


def check_game(seed: int) -> Counter[str]:
    dealer, chance, tally = dealer_for(seed), random.Random(seed), Counter[str]()
    evening, reports = dealt_game(presets()[dealer.preset], dealer.players)

    def check(truth: dict[str, object]) -> None:
        if (state := {part: reports[-1]["state"][part] for part in truth}) != truth:
            talk = [(report["heard"], report["say"]) for report in reports[-6:]]
            raise Disagreement(f"Game {seed}: the referee has {state}, and the dealer {truth}, after {talk}")

    for move in dealer.moves():
        for text in utterances_for(move, dealer.preset, chance):
            evening.typed(text)
            evening.replied()
            tally["players' words"] += len(text.split()) * (text != "...")
        if move.kind == "ask":
            check(dealer.table() | {"ask": {"player": move.other, "rank": move.rank}})
            tally["asks"] += 1
    check({"over": True, "books": dealer.books, "score": dealer.score, "winners": dealer.winners})
    tally["referee's words"] = sum(len(said.split()) for report in reports for said in report["say"])
    return tally


def main() -> None:
    total, agreed = Counter[str](), 0
    for seed in range(GAMES):
        try:
            total += check_game(seed)
            agreed += 1
        except Disagreement as disagreement:
            print(disagreement)
    print(f"{agreed} of {GAMES} games agree at every ask and at the end:", dict(total))
    sys.exit(agreed < GAMES)


if __name__ == "__main__":
    main()
