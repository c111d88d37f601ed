"""Cuts examples into the tight crops that the numeral reader learns from."""

import math
import random
from collections.abc import Sequence

import numpy as np

from vision.dice.closeups import Kind, axes_facing, closeup
from vision.dice.finder import Spot
from vision.dice.numerals import NUMERAL_PX, NUMERAL_WIDTHS, TURNS
from vision.pictures import Picture
from vision.training.augmenting import Batch, Recolouring, astray, stretched
from vision.training.examples import Example, Mark

UPRIGHT_SHARE, TURNED_SHARE = 0.52, 0.38  # The rest show pips, logos, numbers over ten, or no die.
UPRIGHT_DEGREES = 180 / TURNS + 3
TURNED_DEGREES = 42
SMALLEST_DIE_PX = 24
WIDTHS = {**NUMERAL_WIDTHS, 20: 0.62}  # Other shapes lend their numerals, at the size of a d10's.


class NumeralCrops:
    """A target is the value of an upright numeral, or 0 for anything else."""

    def __init__(self, drawn: Sequence[Example], seed: int) -> None:
        self._seed, self._rng = seed, random.Random(seed)
        self._recolour = Recolouring(self._rng)
        dice = [
            (each, mark)
            for each in drawn
            for mark in each.marks
            if mark.inside(each) and mark.kind == Kind.FLAT and mark.spot.size > SMALLEST_DIE_PX and mark.sides != 4
        ]
        self._numerals = [pair for pair in dice if _names(pair[1])]
        # Only its mark tells a 6 from a 9, so those are shown twice as often.
        self._numerals += [pair for pair in self._numerals if pair[1].value in (6, 9) and pair[1].sides == 10]
        others = [pair for pair in dice if not _names(pair[1]) and (pair[1].sides, pair[1].value) != (100, 1)]
        self._others = [pair for pair in others if pair[1].bears != "pips" or self._rng.random() < 0.15]

    def batch(self, count: int, step: int = -1) -> Batch:
        self._rng.seed(f"{self._seed} {step}")
        pictures, targets = zip(*(self._crop() for _ in range(count)), strict=True)
        return np.stack(pictures), np.array(targets, np.float32)

    def _crop(self) -> tuple[Picture, int]:
        rng = self._rng
        kind, degrees = rng.random(), rng.uniform(-UPRIGHT_DEGREES, UPRIGHT_DEGREES)
        example, mark = rng.choice(self._numerals if kind < UPRIGHT_SHARE + TURNED_SHARE else self._others)
        if UPRIGHT_SHARE <= kind < UPRIGHT_SHARE + TURNED_SHARE:
            degrees = self._turned(mark)
        assert mark.top is not None
        x, y = (mark.spot.x, mark.spot.y) + np.add(mark.top, mark.drop) * mark.spot.size
        spot = astray(rng, Spot(x, y, mark.spot.size), 0.5 if kind > 0.98 else rng.choice((0.025, 0.025, 0.06)), 0.1)
        heading = math.atan2(-mark.down[1], -mark.down[0]) + math.radians(degrees)
        axes = stretched(rng) @ axes_facing(math.cos(heading), math.sin(heading))
        crop = self._recolour(closeup(example.picture, spot, axes, WIDTHS.get(mark.sides, WIDTHS[10]), NUMERAL_PX))
        return 255 - crop if rng.random() < 0.1 else crop, mark.value if kind < UPRIGHT_SHARE else 0

    def _turned(self, mark: Mark) -> float:
        """An angle at which this numeral is plainly not upright."""
        marked = mark.value in (6, 9) and mark.sides >= 10
        if marked and self._rng.random() < 0.6:
            return 180 + self._rng.uniform(-UPRIGHT_DEGREES, UPRIGHT_DEGREES)
        reversible = mark.value in (1, 6, 8, 10) and not marked
        return self._rng.choice((-1, 1)) * self._rng.uniform(TURNED_DEGREES, 180 - TURNED_DEGREES * reversible)


def _names(mark: Mark) -> bool:
    """Whether the top face bears a number that a d10 has."""
    return mark.bears == "numeral" and mark.value <= 10 and mark.sides != 100
