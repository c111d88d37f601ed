"""Laying a remembered silhouette over clay, however it has been turned."""

import cv2
import numpy as np

from vision.figures.blots import Blot
from vision.figures.plan import Floats

CELL_MM = 3
TURNS = 30
MARGIN_MM = 15


def best_fit(shape: Blot, clay: Blot) -> Blot:
    """The shape, turned and moved to cover as much of the clay as it can."""
    side = CELL_MM * (int(np.hypot(*shape.mask.shape)) // CELL_MM + 2)
    middle = (side - 1) / 2
    left, top = shape.left + (shape.mask.shape[1] - side) // 2, shape.top + (shape.mask.shape[0] - side) // 2
    square = shape.on((slice(top, top + side), slice(left, left + side))).astype(np.float32)
    window = clay.around(side // 2 + MARGIN_MM)
    ground, small = _small(clay.on(window).astype(np.float32)), _small(square)
    trials = []
    for degrees in np.arange(TURNS) * 360 / TURNS:
        turning = cv2.getRotationMatrix2D(((len(small) - 1) / 2,) * 2, degrees, 1)
        covered = cv2.matchTemplate(ground, cv2.warpAffine(small, turning, small.shape), cv2.TM_CCORR)
        _, most, _, (x, y) = cv2.minMaxLoc(covered)
        trials.append((most, degrees, x, y))
    _, degrees, x, y = max(trials)
    turned = cv2.warpAffine(square, cv2.getRotationMatrix2D((middle, middle), degrees, 1), square.shape) > 0.5
    left, top = window[1].start + x * CELL_MM, window[0].start + y * CELL_MM
    return Blot.cut(turned, (slice(top, top + side), slice(left, left + side)))


def likeness(shape: Blot, clay: Blot) -> float:
    """What the two share at their best fit, over what either covers."""
    shared = best_fit(shape, clay).overlap(clay)
    return shared / max(1, shape.area + clay.area - shared)


def _small(mask: Floats) -> Floats:
    return np.asarray(cv2.resize(mask, None, fx=1 / CELL_MM, fy=1 / CELL_MM, interpolation=cv2.INTER_AREA), np.float32)
