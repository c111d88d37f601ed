"""Cuts examples into what each network learns from, a little differently at every step."""

import itertools
import math
import random
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.closeups import GROWTH, SHIFT, TOP, Kind, Numbers, axes_facing, closeup
from vision.dice.finder import SIZES, STRIDE, USUAL_SIZE, Spot
from vision.pictures import Picture
from vision.training.examples import Example, Mark

TILE_PX = 96
PHOTOGRAPH_SHARE = 0.04
NO_DIE_SHARE = 0.38
UNKNOWN = math.nan

Batch = tuple[Picture, NDArray[np.float32]]
Place = tuple[Example, Spot]


class _Recolouring:
    """Other hues, saturations and exposures, drawn from a stock that is made once."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._mixes = [self._mix() for _ in range(999)]
        levels = np.linspace(0, 1, 256)
        gains = [rng.uniform(0.35, 0.75) if rng.random() < 0.12 else rng.uniform(0.85, 1.15) for _ in range(999)]
        curves = [255 * gain * levels ** math.exp(rng.gauss(0, 0.2)) + rng.uniform(-6, 12) for gain in gains]
        self._curves = [curve.clip(0, 255).astype(np.uint8) for curve in curves]

    def _mix(self) -> Numbers:
        rng = self._rng
        channels = np.eye(3)[rng.sample(range(3), 3)] if rng.random() < 0.25 else np.eye(3)
        saturation = 0 if rng.random() < 0.025 else rng.uniform(0.6, 1.25)
        warmth = rng.gauss(0.03, 0.12)
        balance = np.exp([-warmth, rng.gauss(0, 0.03), 0.6 * warmth]) if saturation else np.ones(3)
        return np.asarray(balance[:, None] * (saturation * channels + (1 - saturation) / 3))

    def __call__(self, picture: Picture) -> Picture:
        mixed = cv2.transform(picture, self._rng.choice(self._mixes))
        return np.asarray(cv2.LUT(mixed, self._rng.choice(self._curves)), np.uint8)


def _stretched(rng: random.Random) -> Numbers:
    """Longer one way and shorter the other: mostly a little, but at times as when a wide picture is made square."""
    amount, heading = rng.uniform(0, 0.28) if rng.random() < 0.12 else rng.gauss(0, 0.05), rng.uniform(0, 2 * math.pi)
    even, across, aslant = (
        math.cosh(amount),
        math.sinh(amount) * math.cos(heading),
        math.sinh(amount) * math.sin(heading),
    )
    return np.array([[even + across, aslant], [aslant, even - across]])


def _empty(example: Example, spot: Spot) -> bool:
    """Whether no die is near enough, in place and size, to be what a close-up here is about."""
    return not any(
        mark.spot.distance(spot) < 0.45 * mark.spot.size and 0.5 < spot.size / mark.spot.size < 2
        for mark in example.marks
    )


class Tiles:
    """For the finder. A cell's target is the score, two offsets and the size, then the last three's weight."""

    def __init__(self, drawn: Sequence[Example], photographs: Sequence[Example], seed: int) -> None:
        self._drawn, self._photographs = drawn, photographs
        self._seed, self._rng = seed, random.Random(seed)
        self._recolour = _Recolouring(self._rng)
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
        height, width = example.picture.shape[:2]
        reach = min(TILE_PX / scale, height, width) / 2
        middle = np.array([rng.uniform(reach, width - reach), rng.uniform(reach, height - reach)])
        if real and rng.random() < 0.6:
            spot = rng.choice(example.marks).spot
            middle = np.array([spot.x + rng.uniform(-reach, reach), spot.y + rng.uniform(-reach, reach)])
        axes = _stretched(rng) @ np.diag(rng.choices((-scale, scale), k=2))[rng.sample(range(2), 2)]
        to_tile = np.column_stack([axes, (TILE_PX - 1) / 2 - axes @ middle])
        tile = cv2.warpAffine(example.picture, to_tile, (TILE_PX, TILE_PX), borderValue=(rng.randrange(256),) * 3)
        target = np.zeros((5, *self._rows.shape), np.float32)
        for mark in example.marks:
            x, y = (to_tile @ (mark.spot.x, mark.spot.y, 1) + 0.5) / STRIDE - 0.5
            size = mark.spot.size * scale
            self._stamp(target, x, y, size, needed=mark.inside(example) and (mark.sides == 6 or size > 10))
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


class Closeups:
    """For a face reader. A target is laid out like the network's output, with the kind first and the face last."""

    def __init__(
        self, drawn: Sequence[Example], photographs: Sequence[Example], found: Sequence[Place], sides: int, seed: int
    ) -> None:
        self._sides = sides
        self._seed, self._rng = seed, random.Random(seed)
        self._recolour = _Recolouring(self._rng)
        self._drawn, self._photographed = (
            [
                (each, mark)
                for each in examples
                for mark in each.marks
                if mark.sides == sides and mark.inside(each) and mark.spot.size > 13
            ]
            for examples in (drawn, photographs)
        )
        self._other_sort = [(each, mark.spot) for each in drawn for mark in each.marks if mark.sides != sides]
        self._mistaken = [place for place in found if _empty(*place)]
        real = {id(each) for each in photographs}
        self._odds = list(
            itertools.accumulate(
                min(spot.score, 0.4) ** 2.5 * (5 if id(each) in real else 1) for each, spot in self._mistaken
            )
        )
        self._clutter = [(each, spot) for each in drawn for spot in each.clutter]

    def batch(self, count: int, step: int = -1) -> Batch:
        self._rng.seed(f"{self._seed} {step}")
        nothing = np.array([Kind.NO_DIE, *[UNKNOWN] * TOP.stop], np.float32)
        cuts = [
            (closeup(example.picture, self._astray(spot, 0.04, 0.1), self._axes(), self._sides), nothing)
            for example, spot in (self._no_die() for _ in range(int(count * NO_DIE_SHARE)))
        ]
        pictures, targets = zip(*cuts, *(self._die() for _ in range(count - len(cuts))), strict=True)
        return np.stack([self._recolour(picture) for picture in pictures]), np.stack(targets)

    def _axes(self, mark: Mark | None = None) -> Numbers:
        """Any way round; but under a wide lens mostly as the app turns it, with the die leaning up the close-up."""
        rng, heading = self._rng, self._rng.uniform(0, 2 * math.pi)
        if mark and rng.random() < (0.85 if mark.foreshortening < 0.7 else 0.35) and any(mark.lean):
            heading = math.atan2(mark.lean[1], mark.lean[0]) + rng.gauss(0, 0.12 / max(0.05, math.hypot(*mark.lean)))
        facing = axes_facing(math.cos(heading), math.sin(heading))
        return _stretched(rng) @ facing * (rng.choice((-1, 1)) if self._sides == 6 else 1, 1)

    def _astray(self, spot: Spot, spread: float, growth: float) -> Spot:
        x, y = (max(-2.5, min(2.5, self._rng.gauss(0, 1))) * spread * spot.size for _ in "xy")
        return Spot(spot.x + x, spot.y + y, spot.size * math.exp(max(-2.5, min(2.5, self._rng.gauss(0, 1))) * growth))

    def _die(self) -> Batch:
        real = bool(self._photographed) and self._rng.random() < PHOTOGRAPH_SHARE
        example, mark = self._rng.choice(self._photographed if real else self._drawn)
        spot = self._astray(mark.spot, *((0.12, 0.16) if self._rng.random() < 0.25 else (0.05, 0.08)))
        axes = self._axes(mark)
        back = np.linalg.inv(axes)
        target = np.full(TOP.stop + 1, UNKNOWN, np.float32)
        target[0], target[-1] = mark.kind, mark.value - 1
        if mark.top:
            target[SHIFT] = back @ (mark.spot.x - spot.x, mark.spot.y - spot.y) / spot.size
            target[GROWTH], target[TOP] = math.log(mark.spot.size / spot.size), back @ mark.top
        return closeup(example.picture, spot, axes, self._sides), target

    def _no_die(self) -> Place:
        """A die of the other sort, what fooled the finder, known clutter, or a place beside or between dice."""
        while True:
            source = self._rng.random()
            if source < 0.1 and self._other_sort:
                return self._rng.choice(self._other_sort)
            if source < 0.7 and self._mistaken:
                return self._rng.choices(self._mistaken, cum_weights=self._odds)[0]
            if source < 0.88:
                example, spot = self._rng.choice(self._clutter)
                spot = self._astray(spot, 0.25, 0.45)
            else:
                example, mark = self._rng.choice(self._drawn)
                spot = self._astray(mark.spot, 0.5, 0.4)
            if _empty(example, spot):
                return example, spot
