"""Random choices, all drawn from one seeded generator."""

import math
import random

import numpy as np

from assistant.seeing.cards import Image

Colour = tuple[float, float, float]


class Chance(random.Random):
    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def around(self, spread: float) -> float:
        return self.uniform(-spread, spread)

    def colour(self, low: float = 0, high: float = 255) -> Colour:
        return self.uniform(low, high), self.uniform(low, high), self.uniform(low, high)

    def near(self, colour: Colour, spread: float) -> Colour:
        """A lighter or darker shade of a colour, with a slight tint."""
        shade = self.around(spread)
        blue, green, red = (min(255, max(0, value + shade + self.around(spread / 2))) for value in colour)
        return blue, green, red

    def noise(self, *shape: int) -> Image:
        return np.random.default_rng(self.getrandbits(64)).standard_normal(shape, dtype=np.float32)
