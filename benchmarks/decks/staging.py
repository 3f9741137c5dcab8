"""One card as it is held up to a camera."""

import math

import numpy as np

from assistant.seeing.cards import Image
from training.art import Art
from training.backgrounds import background
from training.chance import Chance
from training.faces import Face
from training.scenes import Table, moved, projected, turned

WIDTH, HEIGHT, CARD_HEIGHTS = 800, 600, (240, 430)


def held_up(face: Face, art: Art, chance: Chance) -> Image:
    """A little turned and tilted, and often with a thumb on its edge."""
    table, height = Table(background(HEIGHT, WIDTH, art, chance), chance), chance.uniform(*CARD_HEIGHTS)
    tilt = np.array([[height, 0, 0], [0, height, 0], [chance.around(0.12), chance.around(0.12), 1]])
    view = moved(WIDTH / 2 + chance.around(90), HEIGHT / 2 + chance.around(30)) @ turned(chance.around(0.25)) @ tilt
    table.lay(face, (0, 0, 0), view)
    if chance.happens(0.5):
        [tip] = projected(np.array([(chance.around(0.2), 0.44)]), view).tolist()
        table.add_finger(tip, height * 0.7, math.pi / 2 + chance.around(0.6))
    return table.photograph(height / 18, mirrored=False).picture()
