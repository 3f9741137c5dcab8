"""The real process at the usual size and at ten times that: its CPU time, less that of starting, and peak memory."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from assistant.hearing.audio import RATE
from simulation.command import DEALT, GOFISH, TYPED
from simulation.players.dealer import Dealer
from simulation.players.wordings import utterances_for
from simulation.sound.voices import USUAL, spoken

PLAYERS = ("Maya", "Ben", "Grandpa")
SECONDS_BETWEEN_UTTERANCES = 120
# A child's peak would otherwise start from this process's own.
_MEASURED = """import os, subprocess, sys
usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)[2]
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, file=sys.stderr)"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    last: dict[str, object]
    objects: int


class LongGame(Dealer):
    """Honest players who go on asking the wrong person, until `lines` are used up."""

    def lines(self, count: int) -> list[str]:
        chance, said = random.Random(0), list[str]()
        for move in self.moves():
            said += utterances_for(move, self.preset, chance)
            if len(said) >= count:
                return said[:count]
        raise AssertionError(f"It ended after {len(said)} utterances.")

    def _choose(self, asker: str) -> tuple[str, str, str]:
        asks = [(other, card.rank, "") for other in self._askable(asker) for card in self.hands[asker]]
        return self._random.choice([ask for ask in asks if not self.held(*ask)] or asks)


def _cost(home: Path, *arguments: str, typed: str = "") -> Cost:
    command, env = [sys.executable, "-S", "-c", _MEASURED, GOFISH, *arguments], os.environ | {"GOFISH_HOME": str(home)}
    done = subprocess.run(command, input=typed, capture_output=True, text=True, env=env, check=True)
    seconds, megabytes = map(float, done.stderr.splitlines()[-1].split())
    return Cost(seconds, megabytes, json.loads((objects := done.stdout.splitlines())[-1]), len(objects))


def recording(home: Path, hours: int) -> Cost:
    """A quiet room, with an utterance every two minutes."""
    count, chance = hours * 3600 // SECONDS_BETWEEN_UTTERANCES, np.random.default_rng(0)
    with soundfile.SoundFile(home / "game.flac", "w", RATE, 1) as file:
        file.write(np.zeros(RATE))
        for text in LongGame("classic", PLAYERS, 0).lines(count) if count else ():
            sound = chance.normal(0, 0.001, SECONDS_BETWEEN_UTTERANCES * RATE)
            if text != "...":
                said = spoken(text, USUAL, steady=True)
                sound[RATE : RATE + len(said)] += 0.5 * said
            file.write(sound)
    cost = _cost(home, *DEALT, "--mute", "--json", "--input", str(home / "game.flac"))
    assert cost.objects > 0.7 * count, "It stopped listening."
    return cost


def utterances(home: Path, count: int) -> Cost:
    cost = _cost(home, *DEALT, *TYPED, typed="\n".join(LongGame("classic", PLAYERS, 0).lines(max(count, 1))))
    assert cost.objects == max(count, 1) + 1
    return cost


def resuming(home: Path, count: int) -> Cost:
    played = utterances(home, count)
    cost = _cost(home, "resume", *TYPED)
    assert cost.last["state"] == played.last["state"]
    return cost


def saved_games(home: Path, count: int) -> Cost:
    """Copies of one whole game, in the history."""
    chance = random.Random(0)
    lines = [text for move in Dealer("classic", PLAYERS, 0).moves() for text in utterances_for(move, "classic", chance)]
    _cost(home, *DEALT, *TYPED, typed="\n".join(lines))
    (game,) = (home / "games").glob("*.jsonl")
    for number in range(1, count):
        game.with_stem(f"{game.stem}-{number}").write_bytes(game.read_bytes())
    cost = _cost(home, "history", "--json")
    assert isinstance(games := cost.last["games"], list) and len(games) == max(count, 1)
    return cost


ROWS: dict[str, tuple[Callable[[Path, int], Cost], int]] = {
    "utterances": (utterances, 150),
    "resuming": (resuming, 150),
    "saved-games": (saved_games, 100),
    "hours": (recording, 1),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=list(ROWS), default=list(ROWS))
    for name in parser.parse_args().rows:
        measure, usual = ROWS[name]
        costs = []
        for size in (0, usual, 10 * usual):
            with tempfile.TemporaryDirectory() as folder:
                costs.append(measure(Path(folder), size))
        start, *runs = costs
        small, large = (each.seconds - start.seconds for each in runs)
        memory = f"{runs[0].megabytes:.0f} MB and {runs[1].megabytes:.0f} MB"
        times = f"{small:.2f} s and {large:.2f} s ({large / small:.1f} times), after {start.seconds:.2f} s to start"
        print(f"{name}, {usual} and {10 * usual}: {times}; {memory}", flush=True)


if __name__ == "__main__":
    main()
