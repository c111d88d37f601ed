"""From a relief to a plan view, and the gap between two of those with its error bar.

Each ball lies somewhere along its ray, so its height fixes its place: the higher it is, the nearer to the spot under
the camera.
"""

import math
from dataclasses import dataclass

import numpy as np

from calibration.camera import Points
from vision.figures.glimpses import Places
from vision.figures.heights import HEADROOM, LEVELS, Relief

QUANTILES = np.array([0.05, 0.2, 0.4, 0.6, 0.8, 0.95])
_SHARES = np.diff([0, *(QUANTILES[1:] + QUANTILES[:-1]) / 2, 1])
_WEIGHTS = np.outer(_SHARES, _SHARES).ravel()

OUTLINE_MM = 1.1  # one standard deviation of where an outline is found
UNSEEN = 0.03  # the same for parts that the body hides, as a share of how far its top is displaced
UNSEEN_BIAS = 0.25  # Those parts can only narrow a gap: by about this many of its deviations.
DEVIATIONS = 1.55  # An error bar holds nine errors in ten, or more.


@dataclass(frozen=True, eq=False)
class Solid:
    """Balls on the plan: where they are `seen`, and their `places` with all heights at each of the `QUANTILES`.

    `doubt_mm` is one standard deviation of its edge, over and above what heights do.
    """

    seen: Places
    places: Places
    radii_mm: Points
    doubt_mm: float
    centre: complex
    centre_plus_minus_mm: float


@dataclass(frozen=True)
class Gap:
    """`ends` are the nearest points of the two silhouettes' balls, as seen on the plan."""

    mm: float
    plus_minus_mm: float
    ends: tuple[complex, complex]


def solid_of(relief: Relief, height_mm: float, doubt_mm: float) -> Solid:
    glimpse = relief.glimpse
    centres, radii = glimpse.balls
    below = relief.chances.cumsum(axis=1) - relief.chances
    levels_passed = np.clip((QUANTILES[:, None, None] - below) / (relief.chances + 1e-12), 0, 1).sum(axis=2)
    heights = levels_passed * HEADROOM * height_mm / LEVELS
    seen, nearer = glimpse.middle + centres, heights / glimpse.camera_mm
    doubt_mm = math.hypot(doubt_mm, OUTLINE_MM, UNSEEN * abs(glimpse.lean) * height_mm)
    places = seen + (glimpse.nadir - seen) * nearer
    centre = glimpse.middle - float(np.average(_SHARES @ heights, weights=radii)) * glimpse.lean
    centre_plus_minus_mm = DEVIATIONS * math.hypot(doubt_mm, 0.1 * abs(glimpse.lean) * height_mm)
    return Solid(seen, places, radii * (1 - nearer.mean(axis=0)), doubt_mm, centre, centre_plus_minus_mm)


def gap_between(a: Solid, b: Solid) -> Gap:
    """The gap is worked out for every pair of quantiles; their spread is its error."""
    typical = np.abs(a.places.mean(axis=0)[:, None] - b.places.mean(axis=0)) - a.radii_mm[:, None] - b.radii_mm
    sway = [np.abs(solid.places[-1] - solid.places[0]) / 2 for solid in (a, b)]
    i, j = np.unravel_index(typical.argmin(), typical.shape)
    rows, columns = np.nonzero(typical - sway[0][:, None] - sway[1] <= typical[i, j] + sway[0][i] + sway[1][j])
    apart = np.abs(a.places[:, None, rows] - b.places[:, columns]) - a.radii_mm[rows] - b.radii_mm[columns]
    gaps = apart.min(axis=2).ravel()
    mean = float(gaps @ _WEIGHTS)
    deviation = math.sqrt((gaps - mean) ** 2 @ _WEIGHTS)
    way = np.exp(1j * np.angle(b.seen[j] - a.seen[i]))
    return Gap(
        max(0.0, mean - UNSEEN_BIAS * deviation),
        DEVIATIONS * math.hypot(deviation, a.doubt_mm, b.doubt_mm),
        (complex(a.seen[i] + way * a.radii_mm[i]), complex(b.seen[j] - way * b.radii_mm[j])),
    )
