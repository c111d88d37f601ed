"""One silhouette and where it was seen from, read as the largest balls that fit in it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import Points
from vision.figures.blots import Blot, depth
from vision.figures.plan import Floats

Places = NDArray[np.complexfloating[Any, Any]]
"""Cells of the plan, as column + row * j."""

MARGIN_MM = 20
CROWD_MM = 5.0
FIT_MM = 1.6  # A ball that sticks out of a larger one by less than this is left out.
MOST_BALLS = 120


@dataclass(frozen=True, eq=False)
class Glimpse:
    """The camera was `camera_mm` above the cell `nadir`."""

    blot: Blot
    nadir: complex
    camera_mm: float

    @property
    def middle(self) -> complex:
        return complex(*self.blot.centre)

    @property
    def lean(self) -> complex:
        """How far a point of the figure seems to shift for each millimetre of its height."""
        return (self.middle - self.nadir) / self.camera_mm

    @property
    def girth_mm(self) -> float:
        """The radius of its thickest part, which changes little with the view."""
        return float(self.balls[1][0])

    @cached_property
    def balls(self) -> tuple[Places, Points]:
        """Centres, measured from `middle`, and radii. The largest comes first."""
        room = self._room
        beside = cv2.dilate(room, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        ridge = ((room > 0) & (beside < room + 0.6)) | (room == room.max())
        order = np.argsort(-room[ridge], kind="stable")
        points, radii = np.argwhere(ridge)[order, ::-1] - len(room) // 2, room[ridge][order].astype(np.float64)
        kept: list[int] = []
        left, fit_mm = np.ones(len(points), np.bool_), FIT_MM * max(1, len(points) / (6 * MOST_BALLS))
        while left.any():
            kept.append(index := int(left.argmax()))
            left &= np.hypot(*(points - points[index]).T) + radii > radii[index] + fit_mm
        return points[kept] @ np.linalg.inv(self._squeeze).T @ (1, 1j), np.maximum(radii[kept], 0.5)

    @cached_property
    def crowds(self) -> Floats:
        """The crowd at each ball, as a column."""
        return np.asarray(self.around(self.balls[0][None], np.zeros((1, 1), np.complex128))[1][0])

    def around(self, offsets: Places, nudges: Places) -> tuple[Floats, Floats]:
        """The room and the crowd at each of a row's offsets from `middle`, plus each of that row's nudges."""
        side = len(self._room)
        cells = []
        for x, y in self._squeeze:
            start, step = (np.asarray(x * z.real + y * z.imag, np.float32) for z in (offsets, nudges))
            cells.append(np.clip((start + side / 2)[:, :, None] + step[:, None], 0, side - 1).astype(np.int32))
        flat = cells[1] * side + cells[0]
        return self._room.take(flat), self._crowd.take(flat)

    @cached_property
    def _squeeze(self) -> Points:
        """A ball seen at a slant is stretched along the lean. This makes it round again."""
        lean, slant = (self.lean.real, self.lean.imag), 1 + abs(self.lean) ** 2
        return np.asarray(np.eye(2) - np.outer(lean, lean) / (slant + math.sqrt(slant)), np.float64)

    @cached_property
    def _upright(self) -> Floats:
        """The silhouette as seen along its ray, with its centroid in the middle."""
        centre = self.blot.centre - (self.blot.left, self.blot.top)
        half = int(np.hypot(*(np.argwhere(self.blot.mask) - centre[::-1]).T).max()) + MARGIN_MM
        placing = np.column_stack([self._squeeze, half - self._squeeze @ centre])
        return np.asarray(cv2.warpAffine(self.blot.mask.astype(np.float32), placing, (2 * half + 1,) * 2), np.float32)

    @cached_property
    def _room(self) -> Floats:
        """The radius of the ball that fits at each place; outside, minus the distance to the edge."""
        inside = self._upright > 0.49
        exact = cv2.distanceTransform(inside.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        return np.asarray(np.where(inside, exact - 0.4, 0.4 - depth(~inside)), np.float32)

    @cached_property
    def _crowd(self) -> Floats:
        """How much clay is near each place, which tells a limb's tip from its middle."""
        return np.asarray(cv2.GaussianBlur(self._upright, (0, 0), CROWD_MM), np.float32)
