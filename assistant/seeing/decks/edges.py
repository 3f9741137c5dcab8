"""Looks for a card's edge near where it is expected. The outliner knows a corner well, but only guesses the rest."""

import itertools
from typing import NamedTuple

import cv2
import numpy as np

from assistant.seeing.cards import Image

# A side is sampled at these shares of its length, and at these steps to either hand.
_ALONG, _ACROSS = np.linspace(0.1, 0.9, 12), np.arange(-5, 6)
_ENDS = np.array(list(itertools.product(_ACROSS[1:-1], repeat=2)))
_LINES = np.clip(1 - np.abs((_ENDS @ [1 - _ALONG, _ALONG])[..., None] - _ACROSS[1:-1]), 0, 1).reshape(len(_ENDS), -1).T
# A round card is sampled along these rays, at these multiples of the radius that was guessed.
_TURNS, _RADII = np.linspace(0, 2 * np.pi, 24, endpoint=False), np.geomspace(0.55, 2.0, 36)
_RAYS = np.stack([np.cos(_TURNS), np.sin(_TURNS)], axis=1)
_OVALS = np.column_stack([np.ones(len(_TURNS)), _RAYS, np.cos(2 * _TURNS), np.sin(2 * _TURNS)])
# A step in colour is weighed against those beside it. Texture alone reaches the second, and a clean edge the third.
NOISE, TEXTURE, CLEAN = 5.0, 1.2, 2.6


class Sides(NamedTuple):
    starts: Image
    ends: Image
    # From 0, where there is no edge to be seen, to 1.
    support: Image


class Edges:
    def __init__(self, picture: Image, scale: float) -> None:
        """The picture is that many times the size of the one that places are given in."""
        self._picture, self._scale = cv2.GaussianBlur(picture, (3, 3), 0), scale

    def sides(self, starts: Image, ends: Image, reach: float) -> Sides:
        """The best straight edge near each, with its ends moved aside by at most that share of its length."""
        along = ends - starts
        lengths = np.linalg.norm(along, axis=1, keepdims=True) + 1e-6
        step = along[:, ::-1] * (-1, 1) / lengths * np.maximum(reach * lengths / 4, 1 / self._scale)
        middles = starts[:, None] + _ALONG[:, None] * along[:, None]
        steps = self._steps(middles[:, :, None] + _ACROSS[:, None] * step[:, None, None])
        scores = steps.reshape(len(starts), -1) @ _LINES / len(_ALONG)
        best = (scores - 0.01 * (_ENDS**2).sum(axis=1)).argmax(axis=1)
        support = _support(scores[np.arange(len(best)), best])
        moves = _ENDS[best] * (support > 0)[:, None]
        return Sides(starts + moves[:, :1] * step, ends + moves[:, 1:] * step, support)

    def rims(self, centre: Image, radii: Image) -> list[tuple[Image, Image, float]]:
        """The centre, radii and support of the two likeliest ovals round that place, as a drawing may be one."""
        rays, places = _RAYS @ radii, np.arange(len(_RADII) - 2)
        [steps] = self._steps((centre + rays[:, None] * _RADII[:, None])[None])
        totals, found = cv2.dilate(steps, np.ones((1, 5))).mean(axis=0), []
        for _ in range(2):
            fitted = np.full(len(rays), first := float(totals.argmax()))
            totals[np.abs(places - first) < 6] = 0
            for leeway in (5, 3, 2):
                near = steps * np.exp(-0.5 * ((places - fitted[:, None]) / leeway) ** 2)
                weights = near.max(axis=1) ** 2 + 1e-3
                fitted = _OVALS @ np.linalg.lstsq(_OVALS * weights[:, None], near.argmax(axis=1) * weights)[0]
            points = rays * np.interp(fitted, places, _RADII[1:-1])[:, None]
            shift, stretch = 2 * points.mean(axis=0), 2 * _RAYS.T @ points / len(rays)
            found.append((centre + shift, stretch, float(_support(near.max(axis=1).mean() - 0.3))))
        return found

    def _steps(self, places: Image) -> Image:
        grid = ((places + 0.5) * self._scale - 0.5).astype(np.float32).reshape(len(places), -1, 2)
        colours = cv2.remap(self._picture, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        colours = colours.reshape(*places.shape[:-1], 3).astype(np.float32)
        steps = np.abs(colours[:, :, 2:] - colours[:, :, :-2]) @ np.ones(3, np.float32)
        return np.asarray(np.minimum(steps / (steps.mean(axis=2, keepdims=True) + NOISE), 3))


def _support(score: Image) -> Image:
    return np.asarray(np.clip((score - TEXTURE) / (CLEAN - TEXTURE), 0, 1))
