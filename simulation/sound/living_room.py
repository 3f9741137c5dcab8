"""A short way to the simulated table, for tests and timings: a few Piper voices, and one room with babble."""

from assistant.hearing.audio import Samples
from simulation.sound import rooms, voices

VOICES = (voices.USUAL, voices.HELD_OUT[0], voices.HELD_OUT[4])
SETTING = rooms.BABBLE


def spoken(text: str, voice: int, attempt: int = 0, *, steady: bool = False) -> Samples:
    return voices.spoken(text, VOICES[voice % len(VOICES)], attempt, steady=steady)


class LivingRoom(rooms.Room):
    def __init__(self, seed: int) -> None:
        super().__init__(SETTING, seed)
