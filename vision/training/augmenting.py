"""Small changes of colour, shape and aim, so that no example is ever shown twice alike."""

import math
import random

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.closeups import Numbers
from vision.dice.finder import Spot
from vision.pictures import Picture

PHOTOGRAPH_SHARE = 0.05  # Of the dice shown.

Batch = tuple[Picture, NDArray[np.float32]]  # Pictures and their targets.


class Recolouring:
    """Other hues, saturations and exposures, drawn from a stock that is made once."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._mixes = [self._mix() for _ in range(999)]
        levels = np.linspace(0, 1, 256)
        gains = [rng.uniform(0.35, 0.75) if rng.random() < 0.12 else rng.uniform(0.85, 1.15) for _ in range(999)]
        gains = [gain * rng.uniform(1.15, 1.7) if rng.random() < 0.08 else gain for gain in gains]
        curves = [255 * gain * levels ** math.exp(rng.gauss(0, 0.2)) + rng.uniform(-6, 12) for gain in gains]
        self._curves = [curve.clip(0, 255).astype(np.uint8) for curve in curves]

    def _mix(self) -> Numbers:
        rng = self._rng
        channels = np.eye(3)[rng.sample(range(3), 3)] if rng.random() < 0.25 else np.eye(3)
        saturation = 0 if rng.random() < 0.025 else rng.triangular(0.55, 1.7, 0.9)
        warmth = rng.gauss(0.03, 0.12)
        balance = np.exp([-warmth, rng.gauss(0, 0.03), 0.6 * warmth]) if saturation else np.ones(3)
        return np.asarray(balance[:, None] * (saturation * channels + (1 - saturation) / 3))

    def __call__(self, picture: Picture) -> Picture:
        mixed = cv2.transform(picture, self._rng.choice(self._mixes))
        return np.asarray(cv2.LUT(mixed, self._rng.choice(self._curves)), np.uint8)


def stretched(rng: random.Random) -> Numbers:
    """Longer one way and shorter the other: mostly a little, but at times as when a wide picture is made square."""
    amount, heading = rng.uniform(0, 0.28) if rng.random() < 0.12 else rng.gauss(0, 0.05), rng.uniform(0, 2 * math.pi)
    even, across, aslant = (
        math.cosh(amount),
        math.sinh(amount) * math.cos(heading),
        math.sinh(amount) * math.sin(heading),
    )
    return np.array([[even + across, aslant], [aslant, even - across]])


def astray(rng: random.Random, spot: Spot, spread: float, growth: float) -> Spot:
    """The spot as an earlier stage might have misjudged it, by about these shares of its size."""
    x, y, larger = (max(-2.5, min(2.5, rng.gauss(0, 1))) for _ in range(3))
    return Spot(spot.x + x * spread * spot.size, spot.y + y * spread * spot.size, spot.size * math.exp(larger * growth))
