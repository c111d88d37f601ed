"""How alike two plan views are, however one has been turned."""

import math

import numpy as np

from vision.figures.masks import Blob, at

TURNS = np.exp(1j * np.linspace(0, math.tau, 36, endpoint=False)).astype(np.complex64)
SHIFTS = np.array([0, *(4 * np.exp(1j * np.linspace(0, math.tau, 6, endpoint=False)))], np.complex64)
"""Millimetres by which the two centroids may miss each other."""
SAMPLES = 100


def likeness(one: Blob, other: Blob) -> float:
    """What the two share at their best fit, over what either covers."""
    points = one.places[np.random.default_rng(0).integers(one.area, size=SAMPLES)] - np.complex64(one.centre)
    centre = np.complex64(other.centre - complex(other.left - 1, other.top - 1))
    laid = (TURNS[:, None] * points)[:, None] + (SHIFTS + centre)[:, None]
    shared = min(other.area, one.area * float(at(other.on(other.around(1)), laid).mean(axis=2).max()))
    return shared / (one.area + other.area - shared)
