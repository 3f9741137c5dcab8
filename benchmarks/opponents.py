"""Whether each level of computer player beats the one below. Each deal is played twice, with the seats swapped."""

import argparse
import math
import random
import statistics
from collections.abc import Sequence
from itertools import pairwise

from assistant.activities.teaching.practice.cards import Cards, shuffled
from assistant.activities.teaching.practice.opponents import LEVELS, choose_ask
from assistant.activities.teaching.progress import Level
from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.game.state import State
from assistant.storage.rules_files import presets
from simulation.rig import NAMES, PRESETS

GAMES, MOST_EVENTS = 2000, 5000


def played(rules: Rules, levels: Sequence[Level], seed: int) -> Log:
    players, chance = NAMES[: len(levels)], random.Random(seed)
    log = Log(State.dealt(rules, players, players[0]))
    cards = Cards.dealt(shuffled(rules, chance), log.state)
    while (event := cards.due(log.state)) or not log.state.over:
        assert log.length < MOST_EVENTS, f"Game {seed} goes on for ever."
        if event is None:
            player = log.state.possible_turns[0]
            hand = cards.refilled(log.state).hands[player]
            event = choose_ask(levels[players.index(player)], player, hand, log, chance)
        cards, log = cards.after(event, log.state), log.then(event)
    return log


def share_won(rules: Rules, stronger: Level, weaker: Level, games: int = GAMES) -> tuple[float, float]:
    """A tie counts as half. The second figure is half of the 95% interval, taking each deal's two games as one."""

    def won(levels: Sequence[Level], seed: int) -> float:
        winners = played(rules, levels, seed).state.winners
        return (NAMES[levels.index(stronger)] in winners) / len(winners)

    deals = [(won((stronger, weaker), seed) + won((weaker, stronger), seed)) / 2 for seed in range(games // 2)]
    return statistics.mean(deals), 1.96 * statistics.stdev(deals) / math.sqrt(len(deals))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.opponents", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    games = parser.parse_args().games
    for preset in PRESETS:
        for weaker, stronger in pairwise(LEVELS):
            share, margin = share_won(presets()[preset], stronger, weaker, games)
            interval = f"{share - margin:.1%} to {share + margin:.1%}"
            print(f"{preset}: {stronger} beats {weaker} in {share:.1%} of {games} games ({interval})", flush=True)


if __name__ == "__main__":
    main()
