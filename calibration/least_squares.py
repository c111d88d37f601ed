"""Damped least squares for the small fits of this package, which do not justify a dependency on SciPy."""

from collections.abc import Callable

import numpy as np

from calibration.camera import Points

NUDGE = 1e-5  # for numerical slopes; unknowns should be scaled so that this is small and 1 is large
SETTLED = 1e-5  # the share of the cost that a step must save


def least_squares(misfit: Callable[[Points], Points], start: Points, rounds: int = 40) -> Points:
    """The unknowns near `start` that give the least sum of squared misfits, by Levenberg and Marquardt's method."""
    best, errors, damping = start, misfit(start), 1e-6
    for _ in range(rounds):
        slopes = slopes_of(misfit, best)
        normal, cost = slopes.T @ slopes, errors @ errors
        while damping < 1e6:
            trial = best - np.linalg.lstsq(normal + damping * np.diag(np.diag(normal)), slopes.T @ errors)[0]
            trial_errors = misfit(trial)
            if trial_errors @ trial_errors < cost:
                best, errors, damping = trial, trial_errors, damping / 10
                break
            damping *= 10
        if cost - errors @ errors <= SETTLED * cost:
            break
    return best


def slopes_of(function: Callable[[Points], Points], at: Points) -> Points:
    """The Jacobian matrix: a row for each value, and a column for each unknown."""
    here = function(at)
    return np.column_stack([(function(at + NUDGE * axis) - here) / NUDGE for axis in np.eye(len(at))])
