"""A simulated beginner takes the seven lessons, and plays coached games three at a time. It prints how they got on."""

import argparse
import random
from collections import Counter

from assistant.activities.teaching.lessons.host import Lessons
from assistant.activities.teaching.pacing import seconds_for
from assistant.activities.teaching.progress import Learners
from assistant.messages.meanings import Player
from assistant.session.session import Session
from assistant.storage.rules_files import presets
from simulation.players.beginner import Beginner
from simulation.players.coached_games import CoachedGame, DeadEnd
from simulation.rig import PRESETS, Reports, remembering_parser, whisper

GAMES, COURSES, CHILD = 201, 20, "Maya"
MOST_UTTERANCES_IN_A_COURSE = 2000
# How long a child takes to answer, for estimating a lesson's length.
ANSWER_SECONDS = 4.0


def course(preset: str, seed: int) -> tuple[Learners, list[str]]:
    """Goes on until the referee says that every lesson is done. Gives the progress, and each reply."""
    child, learners = Beginner(CHILD, random.Random(seed)), Learners()
    reports = Reports(lambda shown: child.listen(shown.said))
    host = Lessons(learners, remembering_parser(), presets()[preset], seed, player=Player(CHILD))
    session = Session(host, remembering_parser(), whisper, [reports], seed=seed, has_a_clock=True)
    session.open()
    while not host.is_done:
        if len(reports.all) > MOST_UTTERANCES_IN_A_COURSE:
            raise DeadEnd(f"The lessons never ended: {reports.all[-3:]}")
        session.typed("..." if session.step.continues else child.in_a_lesson())
        session.replied()
    return learners, [" ".join(each["say"]) for each in reports.all if each["say"]]


def three_games(preset: str, seed: int, *, remembers: bool = True) -> list[CoachedGame]:
    """One child's first three. If the coach `remembers` nothing between them, that shows what its fading is worth."""
    child, learners, games = Beginner(CHILD, random.Random(seed)), Learners(), []
    for number in range(3):
        # The seed sets the size of the table too, and that is the same for all three.
        games.append(CoachedGame(child, learners if remembers else Learners(), preset, seed + 3000 * number))
        games[-1].play()
    return games


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.teaching", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    children = parser.parse_args().games // 3
    for preset in PRESETS:
        courses = [course(preset, seed) for seed in range(COURSES)]
        done = sum(len(learners.players[0].lessons) == 7 for learners, _ in courses)
        minutes = sum(seconds_for(reply) + ANSWER_SECONDS for _, replies in courses for reply in replies) / 60
        each = minutes / COURSES / 7
        print(f"{preset}: {done} of {COURSES} children finished all seven lessons, {each:.1f} minutes each")
        tallies, dead_ends = [Counter[str]() for _ in range(3)], 0
        for seed in range(children):
            try:
                for tally, game in zip(tallies, three_games(preset, seed), strict=True):
                    tally.update(game.tally + Counter(games=1))
            except DeadEnd as dead_end:
                dead_ends += 1
                print(f"{preset}, child {seed}: {dead_end}")
        total = sum(tallies, Counter[str]())
        first, _, third = (tally["coaching"] / tally["games"] for tally in tallies)
        print(f"{preset}: {total['games']} games finished, {dead_ends} dead ends; {dict(total)}")
        coaching = f"{first:.1f} lines of coaching in the first game, {third:.1f} in the third ({third / first:.0%})"
        print(f"{preset}: {coaching}", flush=True)


if __name__ == "__main__":
    main()
