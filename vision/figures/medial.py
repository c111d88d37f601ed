"""A silhouette read as the largest balls that fit in it: its medial axis. A ball looks the same from every side."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.camera import Points
from vision.figures.masks import Places, distance_inside, squared_distances
from vision.figures.plan import Floats
from vision.figures.shapes import INNER_STEP_MM, Shape

MARGIN_MM = 12
DENSITY_MM = 13  # the width over which clay is counted, to tell a limb's tip from its middle
FIT_MM = 2.2  # A ball that sticks out of a larger one by less than this is left out.
MOST_RIDGE_MM = 300  # A longer medial axis than this is sampled more thinly.
RIDGE_MM = 0.6  # On the medial axis no neighbouring pixel is this much deeper inside.
EDGE_MM = 0.4  # A distance transform measures to the middle of the first pixel outside.
REACH_MM = 2.5  # A ball speaks for the rays within about this of it.


@dataclass(frozen=True, eq=False)
class Balls:
    """`centres` are places on the plan, as seen. `weights` says how much each ray (a column) is part of each ball."""

    shape: Shape

    @cached_property
    def centres(self) -> Places:
        upright = np.column_stack([self._balls[0].real, self._balls[0].imag])
        return np.asarray(upright @ np.linalg.inv(self._squeeze).T @ (1, 1j) + self._middle, np.complex64)

    @property
    def radii_mm(self) -> Floats:
        return self._balls[1]

    @cached_property
    def weights(self) -> Floats:
        apart = np.sqrt(squared_distances(self._balls[0], self._straightened(self.shape.rays)))
        outside = 1 + np.square(np.maximum(apart - self.radii_mm[:, None], 0) / REACH_MM)
        return np.asarray(1 / (outside * outside * outside), np.float32)

    @cached_property
    def heights_mm(self) -> tuple[Floats, Floats]:
        """How high each centre is thought to be, and the mean error of that."""
        shares = self.weights / self.weights.sum(axis=1, keepdims=True)
        return shares @ self.shape.heights_mm.mean(axis=1), shares @ self.shape.errors_mm.mean(axis=1)

    @cached_property
    def densities(self) -> Floats:
        return np.asarray(self.look_up(self.centres)[1])

    def look_up(self, places: Places) -> Floats:
        """At each place: the radius of the ball that fits, the density of clay, its two heights and their error."""
        side, upright = len(self._upright), self._straightened(places)
        column, row = (np.clip(part + side / 2, 0, side - 1).astype(np.int32) for part in (upright.real, upright.imag))
        return np.asarray(self._maps.take(row * side + column, axis=1))

    def _straightened(self, places: Places) -> Places:
        """From the middle of the silhouette, as seen along its ray."""
        (a, b), (_, d) = self._squeeze.tolist()
        offsets = places.astype(np.complex64, copy=False) - self._middle
        return np.asarray(offsets * ((a + d) / 2) + offsets.conj() * complex((a - d) / 2, b))

    @property
    def _middle(self) -> complex:
        return self.shape.silhouette.centre

    @cached_property
    def _squeeze(self) -> Points:
        """A ball seen at a slant is stretched along the lean. This makes it round again."""
        lean, slant = (self.shape.lean.real, self.shape.lean.imag), 1 + abs(self.shape.lean) ** 2
        return np.asarray(np.eye(2) - np.outer(lean, lean) / (slant + math.sqrt(slant)), np.float64)

    @cached_property
    def _upright(self) -> Floats:
        """The silhouette as seen along its ray, with its centroid in the middle."""
        blob = self.shape.silhouette
        centre = self._middle - complex(blob.left, blob.top)
        half = int(np.abs(self.shape.rays - self._middle).max()) + MARGIN_MM
        placing = np.column_stack([self._squeeze, half - self._squeeze @ (centre.real, centre.imag)])
        return np.asarray(cv2.warpAffine(blob.mask.astype(np.float32), placing, (2 * half + 1,) * 2), np.float32)

    @cached_property
    def _room(self) -> Floats:
        """The radius of the ball that fits at each place; outside, minus the distance to the edge."""
        inside = self._upright >= min(0.5, self._upright.max())
        return np.where(inside, distance_inside(inside) - EDGE_MM, EDGE_MM - distance_inside(~inside))

    @cached_property
    def _maps(self) -> Floats:
        shape, side = self.shape, len(self._upright)
        upright = self._straightened(shape.rays)
        column, row = (np.rint(part).astype(np.intp) + side // 2 for part in (upright.real, upright.imag))
        front, back = shape.heights_mm.T
        spans = np.zeros((side, side, 4), np.float32)
        spans[row, column] = np.column_stack([front, back, shape.errors_mm.mean(axis=1), np.ones(len(row))])
        *sums, counts = cv2.split(cv2.boxFilter(spans, -1, (INNER_STEP_MM + 1,) * 2, normalize=False))
        front, back, error = (each / np.maximum(counts, 1) for each in sums)
        density = cv2.blur(cv2.blur(self._upright, (DENSITY_MM,) * 2), (DENSITY_MM,) * 2)
        return np.stack([self._room, density, front, back, np.where(counts > 0.5, error, np.inf)]).reshape(
            -1, side * side
        )

    @cached_property
    def _balls(self) -> tuple[Places, Floats]:
        room = self._room
        beside = cv2.dilate(room, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        ridge = ((room > 0) & (beside < room + RIDGE_MM)) | (room == room.max())
        order = np.argsort(-room[ridge], kind="stable")
        points, radii = (np.argwhere(ridge)[order] - len(room) // 2) @ (1j, 1), room[ridge][order]
        fit_mm, balls = FIT_MM * max(1, len(points) / MOST_RIDGE_MM), []
        while len(points):
            balls.append((points[0], radii[0]))
            left = np.abs(points - points[0]) + radii > radii[0] + fit_mm
            points, radii = points[left], radii[left]
        centres, sizes = zip(*balls, strict=True)
        return np.array(centres, np.complex64), np.array(sizes, np.float32).clip(1 - EDGE_MM)
