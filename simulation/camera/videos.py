"""Stages a table in front of a camera, and films it. Times are in seconds, and places in picture widths.

video = TableVideo()
video.lay("K", at=1, place=(0.2, 0.15))
video.pass_hand(at=4, over=(0.2, 0.15))
video.show("7", at=6)
video.write(path, seconds=10)
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from assistant.game.sightings import Place
from assistant.seeing.cards import SUITS, Image
from simulation.camera.deck import fan, named

# A hand takes this long to bring cards in, and as long again to leave.
REACH_SECONDS = 0.5
# Heights of a card, in picture widths.
LAID_HEIGHT, HELD_HEIGHT = 0.115, 0.2
# Eighteen places at which fans don't touch: three rows of six.
PLACES: list[Place] = [(0.09 + 0.164 * column, 0.095 + 0.185 * row) for row in range(3) for column in range(6)]
MIDDLE: Place = (0.5, 0.28)
OFF_STAGE = 0.8
SKIN = (125, 155, 210, 255)


@dataclass
class Prop:
    """Something in view from its first stop to its last, which glides between them."""

    sprite: Image
    stops: list[tuple[float, Place]] = field(default_factory=list)
    # How far it shakes, in picture widths.
    tremor: float = 0
    is_on_table: bool = False

    def place_at(self, seconds: float) -> Place | None:
        times = [time for time, _ in self.stops]
        if seconds < times[0] or (seconds > times[-1] and not self.is_on_table):
            return None
        x, y = (float(np.interp(seconds, times, [place[axis] for _, place in self.stops])) for axis in (0, 1))
        return x + self.tremor * math.sin(seconds * 5.3), y + self.tremor * math.cos(seconds * 3.7)


class TableVideo:
    def __init__(self, size: tuple[int, int] = (1280, 720), rate: int = 5) -> None:
        self._size, self._rate = size, rate
        self._props: list[Prop] = []
        self._dark: list[tuple[float, float]] = []
        random = np.random.default_rng(0)
        grain = cv2.resize(random.normal(1, 0.06, (size[1] // 5, 12)), size, interpolation=cv2.INTER_CUBIC)
        self._table = (grain[..., None] * (70, 110, 155)).astype(np.uint8)
        self._noise = random.integers(0, 6, (size[1] + 16, size[0], 3), np.uint8)

    def lay(self, rank: str, at: float, place: Place, suits: Sequence[str] = SUITS, squared: bool = False) -> Prop:
        """A hand brings cards of one rank, puts them down at `at`, and is gone REACH_SECONDS later."""
        return self.lay_cards([(rank, suit) for suit in suits], at, place, squared)

    def lay_cards(self, cards: Sequence[tuple[str, str]], at: float, place: Place, squared: bool = False) -> Prop:
        stops = [(at - REACH_SECONDS, (place[0], OFF_STAGE)), (at, place)]
        prop = Prop(fan(cards, round(LAID_HEIGHT * self._size[0]), squared), stops, is_on_table=True)
        self._props.append(prop)
        self._add_hand([*stops, (at + REACH_SECONDS, stops[0][1])])
        return prop

    def move(self, laid: Prop, at: float, to: Place) -> None:
        """A hand slides laid cards somewhere else, over the second after `at`."""
        start = laid.stops[-1][1]
        stops = [(at, start), (at + 1, to)]
        laid.stops.extend(stops)
        self._add_hand(
            [(at - REACH_SECONDS, (start[0], OFF_STAGE)), *stops, (at + 1 + REACH_SECONDS, (to[0], OFF_STAGE))]
        )

    def take_away(self, laid: Prop, at: float) -> None:
        self.move(laid, at, (laid.stops[-1][1][0], OFF_STAGE))

    def pass_hand(self, at: float, over: Place, lingering: float = 0) -> None:
        """A hand sweeps across, and hides `over` from `at` for as long as it lingers."""
        x, y = over[0], over[1] - 0.075
        self._add_hand(
            [(at - 0.6, (-0.2, y)), (at, (x, y)), (at + lingering, (x, y)), (at + lingering + 0.6, (1.2, y))], 1.9
        )

    def show(self, rank: str, at: float, suits: Sequence[str] = SUITS, seconds: float = 2) -> None:
        """Someone holds cards of one rank up to the camera."""
        self.show_hand(" ".join(rank + suit[0] for suit in suits), at, seconds)

    def show_hand(self, cards: str, at: float, seconds: float = 2, height: float = HELD_HEIGHT) -> None:
        """Someone holds up a fan of cards, written like "Ks Kh 3d 10c"."""
        below = (MIDDLE[0], OFF_STAGE)
        stops = [
            (at - REACH_SECONDS, below),
            (at, MIDDLE),
            (at + seconds, MIDDLE),
            (at + seconds + REACH_SECONDS, below),
        ]
        self._props.append(Prop(fan(named(cards), round(height * self._size[0])), stops, tremor=0.004))
        self._add_hand([(time, (x, y + 0.04 + (height - HELD_HEIGHT) * 0.8)) for time, (x, y) in stops], tremor=0.004)

    def darken(self, at: float, seconds: float) -> None:
        self._dark.append((at, at + seconds))

    def frame(self, seconds: float) -> Image:
        picture = self._table.copy()
        for prop in sorted(self._props, key=lambda prop: not prop.is_on_table):
            if place := prop.place_at(seconds):
                paste(picture, prop.sprite, place)
        if any(start <= seconds < end for start, end in self._dark):
            picture //= 30
        return cv2.add(picture, self._noise[round(seconds * self._rate) % 16 :][: self._size[1]])

    def frames(self, seconds: float) -> Iterator[Image]:
        return (self.frame(number / self._rate) for number in range(round(seconds * self._rate)))

    def write(self, path: Path, seconds: float) -> Path:
        """As Motion JPEG if the name ends in .avi, and as MPEG-4 if in .mp4."""
        codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
        writer = cv2.VideoWriter(str(path), codec, self._rate, self._size)
        for frame in self.frames(seconds):
            writer.write(frame)
        writer.release()
        return path

    def _add_hand(self, stops: list[tuple[float, Place]], zoom: float = 1, tremor: float = 0) -> None:
        """Its fingertips are a little above each stop, and its arm reaches down the picture."""
        hand = np.zeros((1000, 130, 4), np.uint8)
        cv2.ellipse(hand, (65, 600), (56, 70), 0, 0, 360, SKIN, cv2.FILLED)
        cv2.line(hand, (65, 620), (65, 960), SKIN, 76)
        for x, top in ((22, 510), (50, 485), (80, 490), (108, 515)):
            cv2.line(hand, (x, top), (x, 590), SKIN, 26)
        scale = zoom * self._size[0] / 1280
        self._props.append(Prop(cv2.resize(hand, None, fx=scale, fy=scale), stops, tremor))


def paste(picture: Image, sprite: Image, place: Place) -> None:
    left, top = (round(place[axis] * picture.shape[1] - sprite.shape[1 - axis] / 2) for axis in (0, 1))
    window = picture[max(0, top) : max(0, top + sprite.shape[0]), max(0, left) : max(0, left + sprite.shape[1])]
    if window.size:
        part = sprite[max(0, -top) :, max(0, -left) :][: window.shape[0], : window.shape[1]]
        alpha = part[..., 3].astype(np.float32) / 255
        window[:] = cv2.blendLinear(cv2.cvtColor(part, cv2.COLOR_BGRA2BGR), window, alpha, 1 - alpha)
