"""Tells the referee whole games as text, and checks it against the dealer at every ask."""

import random
import sys
from collections import Counter

from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.storage.rules_files import presets
from simulation.players.dealer import Dealer
from simulation.players.wordings import utterances_for
from simulation.rig import NAMES, PRESETS, dealt_game, remembering_parser

GAMES = 1000


class Disagreement(Exception):
    pass


def dealer_for(seed: int) -> Dealer:
    return Dealer(PRESETS[seed % 3], NAMES[: 2 + seed // 3 % 4], seed)


def transcript(seed: int) -> list[str]:
    dealer, chance = dealer_for(seed), random.Random(seed)
    return [text for move in dealer.moves() for text in utterances_for(move, dealer.preset, chance)]


def check_game(seed: int) -> Counter[str]:
    dealer = dealer_for(seed)
    return play_out(dealer, presets()[dealer.preset], seed)[0]


def play_out(dealer: Dealer, rules: Rules, seed: int) -> tuple[Counter[str], Log]:
    """An honest game, so any flag is a disagreement too."""
    chance, tally = random.Random(seed), Counter[str]()
    session, reports = dealt_game(rules, dealer.players, parser=remembering_parser())

    def check(truth: dict[str, object]) -> None:
        if (state := {part: reports[-1]["state"][part] for part in truth}) != truth or reports[-1]["flags"]:
            talk = [(report["heard"], report["say"], *report["flags"]) for report in reports[-6:]]
            raise Disagreement(f"Game {seed}: the referee has {state}, and the dealer {truth}, after {talk}")

    for move in dealer.moves():
        for text in utterances_for(move, dealer.preset, chance, dealer.house):
            session.typed(text)
            session.replied()
            check({})
            if move.kind.endswith("book") and "another" in "".join(reports[-1]["say"]) and "guess" in reports[-1]:
                session.typed("Yes." if move.kind == "dealt_book" else "No.")
            tally["players' words"] += len(text.split()) * (text != "...")
        if move.kind == "ask":
            ask = {"player": move.other, "rank": move.rank} | ({"suit": move.suit} if move.suit else {})
            check(dealer.table() | {"ask": ask})
            tally["asks"] += 1
    check({"over": True, "books": dealer.books, "score": dealer.score, "winners": dealer.winners})
    tally["referee's words"] = sum(len(said.split()) for report in reports for said in report["say"])
    assert session.host.referee is not None
    return tally, session.host.referee.position.log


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
