"""The gap between two shapes as seen from straight above, with its error bar.

A bit of clay lies somewhere along its ray, so its height fixes its place: the higher it is, the nearer to the spot
under the camera. An error in a height is therefore an error in a place, and the more so the more the ray leans.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from vision.figures.masks import Places, squared_distances
from vision.figures.plan import Floats
from vision.figures.shapes import Shape

STEPS = np.array([-1, 0, 1], np.float32) * math.sqrt(3)  # deviations at which a normal error is sampled...
SHARES = np.array([1, 4, 1]) / 6  # ...and how much each counts (Gauss-Hermite)
DEVIATION = math.sqrt(math.pi / 2)  # of a normal error, over its mean size
DEVIATIONS = 1.65  # An error bar holds nine errors in ten.

RIM_MM = 0.4  # from the middle of a pixel on the rim to the edge of the clay
OUTLINE_MM = 1.0  # one standard deviation of where an outline is found
UNSURE_CLAY = 0.8  # the chance that what may be shadow or a neighbour is this creature
CENTRE_MM, CENTRE_HEIGHTS = 2.5, 0.6  # one standard deviation of a centroid: at best, and for each error of height
NEAR_POINTS = 70  # of each shape, towards the other
RIM_STEP = 8  # pixels of the other's outline, in choosing those
FACING_MM = 40  # That outline faces a shape where it is within this of its nearest point.
FAR_MM = 200  # from a centre to the other outline; nobody argues over such gaps, so fewer points will do


@dataclass(frozen=True)
class Gap:
    """`ends` are the places where the two nearest points are seen."""

    mm: float
    plus_minus_mm: float
    ends: tuple[complex, complex]


def centre_plus_minus_mm(shape: Shape) -> float:
    return DEVIATIONS * math.hypot(CENTRE_MM, CENTRE_HEIGHTS * abs(shape.lean) * float(shape.errors_mm.mean()))


def gap_between(a: Shape, b: Shape) -> Gap:
    """The gap is worked out with each shape's heights too low, as they are and too high. The spread is its error."""
    (rays_a, one), (rays_b, other) = _facing(a, b), _facing(b, a)
    apart = squared_distances(one, other.ravel()).reshape(*one.shape, *other.shape)
    gaps, likeliest = np.sqrt(apart.min(axis=1).min(axis=2)), np.sqrt(apart[1, :, 1])
    mean = float(SHARES @ gaps @ SHARES)
    i, j = np.unravel_index(likeliest.argmin(), likeliest.shape)
    unsure_mm = float(likeliest[a.sure[rays_a]][:, b.sure[rays_b]].min(initial=likeliest.max()) - likeliest[i, j])
    variance = SHARES @ (gaps - mean) ** 2 @ SHARES + UNSURE_CLAY * (1 - UNSURE_CLAY) * unsure_mm**2 + 2 * OUTLINE_MM**2
    return Gap(
        max(0.0, mean - 2 * RIM_MM + (1 - UNSURE_CLAY) * unsure_mm),
        DEVIATIONS * math.sqrt(variance),
        (complex(a.rays[rays_a[i]]), complex(b.rays[rays_b[j]])),
    )


def _facing(shape: Shape, other: Shape) -> tuple[NDArray[np.intp], Places]:
    """Which rays come nearest the other shape, and a row of their places for each of the `STEPS`."""
    places, sway_mm = _places(shape)
    rim = (other.footprint.outline[::RIM_STEP] @ (1, 1j)).astype(np.complex64)
    apart_mm = np.abs(rim - shape.centre)
    rim = rim[apart_mm < apart_mm.min() + FACING_MM]
    near = np.argsort(np.sqrt(squared_distances(rim, places[1]).min(axis=0)) - sway_mm / 2)
    sure, count = shape.sure[near // 2], NEAR_POINTS if apart_mm.min() < FAR_MM else NEAR_POINTS // 4
    near = np.concatenate([near[sure][:count], near[~sure][: count // 3]])
    return near // 2, places[:, near]


@lru_cache(maxsize=64)
def _places(shape: Shape) -> tuple[Places, Floats]:
    """Both ends of each ray at each of the `STEPS`, and how far a step moves them."""
    heights = np.maximum(shape.heights_mm + STEPS[:, None, None] * DEVIATION * shape.errors_mm, 0)
    places = shape.under(heights).reshape(len(STEPS), -1).astype(np.complex64)
    return places, np.abs(places[2] - places[0]) / 2
