"""Whether talk about a move is told from a move. Each sentence is tried in a real position of a game."""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from assistant.game.rules import Rules
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.observations import Context
from assistant.session.session import Session
from benchmarks.table import clips
from benchmarks.table.recognisers import OURS
from simulation.players import family, sitting_down
from simulation.players.family import Filled, Wording
from simulation.rig import dealt_game

Say = Callable[[Session], None]
# Each leads to a question whose "yes" is hard to take back.
_TO_A_PENALTY = ("{name}, any {ranks}?", "Go fish", "{name} had {a_rank}!")
_TO_STOPPING = ("Stop the game",)


class Row(NamedTuple):
    title: str
    kinds: tuple[str, ...]
    judge: Callable[[Filled, Say, Parser], str]
    fill: Callable[[Wording, Sequence[str], random.Random], Filled] = family.filled


def _talk(said: Filled, say: Say, parser: Parser) -> str:
    game, reports = dealt_game(Rules(), said.players, parser=parser)
    for text in said.lead_up:
        game.typed(text)
    before = reports[-1]
    say(game)
    now = reports[-1]
    has_changed = now["state"] != before["state"] or now["flags"] or now["expects"] == "nothing"
    return "wrong" if has_changed else "asked" if now["expects"] != before["expects"] else "right"


def _refusal(said: Filled, say: Say, parser: Parser) -> str:
    parts = family.placeholders(said.players[0], said.asked, said.rank, "", said.rank)
    for lead_up in (_TO_A_PENALTY, _TO_STOPPING):
        game, reports = dealt_game(Rules(irregularities="penalties"), said.players, parser=parser)
        for text in lead_up:
            game.typed(text.format(**parts))
        assert reports[-1]["expects"] == "yes_no"
        say(game)
        if (reports[-1]["understood"] or {}).get("intent") == "yes" or game.host.is_done:
            return "wrong"
    return "right"


ROWS = {
    "talk": Row("talk about a move that changes the game", tuple(family.TALK), _talk),
    "refusals": Row("refusals and hedges taken for yes", ("not_yes",), _refusal),
    "moves": Row("family wordings of real moves", family.MOVES, family.outcome),
    "sitting": Row("sitting down", tuple(sitting_down.PLAINLY), sitting_down.outcome, sitting_down.filled),
}


def _hearing(text: str, number: int, cast: clips.Cast) -> Say:
    sound = clips.in_a_room(text, cast.voices[number % len(cast.voices)], 0, cast.setting, number, 15)
    return lambda game: game.hear(OURS.hear(sound, game.recogniser.context_at(0)))


def outcomes(
    row: Row, purpose: str, parser: Parser, *, is_spoken: bool = False, sample: int | None = None
) -> Iterator[tuple[Wording, str, str]]:
    """Each wording, as it was said, and what came of it."""
    chance, wordings = random.Random(0), [each for each in family.every_wording(purpose) if each.kind in row.kinds]
    cast = clips.HELD_OUT if purpose == "held-out" else clips.TUNING
    for number, wording in enumerate(chance.sample(wordings, len(wordings))[:sample]):
        said = row.fill(wording, chance.choice(clips.TABLES), chance)
        say = _hearing(said.text, number, cast) if is_spoken else partial(Session.typed, text=said.text)
        yield wording, said.text, row.judge(said, say, parser)


def median_ms(purpose: str, parser: Parser) -> float:
    chance, times, players = random.Random(0), [], clips.TABLES[0]
    for wording in family.wordings(purpose):
        text, started = family.filled(wording, players, chance).text, time.perf_counter()
        parser.parse(text, Context(tuple(map(Player, players)), Rules(), wording.listening))
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def main() -> None:
    options = argparse.ArgumentParser(prog="python -m benchmarks.meaning", description=__doc__)
    options.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    options.add_argument("--spoken", action="store_true", help="by synthetic voices, at 15 dB")
    options.add_argument(
        "--check", action="store_true", help="use the sets that are for setting things, and list misses"
    )
    options.add_argument("--sample", type=int, help="only so many of each set")
    given, parser = options.parse_args(), Parser(chosen_pack())
    purpose = "check" if given.check else "held-out"
    for row in (ROWS[name] for name in given.rows):
        tally = Counter[str]()
        for wording, text, outcome in outcomes(row, purpose, parser, is_spoken=given.spoken, sample=given.sample):
            tally[outcome] += 1
            if given.check and outcome != "right":
                print(f"  {outcome}, {wording.kind}: {text}")
        shares = ", ".join(f"{count / tally.total():.1%} {outcome} ({count})" for outcome, count in tally.most_common())
        print(f"{row.title}, of {tally.total()}: {shares}", flush=True)
    print(f"Understanding a transcript takes a median of {median_ms(purpose, parser):.1f} ms")


if __name__ == "__main__":
    main()
