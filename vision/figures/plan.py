"""The mat as seen from straight above, a pixel a millimetre. A bumped camera changes nothing in it."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import ArrayLike, NDArray

from calibration.camera import Points, Viewpoint, as_points
from calibration.record import Calibration
from vision.figures.network import STRIDE_MM
from vision.pictures import Picture

Mask = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Window = tuple[slice, slice]

BEYOND_TAGS_MM = 250.0
FARTHEST_MM = 1300.0  # from the middle of the picture, each way
GRID = 8  # millimetres between the places that are projected exactly
SMALLEST_MM = 64
ENOUGH_PX_PER_MM = 1.1
FAR_OUTSIDE_PX = -9999, 30000  # OpenCV remaps with 16-bit coordinates.
COARSE = 4  # millimetres a pixel in the plan that is searched for changes
WHOLE = slice(None), slice(None)


@dataclass(frozen=True)
class Plan:
    """Columns run along the mat's x from `left_mm`, and rows against its y from `top_mm`."""

    left_mm: int
    top_mm: int
    width: int
    height: int

    @classmethod
    def of(cls, calibration: Calibration) -> "Plan":
        """All of the mat that the camera sees, up to a little way outside the corner tags."""
        rim = np.mgrid[:9, :9].T.reshape(-1, 2) / 8 * calibration.size
        seen = calibration.view.to_mat(rim)
        middle = seen[len(seen) // 2]
        low, high = (
            np.maximum(seen.min(axis=0), middle - FARTHEST_MM),
            np.minimum(seen.max(axis=0), middle + FARTHEST_MM),
        )
        if len(calibration.tags) == 4:
            tags = as_points(list(calibration.tags.values()))
            low = np.maximum(low, tags.min(axis=0) - BEYOND_TAGS_MM)
            high = np.minimum(high, tags.max(axis=0) + BEYOND_TAGS_MM)
        width, height = (np.maximum(np.ceil((high - low) / STRIDE_MM) * STRIDE_MM, SMALLEST_MM)).astype(int).tolist()
        return cls(round(low[0]), round(high[1]), width, height)

    def to_mm(self, cells: ArrayLike) -> Points:
        return as_points(cells) * (1, -1) + (self.left_mm, self.top_mm)

    def cell(self, x_mm: float, y_mm: float) -> complex:
        """A place on the mat, as column + row * j."""
        return complex(x_mm - self.left_mm, self.top_mm - y_mm)

    def place_mm(self, cell: complex) -> tuple[float, float]:
        return self.left_mm + cell.real, self.top_mm - cell.imag


class Flattener:
    """Redraws one viewpoint's pictures as a plan. `visible` is the part of the coarse plan that they show."""

    def __init__(self, plan: Plan, view: Viewpoint) -> None:
        self.view = view
        detail = view.px_per_mm(*plan.to_mm([(plan.width / 2, plan.height / 2)])[0])
        self._shrink = max(1, int(detail / ENOUGH_PX_PER_MM))
        self._blur = 2 * round(COARSE * detail / self._shrink / 4) + 1
        grid = np.mgrid[-1 : plan.height // GRID + 1, -1 : plan.width // GRID + 1][::-1].transpose(1, 2, 0)
        knots = view.to_pixels(plan.to_mm((grid + 0.5) * GRID - 0.5)).reshape(grid.shape)
        knots = np.clip((knots + 0.5) / self._shrink - 0.5, *FAR_OUTSIDE_PX).astype(np.float32)
        self._fine = [cv2.resize(each, None, fx=GRID, fy=GRID)[GRID:-GRID, GRID:-GRID] for each in cv2.split(knots)]
        step = GRID // COARSE
        coarse = cv2.resize(knots, None, fx=step, fy=step)[step:-step, step:-step]
        self._coarse = cv2.split((coarse + 0.5) / 2 - 0.5)
        last = np.array([view.lens.width, view.lens.height]) / self._shrink - 1 - self._blur
        self.visible: Mask = cv2.inRange(coarse, np.full(2, float(self._blur)), last) > 0

    def prepared(self, picture: Picture) -> Picture:
        """The picture with no more detail than the plan can hold, which would only alias."""
        return picture if self._shrink == 1 else _shrunk(picture, self._shrink)

    def fine(self, prepared: Picture, window: Window = WHOLE) -> Picture:
        return _sample(prepared, *(each[window] for each in self._fine))

    def coarse(self, prepared: Picture) -> Picture:
        """The whole plan at `COARSE` millimetres a pixel."""
        return _sample(cv2.blur(_shrunk(prepared, 2), (self._blur, self._blur)), *self._coarse)


def _shrunk(picture: Picture, times: int) -> Picture:
    return np.asarray(cv2.resize(picture, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA), np.uint8)


def _sample(picture: MatLike, across: MatLike, down: MatLike) -> Picture:
    return np.asarray(cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.uint8)
