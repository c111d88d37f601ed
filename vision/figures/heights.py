"""How high each ball of a silhouette is.

One picture says little: a ball rests on the mat, or is somewhere below the figure's top. But a figure that has been
moved has been seen from two angles, which is stereo with an unknown turn between the views. So each turn and shift is
tried, and weighed by how well every ball of either silhouette can then sit in the other.

Places on the plan are complex numbers here, which makes a turn a multiplication.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.camera import Points
from vision.figures.glimpses import Glimpse, Places
from vision.figures.plan import Floats

LEVELS = 14
HEADROOM = 1.1  # Players give heights to the nearest finger.
MIDDLE = 0.4  # A silhouette's centroid is about this share of the way up.
RESTING = 0.15  # the share of balls that lie on the mat
ROUGH_TURNS, ROUGH_MM, FINE_MM = (
    48,
    3.5,
    1.5,
)  # how far a ball may stick out, before and after the turn is roughly known
CLUES = 10  # Neighbouring balls tell the same story, so a silhouette counts as this many, however many it has.
BURIED = 0.1  # how likely a ball is to be lost against the rest of the body, beside showing as it did before
RESHAPED = 0.02  # how likely it is to have been bent or torn off in between


@dataclass(frozen=True, eq=False)
class Relief:
    """A glimpse with a row for each of its balls: the chance that its centre is at each of the `levels_mm`."""

    glimpse: Glimpse
    chances: Points


def levels_mm(height_mm: float) -> Points:
    return np.asarray((np.arange(LEVELS) + 0.5) * HEADROOM * height_mm / LEVELS, np.float64)


def relief_of(glimpse: Glimpse, earlier: Sequence[Relief], height_mm: float) -> Relief:
    relief = Relief(glimpse, _unaided(glimpse, height_mm))
    for then in earlier:
        # A little doubt is kept on both sides, so that one bad match can be lived down.
        then = Relief(then.glimpse, 0.9 * then.chances + 0.1 * _unaided(then.glimpse, height_mm))
        relief = Relief(glimpse, (1 - RESHAPED) * _by_stereo(relief, then, height_mm) + RESHAPED * relief.chances)
    return relief


def _unaided(glimpse: Glimpse, height_mm: float) -> Points:
    """A ball fits between the mat and the top, and clay is heavy, so there is twice as much of it low down."""
    levels, step = levels_mm(height_mm), HEADROOM * height_mm / LEVELS
    lowest = np.minimum(glimpse.balls[1][:, None], height_mm / 2)
    above_mat = np.clip((levels - lowest) / step + 0.5, 0.001, 1)
    below_top = np.clip((height_mm - lowest - levels) / (0.25 * height_mm) + 0.5, 0.001, 1)
    floating = _shares(above_mat * below_top * (1 - 0.5 * levels / height_mm))
    return (1 - RESTING) * floating + RESTING * _shares(np.exp(-0.5 * ((levels - lowest) / step) ** 2))


def _shares(weights: Floats) -> Points:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True), np.float64)


def _by_stereo(now: Relief, then: Relief, height_mm: float) -> Points:
    def tried(angles: Points, rise_mm: Points, aside_mm: Points, slack_mm: float) -> tuple[Floats, Floats]:
        """For each pose, its mean log likelihood, and the chances for the balls of `now`."""
        turn = np.exp(1j * angles)
        parallax = then.glimpse.lean - turn * now.glimpse.lean
        shift = parallax * (rise_mm + 1j * aside_mm / np.maximum(np.abs(parallax), 1e-6))
        there = _fits(now, then.glimpse, turn, shift, height_mm, slack_mm)
        back = _fits(then, now.glimpse, 1 / turn, -shift / turn, height_mm, slack_mm)
        one, other = (np.log(np.einsum("pbl->pb", fits)).mean(axis=1) for fits in (there, back))
        return (one + other) / 2, there

    angles, none = np.linspace(0, math.tau, ROUGH_TURNS, endpoint=False), np.zeros(ROUGH_TURNS)
    rough = tried(angles, none, none, ROUGH_MM)[0]
    is_peak = (rough >= np.roll(rough, 1)) & (rough >= np.roll(rough, -1)) & (rough > rough.max() - 3.5 / CLUES)
    peaks = angles[is_peak][np.argsort(-rough[is_peak])][:3]
    # The two centroids are not quite the same point of the figure: it may be higher or lower, or to one side.
    poses = np.meshgrid(peaks[:, None] + np.radians([-6, -3, 0, 3, 6]), np.linspace(-0.16, 0.16, 5), [-3, -1, 1, 3])
    angles, rises, asides = (np.ravel(grid) for grid in poses)
    scores, chances = tried(angles, rises * height_mm, asides, FINE_MM)
    weights = _shares(np.exp(CLUES * (scores - scores.max()) - 0.5 * (rises / 0.12) ** 2))
    likely = weights > 0.01 * weights.max()
    return _shares(np.tensordot(weights[likely], _shares(chances[likely]), 1))


def _fits(relief: Relief, other: Glimpse, turn: Places, shift: Places, height_mm: float, slack_mm: float) -> Floats:
    """For each pose, ball and level: its chance so far, times how well it would then sit in the other silhouette."""
    centres, radii = relief.glimpse.balls
    rises = np.outer(other.lean - turn * relief.glimpse.lean, levels_mm(height_mm) - MIDDLE * height_mm + 0j)
    room, crowd = other.around(turn[:, None] * centres + shift[:, None], rises)
    # A large ball may be several small ones in line, so it need not fit whole.
    needed = np.minimum(radii, 3 + 0.6 * radii).astype(np.float32)[:, None]
    inside = np.exp(np.square(np.maximum(needed - room, 0)) * (-0.5 / slack_mm**2))
    alike = np.exp(np.square(crowd - relief.glimpse.crowds) * (-0.5 / (0.047 * slack_mm) ** 2))
    return np.asarray((inside * (BURIED + (1 - BURIED) * alike) + RESHAPED) * relief.chances.astype(np.float32))
