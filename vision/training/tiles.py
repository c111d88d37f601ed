"""Cuts examples into the tiles that the finder learns from."""

import math
import random
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.finder import SIZES, STRIDE, USUAL_SIZE, reduced
from vision.training.augmenting import PHOTOGRAPH_SHARE, Batch, Recolouring, stretched
from vision.training.examples import Example

TILE_PX = 96


class Tiles:
    """For the finder. A cell's target is the score, two offsets and the size, then the last three's weight."""

    def __init__(self, drawn: Sequence[Example], photographs: Sequence[Example], seed: int) -> None:
        self._drawn, self._photographs = drawn, photographs
        self._seed, self._rng = seed, random.Random(seed)
        self._recolour = Recolouring(self._rng)
        self._rows, self._columns = np.indices((TILE_PX // STRIDE,) * 2, np.float32)

    def batch(self, count: int, step: int = -1) -> Batch:
        self._rng.seed(f"{self._seed} {step}")
        pictures, targets = zip(*(self._tile() for _ in range(count)), strict=True)
        return np.stack(pictures), np.stack(targets)

    def _tile(self) -> Batch:
        rng = self._rng
        real = bool(self._photographs) and rng.random() < PHOTOGRAPH_SHARE
        example = rng.choice(self._photographs if real else self._drawn)
        scale = 0.42 * 1.9 ** rng.random() ** 2
        if example.marks and example.marks[0].spot.size > 70 and rng.random() < 0.6:
            scale = rng.uniform(9, 30) / example.marks[0].spot.size  # A close-up, as the finder's last level has it.
        height, width = example.picture.shape[:2]
        reach = min(TILE_PX / scale, height, width) / 2
        middle = np.array([rng.uniform(reach, width - reach), rng.uniform(reach, height - reach)])
        if real and example.marks and rng.random() < 0.6:
            spot = rng.choice(example.marks).spot
            middle = np.array([spot.x + rng.uniform(-reach, reach), spot.y + rng.uniform(-reach, reach)])
        axes = stretched(rng) @ np.diag(rng.choices((-scale, scale), k=2))[rng.sample(range(2), 2)]
        to_tile = np.column_stack([axes, (TILE_PX - 1) / 2 - axes @ middle])
        factor = max(1, int(0.8 / scale))  # Sampling a much larger picture directly would skip pixels.
        from_reduced = to_tile @ np.array([[factor, 0, (factor - 1) / 2], [0, factor, (factor - 1) / 2], [0, 0, 1]])
        source = reduced(example.picture, factor) if factor > 1 else example.picture
        border = cv2.BORDER_REPLICATE if factor > 1 and rng.random() < 0.5 else cv2.BORDER_CONSTANT
        tile = cv2.warpAffine(source, from_reduced, (TILE_PX,) * 2, None, 1, border, (rng.randrange(256),) * 3)
        target = np.zeros((5, *self._rows.shape), np.float32)
        for mark in example.marks:
            x, y = (to_tile @ (mark.spot.x, mark.spot.y, 1) + 0.5) / STRIDE - 0.5
            size = mark.spot.size * scale
            needed = mark.inside(example) and (mark.bears == "pips" or (mark.sides in (6, 10) and size > 9.5))
            self._stamp(target, x, y, size, needed)
        return self._recolour(np.asarray(tile, np.uint8)), target

    def _stamp(self, target: NDArray[np.float32], x: float, y: float, size: float, needed: bool) -> None:
        cells = len(self._rows)
        if not (-2 < x < cells + 1 and -2 < y < cells + 1 and 0.65 * SIZES[0] < size < 1.5 * SIZES[1]):
            return
        across, down = np.float32(x) - self._columns, np.float32(y) - self._rows
        bell = np.exp((across**2 + down**2) / np.float32(-2 * max(0.55, 0.17 * size / STRIDE) ** 2))
        nearest = bell > np.maximum(target[4], 0.2)
        target[1][nearest], target[2][nearest] = across[nearest], down[nearest]
        target[3][nearest], target[4][nearest] = math.log(size / USUAL_SIZE), bell[nearest]
        # A score just short of one is neither rewarded nor punished: so it is for dice that need not be found.
        np.maximum(target[0], np.minimum(bell, 0.99), out=target[0])
        if needed and 0 <= round(x) < cells and 0 <= round(y) < cells and SIZES[0] <= size <= SIZES[1]:
            target[0, round(y), round(x)] = 1
