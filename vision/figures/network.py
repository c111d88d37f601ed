"""The network that finds clay: what it is shown, and what it says of each cell of the plan."""

from enum import IntEnum

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.network import shipped
from vision.pictures import Picture

CELL_MM = 2
STRIDE_MM = 16  # An input's sides are multiples of this.


class Label(IntEnum):
    """The first outputs are a logit for each of these."""

    TABLE = 0
    SHADOW = 1
    CLAY = 2
    CLUTTER = 3
    ARM = 4


BORDER = 5
"""The logit that two creatures meet here."""
HEIGHTS = slice(6, 8)
"""Where the camera's ray enters the creature and where it last leaves it, in millimetres above the table."""
LOG_ERRORS = slice(8, 10)
"""The logarithm of the mean error of each of those, in millimetres."""
TO_CENTRE = slice(10, 12)
"""Columns and rows from the cell to the centroid of its creature's plan view, in millimetres."""
OUTPUTS = 12

_LOG_LEVELS = np.log((np.arange(256, dtype=np.float32) + 16) / 128)  # The offset keeps noise in the dark small.


def inputs_of(now: Picture, bare: Picture) -> NDArray[np.float32]:
    """The picture and its ratio to the bare table, as logarithms: a shadow is then the same on any print."""
    levels = cv2.LUT(now, _LOG_LEVELS)
    return np.asarray(cv2.merge([levels, 2 * (levels - cv2.LUT(bare, _LOG_LEVELS))]), np.float32)


def segment(now: Picture, bare: Picture, corner_mm: complex, camera_mm: float) -> NDArray[np.float32]:
    """The outputs for each cell of a part of the plan, whose sides are multiples of `STRIDE_MM`.

    `corner_mm` is its top left corner, measured from the spot under the camera, and `camera_mm` the camera's height.
    """
    rows, columns = (np.indices(np.array(now.shape[:2]) // STRIDE_MM, np.float32) + 0.5) * STRIDE_MM
    leans = np.dstack([columns + corner_mm.real, rows + corner_mm.imag]) / np.float32(camera_mm)
    # The network has only learnt tables that lean away between x and the diagonal. Mirrors make any table so.
    middle = leans.mean(axis=(0, 1))
    across, down = (-1 if part < 0 else 1 for part in middle)
    axes = (1, 0, 2) if abs(middle[1]) > abs(middle[0]) else (0, 1, 2)
    order, signs = [axes[0], axes[1]], np.array([across, down], np.float32)
    now, bare = (np.ascontiguousarray(image[::down, ::across].transpose(axes)) for image in (now, bare))
    leans = np.ascontiguousarray((leans * signs)[::down, ::across, order].transpose(axes))
    said = shipped("clay")(inputs_of(now, bare)[None], leans[None])[0]
    said[..., TO_CENTRE] = said[..., TO_CENTRE][..., order] * signs
    return np.ascontiguousarray(said.transpose(axes)[::down, ::across], np.float32)
