"""Hands of cards, fanned at a phone's camera."""

import math
import statistics
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from assistant.game.sightings import Face
from assistant.seeing.cards import RANKS, SUITS, Image
from training.art import Art
from training.backgrounds import background
from training.chance import Chance
from training.held_out import Deck
from training.layouts import Pose
from training.scenes import Table, moved, turned

FEWEST, MOST = 5, 10
FRAMES = ((1280, 720), (720, 1280))
# How much of the frame the fan fills, and how far the hand is turned and tipped.
FILLS, MOST_TURN, STEEPEST = (0.55, 0.95), math.radians(25), 0.75
WIDEST_FAN = math.radians(130)


class Hand(NamedTuple):
    picture: Image
    # From left to right.
    faces: tuple[Face, ...]
    # The place of a card whose index is covered.
    hidden: int | None


def fanned_hands(deck: Deck, art: Art, seed: str, *, hides_one: bool = False) -> Iterator[Hand]:
    """Every index shows, unless one is to be hidden. Light and blur are as harsh as in training."""
    chance = Chance(seed)
    while True:
        count = chance.randint(FEWEST, MOST)
        if hand := _hand(deck, count, chance.randrange(count - 1) if hides_one else None, art, chance):
            yield hand


def _hand(deck: Deck, count: int, hidden: int | None, art: Art, chance: Chance) -> Hand | None:
    cards, (width, height) = chance.sample(sorted(deck), count), chance.choice(FRAMES)
    index = statistics.median(math.dist(*face.indices[0].points[:2]) / len(face.picture) for face in deck.values())
    poses = _poses(count, 0.04 + index * 0.75, hidden, chance)
    span = np.ptp(np.array(poses)[:, :2], axis=0) + 1.15
    card_height = chance.uniform(*FILLS) * min(width / span[0], height / span[1])
    squash = chance.uniform(STEEPEST, 1)
    tip = np.array([[1, 0, 0], [0, squash, 0], [0, chance.around(0.22) * (1 - squash), 1]])
    centre = (width * (0.5 + chance.around(0.05)), height * (0.5 + chance.around(0.05)))
    turn = chance.around(MOST_TURN)
    view = moved(*centre) @ np.diag([card_height, card_height, 1]) @ turned(turn) @ tip
    table = Table(background(height, width, art, chance), chance)
    for card, pose in zip(cards, poses, strict=True):
        table.lay(deck[card], pose, view)
    table.add_finger((centre[0] + chance.around(0.15) * card_height, centre[1] + 0.3 * card_height), card_height)
    scene = table.photograph(index * card_height, mirrored=False)
    for place, (card, pose) in enumerate(zip(cards, poses, strict=True)):
        labels, down = [each for each in scene.labels if (each.rank, each.suit) == card], turned(turn + pose[2])[:2, 1]
        top_left = (each for each in labels if not each.on_right and down @ each.corner.down > 0)
        is_shown = any(each.is_readable and not each.is_wiped_out for each in top_left)
        is_covered = all(each.is_hopeless for each in labels)
        if not (is_covered if place == hidden else is_shown):
            return None
    return Hand(scene.picture(), tuple((RANKS[rank], SUITS[suit]) for rank, suit in cards), hidden)


def _poses(count: int, index_width: float, hidden: int | None, chance: Chance) -> list[Pose]:
    """A hand spreads them unevenly, and some stand higher than others."""
    pivot = chance.uniform(0.35, 1.0)
    step = min(index_width / (pivot + 0.33) * chance.uniform(1.1, 1.9), WIDEST_FAN / (count - 1))
    steps = [step * (chance.uniform(0, 0.3) if at == hidden else chance.uniform(0.8, 1.2)) for at in range(count - 1)]
    turns = np.cumsum([0, *steps]) - sum(steps) / 2
    reaches = [pivot + chance.around(0.03) for _ in turns]
    places = np.array(
        [(math.sin(turn) * reach, -math.cos(turn) * reach) for turn, reach in zip(turns, reaches, strict=True)]
    )
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    return [(x, y, turn) for (x, y), turn in zip(places.tolist(), turns.tolist(), strict=True)]
