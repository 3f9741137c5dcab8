"""Ways that cards lie. A pose is a card's centre, in card heights, and its turn in radians."""

import math

from training.chance import Chance

Pose = tuple[float, float, float]


def arrange(count: int, index_width: float, chance: Chance) -> list[Pose]:
    """Poses from the bottom card up, around the origin. A card's index takes `index_width` of card height."""
    [lay] = chance.choices((_fan, _cascade, _rows, _heap), (36, 20, 20, 24))
    poses = lay(count, index_width, chance)
    mid_x, mid_y = (sum(pose[axis] for pose in poses) / count for axis in (0, 1))
    return [(x - mid_x, y - mid_y, turn) for x, y, turn in poses]


def _fan(count: int, index_width: float, chance: Chance) -> list[Pose]:
    pivot = chance.uniform(0.25, 1.1)
    step = index_width / (pivot + 0.33) * chance.log_uniform(0.85, 2.2)
    turns = [step * (card - count / 2 + chance.around(0.15)) for card in range(count)]
    return [(math.sin(turn) * pivot, -math.cos(turn) * pivot + chance.around(0.02), turn) for turn in turns]


def _cascade(count: int, index_width: float, chance: Chance) -> list[Pose]:
    across, down = index_width * chance.log_uniform(0.9, 2.8), chance.around(0.14)
    if chance.happens(0.2):
        across, down = chance.around(0.08), index_width * chance.uniform(1.8, 3)
    return [
        (card * across + chance.around(0.015), card * down + chance.around(0.02), chance.around(0.07))
        for card in range(count)
    ]


def _rows(count: int, _: float, chance: Chance) -> list[Pose]:
    columns, pitch = chance.randint(2, 4), chance.uniform(0.98, 1.2)
    return [
        (card % columns * 0.72 * pitch, card // columns * pitch + chance.around(0.05), chance.around(0.1))
        for card in range(count)
    ]


def _heap(count: int, _: float, chance: Chance) -> list[Pose]:
    reach = chance.uniform(0.2, 0.45) * math.sqrt(count)
    return [(chance.around(reach), chance.around(reach), chance.around(math.pi)) for _ in range(count)]
