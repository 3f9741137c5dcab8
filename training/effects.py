"""What light and a cheap camera do to a scene."""

import math

import cv2
import numpy as np

from assistant.seeing.cards import Image
from training import masks
from training.backgrounds import smooth_noise
from training.chance import Chance


def photographed(picture: Image, index_size: float, chance: Chance) -> Image:
    """Blur is kept in proportion to the index, so that a person could still read it."""
    picture = _blurred(_lit(picture, chance), index_size, chance)
    if chance.happens(0.25):
        amount = chance.uniform(0.3, 1.3)
        picture = cv2.addWeighted(
            picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.8, 2)), -amount, 0
        )
    if chance.happens(0.6):
        height, width = picture.shape[:2]
        grain = chance.choice((1, 2))
        noise = chance.noise(height // grain, width // grain, 1) + 0.5 * chance.noise(
            height // grain, width // grain, 3
        )
        strength = chance.log_uniform(0.005, 0.035) * float(picture[::8, ::8].max())
        picture = cv2.add(picture, cv2.resize(noise * strength, (width, height)), dtype=cv2.CV_8U)
    if chance.happens(0.4):
        grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        saturation = 0 if chance.happens(0.08) else chance.uniform(0.5, 1.3)
        picture = cv2.addWeighted(picture, saturation, grey, 1 - saturation, 0)
    return picture


def compressed(picture: Image, chance: Chance) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(45, 95)])[1].tobytes()


def _lit(picture: Image, chance: Chance) -> Image:
    height, width = picture.shape[:2]
    if chance.happens(0.3):
        glare = smooth_noise(height, width, chance.randint(2, 6), chance.randint(2, 6), chance)
        veil = np.clip(glare * chance.uniform(0.3, 1), 0, 1) * chance.uniform(60, 200)
        picture = masks.painted(picture, veil, chance.near((250, 250, 250), 8))
    light = np.exp(smooth_noise(height, width, 3, 3, chance) * chance.uniform(0, 0.22))
    if chance.happens(0.35):
        edge = smooth_noise(height, width, chance.randint(2, 6), chance.randint(2, 6), chance) * chance.log_uniform(
            2, 30
        )
        light *= 1 - np.clip(edge, 0, 1) * chance.uniform(0.2, 0.68)
    [exposure] = chance.choices(
        (chance.uniform(0.65, 1.05), chance.uniform(0.25, 0.65), chance.uniform(1.05, 1.6)), (68, 19, 13)
    )
    warmth = chance.gauss(0.03, 0.11)
    gains = (exposure * math.exp(-warmth), exposure * math.exp(chance.around(0.05)), exposure * math.exp(warmth * 0.6))
    lit = cv2.multiply(picture, cv2.merge([light * gain for gain in gains]), dtype=cv2.CV_8U)
    curve = np.linspace(0, 1, 256) ** chance.log_uniform(0.7, 1.35)
    return cv2.LUT(lit, (curve * 255).astype(np.uint8))


def _blurred(picture: Image, index_size: float, chance: Chance) -> Image:
    if chance.happens(0.18):
        reach = min(7, index_size * chance.uniform(0.04, 0.13))
        turn = chance.uniform(0, math.pi)
        x, y = round(reach * math.cos(turn)), round(reach * math.sin(turn))
        side = max(abs(x), abs(y))
        kernel = cv2.line(
            np.zeros((2 * side + 1, 2 * side + 1), np.float32), (side - x, side - y), (side + x, side + y), 1
        )
        return cv2.filter2D(picture, -1, kernel / kernel.sum())
    return cv2.GaussianBlur(picture, (0, 0), max(0.3, index_size * chance.log_uniform(0.012, 0.085)))
