"""A room in which real people talk without a break, as they would on a television."""

import random

import numpy as np

from assistant.hearing.audio import Samples
from simulation.sound import people, rooms

SENTENCES, BELOW_DB = 60, 12


class RoomWithTalk(rooms.Room):
    def __init__(self, setting: rooms.Setting, seed: int, decibels: float = 15) -> None:
        super().__init__(setting, seed, decibels)
        recordings = people.recordings("tuning" if setting == rooms.TUNING else "held-out")
        said = random.Random(seed).sample([each for each in recordings if " " in each.text], SENTENCES)
        talk = np.concatenate([speech / rooms.level(speech) for speech in map(people.speech_of, said)])
        self._talk = self.echoed(talk) * np.float32(10 ** (-BELOW_DB / 20))

    def with_noise(self, samples: Samples) -> Samples:
        places = np.arange(self._position, self._position + len(samples))
        return super().with_noise(samples + self._talk.take(places, mode="wrap"))
