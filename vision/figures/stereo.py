"""Better heights for a creature that has been seen from two places.

One picture cannot say exactly how high a claw is. But a creature that has moved has been seen from two angles, which is
stereo with an unknown turn between the views. So each turn and shift is tried, and weighed by how well every ball of
either silhouette can then sit in the other.
"""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from vision.figures.masks import Places
from vision.figures.medial import Balls
from vision.figures.plan import Floats
from vision.figures.shapes import Shape

# What is believed of a ball's height beforehand
HEADROOM_MM = 20.0  # above the top that the network sees
WIDENED = 2.6  # Its errors in two views of one creature are alike, so each view counts for less.
ANYWHERE = 0.07  # the chance that it is quite wrong
SUNK = 0.7  # A ball's centre is at least this share of its radius above the table.

# How well a ball sits in the other view
WHOLE_MM, PARTLY = 3.0, 0.6  # A large ball may be several small ones in line, so beyond this only a share need fit.
DENSITY_PER_MM = 0.05  # how fast the density of clay changes along a limb
HEIGHT_SLACK = 1.8  # mean errors by which the other view's heights may disagree
BURIED = 0.03  # how likely it is to be lost against the rest of the body, beside showing as it did before
RESHAPED = 0.02  # how likely it is to have been bent or torn off in between
CLUES = 16  # Neighbouring balls tell the same story, so a silhouette counts as this many, however many it has.

# The search. Each pass has a number of heights, and the millimetres by which a ball may stick out.
ROUGH, CLOSER, FINE = (8, 3.5), (8, 2.2), (16, 1.3)
LEAST_LEAN = 0.1  # Nearer the camera than this, heights make no difference.
TURNS = np.linspace(0, math.tau, 36, endpoint=False)
NUDGES = np.radians([-4, 0, 4])
SHIFT_MM = 4.0  # about how far the two views disagree on its centre
AROUND = np.append(0, np.exp(1j * np.linspace(0, math.tau, 6, endpoint=False)))
FINE_SHIFT_MM = 1.8
TURNS_KEPT, POSES_KEPT = 3, 3
HOPELESS = 3.5  # A turn whose log likelihood is this far below the best is dropped.

MISMATCHED = 0.05  # the chance that all of this has gone wrong
QUANTILES = np.array([0.1, 0.5, 0.9])[:, None, None]
ERROR_OF_RANGE = 0.37  # the mean error of a height, over the range between its outer quantiles
TRUST = 0.6  # the weight of that error beside the network's own, in their geometric mean
SURFACE = 0.08  # of clay's thickness: the error in its two surfaces that remains once its middle is known


@dataclass(frozen=True, eq=False)
class _Guesses:
    """Heights at which each ball may be, the chance of each, and where the ball then is from the creature's centre."""

    balls: Balls
    heights_mm: Floats
    chances: Floats
    offsets: Places
    step_mm: float

    @classmethod
    def of(cls, balls: Balls, levels: int) -> "_Guesses":
        shape, (mean, error) = balls.shape, balls.heights_mm
        step_mm = (shape.top_mm + HEADROOM_MM) / levels
        heights = step_mm * (np.arange(levels, dtype=np.float32) + 0.5)
        near = _shares(np.exp(-np.abs(heights - mean[:, None]) / np.hypot(WIDENED * error, step_mm / 3)[:, None]))
        anywhere = _shares(np.clip(heights - SUNK * balls.radii_mm[:, None] + step_mm, RESHAPED, step_mm))
        seen = balls.centres[:, None]
        offsets = seen + (shape.nadir - seen) * (heights / shape.camera_mm) - shape.centre
        return cls(balls, heights, (1 - ANYWHERE) * near + ANYWHERE * anywhere, offsets.astype(np.complex64), step_mm)

    def fits(self, other: Balls, turns: Places, shifts: Places, slack_mm: float) -> Floats:
        """For each pose, ball and height: its chance so far, times how well it would then sit in the other view."""
        there, radii = other.shape, self.balls.radii_mm[:, None]
        turn = turns.astype(np.complex64)[:, None, None]
        start = (shifts + there.centre - there.nadir).astype(np.complex64)[:, None, None]
        seen = (turn * self.offsets + start) * (1 / (1 - self.heights_mm / there.camera_mm)) + there.nadir
        room, density, front, back, error = other.look_up(seen)
        # The true height lies between two levels, which blurs the place by as much as the two views differ.
        sharpness = -0.5 / (slack_mm**2 + (self.step_mm * np.abs(there.lean - turn * self.balls.shape.lean) / 3) ** 2)
        sticking_out = np.maximum(np.minimum(radii, WHOLE_MM + PARTLY * radii) - room, 0)
        astray = np.maximum(np.maximum(self.heights_mm - front, back - self.heights_mm), 0) / (HEIGHT_SLACK * error)
        inside = np.exp(sticking_out * sticking_out * sharpness) / (1 + astray * astray)
        alike = np.exp(np.square(density - self.balls.densities[:, None]) * (sharpness / DENSITY_PER_MM**2))
        return np.asarray((inside * (BURIED + (1 - BURIED) * alike) + RESHAPED) * self.chances)


def refined(shape: Shape, earlier: Shape) -> Shape:
    """The shape with its heights and their errors corrected by an earlier view of the same creature."""
    if abs(shape.lean) < LEAST_LEAN:
        return shape
    now, then = Balls(shape), Balls(earlier)
    guesses = cache(_Guesses.of)

    def tried(angles: Floats, shifts: Places, levels: int, slack_mm: float) -> tuple[Floats, Floats]:
        """For each pose, its log likelihood, and the chances for the balls of `now`."""
        turns = np.exp(1j * angles)
        there = guesses(now, levels).fits(then, turns, shifts, slack_mm)
        back = guesses(then, levels).fits(now, 1 / turns, -shifts / turns, slack_mm)
        one, other = (np.log(np.einsum("pbl->pb", fits)).mean(axis=1) for fits in (there, back))
        return CLUES * (one + other) / 2 - 0.5 * np.abs(shifts / SHIFT_MM) ** 2, there

    rough = tried(TURNS, np.zeros(len(TURNS), np.complex64), *ROUGH)[0]
    is_peak = (rough >= np.roll(rough, 1)) & (rough >= np.roll(rough, -1)) & (rough > rough.max() - HOPELESS)
    peaks = TURNS[is_peak][np.argsort(-rough[is_peak])][:TURNS_KEPT]
    angles, shifts = (np.ravel(grid) for grid in np.meshgrid(peaks[:, None] + NUDGES, SHIFT_MM * AROUND))
    best = np.argsort(-tried(angles, shifts, *CLOSER)[0])[:POSES_KEPT]
    angles, shifts = angles[best].repeat(len(AROUND)), np.ravel(shifts[best][:, None] + FINE_SHIFT_MM * AROUND)
    scores, fits = tried(angles, shifts, *FINE)
    chances = np.tensordot(_shares(np.exp(scores - scores.max())), _shares(fits), 1)
    before = guesses(now, FINE[0])
    return _corrected(replace(before, chances=(1 - MISMATCHED) * chances + MISMATCHED * before.chances))


def _corrected(guesses: _Guesses) -> Shape:
    """What was learnt of each ball's height holds for the rays through it."""
    balls, chances, shape = guesses.balls, guesses.chances, guesses.balls.shape
    low, median, high = np.clip((QUANTILES - chances.cumsum(axis=1)) / chances + 1, 0, 1).sum(axis=2) * guesses.step_mm
    before, doubt = balls.heights_mm
    error = (ERROR_OF_RANGE * (high - low)) ** TRUST * doubt ** (1 - TRUST)
    shares = _shares(balls.weights.T / balls.radii_mm)
    heights = np.maximum(shape.heights_mm + (shares @ (median - before))[:, None], 0)
    errors = np.hypot(shares @ error, SURFACE * np.ptp(shape.heights_mm, axis=1))[:, None]
    front_and_back = np.sqrt(shape.errors_mm / shape.errors_mm.mean(axis=1, keepdims=True))
    return replace(shape, heights_mm=heights.astype(np.float32), errors_mm=(errors * front_and_back).astype(np.float32))


def _shares(weights: Floats) -> Floats:
    """Scaled to add up to 1 along the last axis. Weights that are all nothing become equal."""
    weights = weights + np.finfo(np.float32).eps ** 2
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True), np.float32)
