"""Cuts examples into the close-ups that the face readers learn from."""

import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.dice.closeups import (
    CLOSEUP_WIDTHS,
    FACES,
    GROWTH,
    NO_PIPS,
    NUMERAL,
    SHIFT,
    TOP,
    Kind,
    Numbers,
    axes_facing,
    closeup,
)
from vision.dice.finder import Spot
from vision.pictures import Picture
from vision.training.augmenting import PHOTOGRAPH_SHARE, Batch, Recolouring, astray, stretched
from vision.training.examples import Example, Mark, Place

NO_DIE_SHARE = {6: 0.27, 10: 0.14}
OTHER_SHAPE_SHARE = {6: 0.13, 10: 0.33}
NO_PIPS_SHARE = 0.25  # Of the d6.
CROPPED_SHARE = 0.05  # Of the dice, those that fill their picture.
STEEPEST_D10_LEAN = math.tan(math.radians(29))  # Beyond this, a side may face the camera better than the top does.
STEEP_LEAN = math.tan(math.radians(40))  # Beyond this, only the way that it leans tells a d6's top from its side.
STEEP_SHARE = 0.16  # Of the d6.
ASKEW_SHARE = 0.25  # Of those, the ones that lean another way than up the close-up. They count as cocked.
STEEP_HEADING_RADIANS = 0.3  # How far a guess at the way that they lean is out.
TARGET_LENGTH = FACES.start + 3


class Closeups:
    """For a face reader. A target is laid out like its output, with one number for the kind and one for the face.

    What is not known is NaN. `mistakes` are places without a die, whose `score` says how often to show them.
    """

    def __init__(
        self, drawn: Sequence[Example], photographs: Sequence[Example], mistakes: Sequence[Place], sides: int, seed: int
    ) -> None:
        self._sides = sides
        self._seed, self._rng = seed, random.Random(seed)
        self._recolour = Recolouring(self._rng)
        dice, real = (
            [(each, mark) for each in examples for mark in each.marks if mark.inside(each) and mark.spot.size > 13]
            for examples in (drawn, photographs)
        )
        self._drawn, self._photographed = (
            [pair for pair in pairs if self._readable(pair[1])] for pairs in (dice, real)
        )
        self._steep = [pair for pair in self._drawn if _is_steep(pair[1]) and pair[1].kind == Kind.FLAT]
        gentle = [pair for pair in self._drawn if not _is_steep(pair[1])]
        self._pipped = [pair for pair in gentle if pair[1].bears == "pips"] or gentle
        self._unpipped = [pair for pair in gentle if pair[1].bears != "pips"] or gentle
        others = [(each, mark) for each, mark in dice if mark.sides != sides]
        self._other_shapes = [(each, mark.spot) for each, mark in others]
        self._shape_odds = list(itertools.accumulate(_likeness(mark, sides) for _, mark in others))
        self._mistakes, self._mistake_odds = mistakes, list(itertools.accumulate(spot.score for _, spot in mistakes))
        self._clutter = [(each, spot) for each in drawn for spot in each.clutter]

    def _readable(self, mark: Mark) -> bool:
        if self._sides == 6:
            return mark.sides == 6
        return mark.sides == 10 and mark.bears == "numeral" and math.hypot(*mark.lean) < STEEPEST_D10_LEAN

    def batch(self, count: int, step: int = -1) -> Batch:
        rng = self._rng
        rng.seed(f"{self._seed} {step}")
        places = [self._no_die() for _ in range(int(count * NO_DIE_SHARE[self._sides]))]
        if self._other_shapes:
            shapes = int(count * OTHER_SHAPE_SHARE[self._sides])
            places += rng.choices(self._other_shapes, cum_weights=self._shape_odds, k=shapes)
        nothing = np.array([Kind.NO_DIE, *[math.nan] * (TARGET_LENGTH - 1)], np.float32)
        cuts = [(self._cut(example, self._misjudged(spot), self._axes()), nothing) for example, spot in places]
        pictures, targets = zip(*cuts, *(self._die() for _ in range(count - len(cuts))), strict=True)
        return np.stack([self._recolour(picture) for picture in pictures]), np.stack(targets)

    def _misjudged(self, spot: Spot) -> Spot:
        return astray(self._rng, spot, *((0.12, 0.16) if self._rng.random() < 0.25 else (0.05, 0.08)))

    def _cut(self, example: Example, spot: Spot, axes: Numbers) -> Picture:
        picture = example.picture
        if self._rng.random() < CROPPED_SHARE:
            left, top, right, bottom = (self._rng.uniform(0.65, 1.2) * spot.size for _ in range(4))
            left, top = max(0, int(spot.x - left)), max(0, int(spot.y - top))
            cropped = picture[top : max(0, int(spot.y + bottom)), left : max(0, int(spot.x + right))]
            if cropped.size:
                picture, spot = cropped, replace(spot, x=spot.x - left, y=spot.y - top)
        return closeup(picture, spot, axes, CLOSEUP_WIDTHS[self._sides])

    def _axes(self, mark: Mark | None = None) -> Numbers:
        """Any way round; but under a wide lens mostly as the app turns it, with the die leaning up the close-up."""
        rng, heading = self._rng, self._rng.uniform(0, 2 * math.pi)
        if mark and _is_steep(mark):
            off = rng.uniform(0.3, 1.7) * math.pi if mark.kind == Kind.COCKED else rng.gauss(0, STEEP_HEADING_RADIANS)
            heading = math.atan2(mark.lean[1], mark.lean[0]) + off
        elif mark and rng.random() < (0.85 if mark.foreshortening < 0.7 else 0.35) and any(mark.lean):
            heading = math.atan2(mark.lean[1], mark.lean[0]) + rng.gauss(0, 0.12 / max(0.05, math.hypot(*mark.lean)))
        facing = axes_facing(math.cos(heading), math.sin(heading))
        return stretched(rng) @ facing * (rng.choice((-1, 1)) if self._sides == 6 else 1, 1)

    def _die(self) -> Batch:
        rng = self._rng
        if self._photographed and rng.random() < PHOTOGRAPH_SHARE:
            example, mark = rng.choice(self._photographed)
        elif self._steep and rng.random() < STEEP_SHARE:
            example, mark = rng.choice(self._steep)
            mark = replace(mark, kind=Kind.COCKED) if rng.random() < ASKEW_SHARE else mark
        else:
            example, mark = rng.choice(self._unpipped if rng.random() < NO_PIPS_SHARE else self._pipped)
        spot, axes = self._misjudged(mark.spot), self._axes(mark)
        back = np.linalg.inv(axes)
        target = np.full(TARGET_LENGTH, math.nan, np.float32)
        target[0] = mark.kind
        target[FACES.start] = NO_PIPS if self._sides == 6 and mark.bears != "pips" else mark.value - 1
        if mark.top:
            target[SHIFT] = back @ (mark.spot.x - spot.x, mark.spot.y - spot.y) / spot.size
            target[GROWTH], target[TOP] = math.log(mark.spot.size / spot.size), back @ mark.top
            target[NUMERAL] = target[SHIFT] + back @ np.add(mark.top, mark.drop) * mark.spot.size / spot.size
        return self._cut(example, spot, axes), target

    def _no_die(self) -> Place:
        """What fooled the earlier networks, known clutter, or a place beside or between dice."""
        while True:
            source = self._rng.random()
            if source < 0.7 and self._mistakes:
                return self._rng.choices(self._mistakes, cum_weights=self._mistake_odds)[0]
            if source < 0.9:
                example, spot = self._rng.choice(self._clutter)
                spot = astray(self._rng, spot, 0.15, 0.3)
            else:
                example, mark = self._rng.choice(self._drawn)
                spot = astray(self._rng, mark.spot, 0.5, 0.4)
            if example.empty_at(spot):
                return example, spot


def _is_steep(mark: Mark) -> bool:
    return math.hypot(*mark.lean) > STEEP_LEAN


def _likeness(mark: Mark, sides: int) -> float:
    """How often a die of another shape is worth showing. A cube is soon told from a d10, and a d8 is not."""
    if sides == 10 and mark.sides == 6:
        return 0.1 if mark.bears == "pips" else 0.35
    return 0.4 if mark.sides == 100 or (sides == 6 and mark.sides == 10) else 1.0
