"""How often this table leaves each thing out, learnt as it plays."""

from enum import Enum
from typing import NamedTuple


class Habit(Enum):
    """Each has a rate to begin with, and the number of chances that this first guess is worth."""

    UNHEARD_ASK = 0, 0.025, 20
    UNHEARD_REFUSAL = 1, 0.035, 8
    SILENT_HANDOVER = 2, 0.2, 4
    SILENT_LUCK = 3, 0.25, 3
    SILENT_BOOK = 4, 0.25, 4
    SILENT_MISS = 5, 0.7, 1.5
    # Before any answer, the same ask once more, or another in its place.
    REPEATED_ASK = 6, 0.03, 10
    CHANGED_ASK = 7, 0.008, 15
    # "No", and then the cards after all.
    CHANGED_ANSWER = 8, 0.012, 15
    # An answer that is said twice, and a "yes" or "no" that is no part of the game.
    ECHO = 9, 0.012, 15
    STRAY_WORD = 10, 0.015, 15
    # Asking for what someone else has just been after, of that player.
    SHARPNESS = 11, 0.5, 4

    def __init__(self, place: int, rate: float, worth: float) -> None:
        self.place, self.first_guess = place, (rate * worth, float(worth))


_FIRST_GUESSES = tuple(habit.first_guess for habit in Habit)


class Habits(NamedTuple):
    # For each habit, the times that it was shown and the chances that there were.
    tallies: tuple[tuple[float, float], ...] = _FIRST_GUESSES

    def rate(self, habit: Habit) -> float:
        shown, chances = self.tallies[habit.place]
        return shown / max(chances, shown + 0.5)

    def has_shown(self, habit: Habit) -> bool:
        return self.tallies[habit.place][0] > habit.first_guess[0]

    def after(self, habit: Habit, shown: float, chances: float = 1.0) -> "Habits":
        at, (before, of) = habit.place, self.tallies[habit.place]
        return Habits((*self.tallies[:at], (before + shown, of + chances), *self.tallies[at + 1 :]))
