"""The tables that don't narrate, with voices. Nobody repairs a mishearing or answers a question."""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from assistant.hearing.audio import Samples
from assistant.hearing.voice_detection import Segmenter
from assistant.language.typed import typed_utterance
from assistant.session.turn_taking import TurnTaker
from benchmarks.following import FIRST_HELD_OUT_SEED, FollowedGame, Outcome, figures
from benchmarks.table import clips
from simulation.players.natural import Remark
from simulation.sound import excerpts, people, voices
from simulation.sound.rooms import Room
from simulation.sound.television import RoomWithTalk

GAMES, PAUSE_SECONDS, LULL_SECONDS = 12, (0.8, 2.0), 4.0
# The share of a child's words that a parent says for them.
FOR_THE_CHILD = 0.5
SETTINGS = {
    "spoken": "synthetic voices at 15 dB, through voice detection and the recogniser",
    "television": "the same, over unbroken talk 12 dB down",
    "none": "typed words, and no voices",
    "real": "typed words, each with the voiceprint of as long an excerpt of a real person",
    "twins": "the same, but the first two players have one voice",
    "parent": "the same, but the first player says half of the second's words",
}


class SpokenFamily(FollowedGame):
    def __init__(self, seed: int, setting: str, purpose: str) -> None:
        super().__init__(seed, "unknown", purpose)
        cast, players = clips.HELD_OUT if purpose == "held-out" else clips.TUNING, self.dealer.players
        self._voices = {name: cast.voices[(seed + seat) % len(cast.voices)] for seat, name in enumerate(players)}
        self._room = RoomWithTalk(cast.setting, seed) if setting == "television" else Room(cast.setting, seed)
        self._chance, self._segmenter = random.Random(seed), Segmenter(early=True)
        self._turns = TurnTaker(self.session, self._segmenter)
        self._listen(self._room.pause(LULL_SECONDS))

    def deliver(self, remark: Remark) -> None:
        if remark.speaker:
            self._listen(self._room.carrying(voices.spoken(remark.text, self._voices[remark.speaker])))
            self._listen(self._room.pause(self._chance.uniform(*PAUSE_SECONDS)))
        else:
            self._listen(self._room.pause(LULL_SECONDS * (remark.text == "...")))
            super().deliver(remark)

    def _listen(self, sound: Samples) -> None:
        for clip in self._segmenter.feed(sound):
            if event := self._turns.take(clip):
                self.session.take(event)
                self.answered()


class FamilyWithRealVoices(FollowedGame):
    """No real person was recorded saying the moves, so the words and the voices come apart."""

    def __init__(self, seed: int, setting: str, purpose: str) -> None:
        super().__init__(seed, "unknown", purpose)
        use: people.Use = "held-out" if purpose == "held-out" else "tuning"
        self._setting, self._chance, players = setting, random.Random(seed), self.dealer.players
        cast = self._chance.sample(list(excerpts.speakers(use).values()), len(players))
        self._recordings = dict(zip(players, cast, strict=True))

    def deliver(self, remark: Remark) -> None:
        if not remark.speaker or self._setting == "none":
            super().deliver(remark)
            return
        (first, second, *_), words = self.dealer.players, len(remark.text.split())
        is_borrowed = self._chance.random() < {"twins": 1.0, "parent": FOR_THE_CHILD}.get(self._setting, 0.0)
        recordings = self._recordings[first if is_borrowed and remark.speaker == second else remark.speaker]
        heard = excerpts.print_of(self._chance.choice(recordings), 0.5 if words < 4 else 1.5)
        utterance = typed_utterance(self.session.parser, remark.text, self.session.host.context)
        self.session.hear(replace(utterance, voiceprint=heard))
        self.answered()


def played(seed: int, setting: str, purpose: str) -> Outcome:
    return (SpokenFamily if setting in ("spoken", "television") else FamilyWithRealVoices)(
        seed, setting, purpose
    ).play()


def main() -> None:
    epilog = " ".join(f"{name}: {what}." for name, what in SETTINGS.items())
    parser = argparse.ArgumentParser(prog="python -m benchmarks.family_games", description=__doc__, epilog=epilog)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--check", action="store_true", help="use the seeds, wordings and voices that are for tuning")
    parser.add_argument("--cores", type=int, default=2)
    given = parser.parse_args()
    purpose, first = ("check", 0) if given.check else ("held-out", FIRST_HELD_OUT_SEED)
    with ProcessPoolExecutor(given.cores) as pool:
        for setting in given.settings:
            play = partial(played, setting=setting, purpose=purpose)
            found = figures(pool.map(play, range(first, first + given.games)))
            print(f"{setting}:", ", ".join(f"{what} {figure:.2f}" for what, figure in found.items()), flush=True)


if __name__ == "__main__":
    main()
