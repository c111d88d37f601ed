"""Pixels to millimetres on the mat and back. Importing this loads no OpenCV.

The mat is the plane z = 0 and heights are measured up from it, towards the camera.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]
Triple = tuple[float, float, float]


def as_points(points: ArrayLike) -> Points:
    """Any nesting of x, y pairs, as N rows of two."""
    return np.asarray(points, np.float64).reshape(-1, 2)


def raised(points_mm: ArrayLike, height_mm: ArrayLike = 0.0) -> Points:
    """Places on the mat, as N rows of x, y and height."""
    flat = as_points(points_mm)
    return np.column_stack([flat, np.broadcast_to(np.asarray(height_mm, np.float64), len(flat))])


@dataclass(frozen=True)
class Lens:
    """OpenCV's pinhole model for one frame size. `distortion` is k1, k2, p1, p2, k3."""

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float
    distortion: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0, 0.0)

    @property
    def matrix(self) -> Points:
        return np.array([[self.fx, 0, self.cx], [0, self.fy, self.cy], [0, 0, 1]])

    @property
    def diagonal_degrees(self) -> float:
        """The field of view from corner to corner, distortion aside."""
        return math.degrees(2 * math.atan(math.hypot(self.width / self.fx, self.height / self.fy) / 2))

    def resized(self, width: int, height: int) -> "Lens":
        """The same lens with its whole picture scaled to another size."""
        across, down = width / self.width, height / self.height
        centre = (self.cx + 0.5) * across - 0.5, (self.cy + 0.5) * down - 0.5
        return Lens(width, height, self.fx * across, self.fy * down, *centre, self.distortion)

    def to_pixels(self, rays: ArrayLike) -> Points:
        """Where rays land. A ray is x/z and y/z in the camera's own axes."""
        rays = as_points(rays)
        x, y = rays[:, 0], rays[:, 1]
        _, _, p1, p2, _ = self.distortion
        radius = np.hypot(x, y)
        gain = self._gain(np.minimum(radius, self._widest_ray))
        bent_x = x * gain + 2 * p1 * x * y + p2 * (radius**2 + 2 * x * x)
        bent_y = y * gain + 2 * p2 * x * y + p1 * (radius**2 + 2 * y * y)
        return np.column_stack([bent_x * self.fx + self.cx, bent_y * self.fy + self.cy])

    def to_rays(self, pixels: ArrayLike) -> Points:
        """The inverse of `to_pixels`."""
        pixels = as_points(pixels)
        straight = np.linspace(0, 4, 2000)
        gains = self._gain(np.minimum(straight, self._widest_ray))
        bent = (pixels - (self.cx, self.cy)) / (self.fx, self.fy)
        rays = bent / np.reshape(np.interp(np.hypot(*bent.T), straight * gains, gains), (-1, 1))
        for _ in range(3):  # The table undoes the radial part; these rounds undo the small tangential part.
            bent = bent + (pixels - self.to_pixels(rays)) / (self.fx, self.fy)
            rays = bent / np.reshape(np.interp(np.hypot(*bent.T), straight * gains, gains), (-1, 1))
        return np.asarray(rays, np.float64)

    def _gain(self, radius: Points) -> Points:
        k1, k2, _, _, k3 = self.distortion
        square = radius * radius
        return np.asarray(1 + square * (k1 + square * (k2 + square * k3)), np.float64)

    @cached_property
    def _widest_ray(self) -> float:
        """Past this the polynomial would fold far points back into the picture, so its gain is held there."""
        radius = np.linspace(0, 4, 2000)
        folds = np.flatnonzero(np.diff(radius * self._gain(radius)) < 0.2 * radius[1])
        return float(radius[folds[0]] if len(folds) else radius[-1])


@dataclass(frozen=True)
class Viewpoint:
    """A lens and where it hangs: the rotation vector and translation that take mat points into its axes."""

    lens: Lens
    rotation: Triple
    translation: Triple

    @classmethod
    def of(cls, lens: Lens, rotation: ArrayLike, translation: ArrayLike) -> "Viewpoint":
        """From vectors in any of the shapes that OpenCV returns."""
        a, b, c, x, y, z = map(float, np.append(rotation, translation))
        return cls(lens, (a, b, c), (x, y, z))

    @cached_property
    def axes(self) -> Points:
        """The rotation as a matrix."""
        angle = math.hypot(*self.rotation)
        x, y, z = np.array(self.rotation) / (angle or 1.0)
        cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
        return np.asarray(np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross, np.float64)

    @cached_property
    def position_mm(self) -> Points:
        """The spot on the mat straight under the camera, and the camera's height."""
        return np.asarray(-self.axes.T @ np.array(self.translation), np.float64)

    @property
    def height_mm(self) -> float:
        return float(self.position_mm[2])

    @property
    def tilt_degrees(self) -> float:
        """How far the camera is from looking straight down."""
        return math.degrees(math.acos(min(1.0, abs(float(self.axes[2, 2])))))

    def resized(self, width: int, height: int) -> "Viewpoint":
        return replace(self, lens=self.lens.resized(width, height))

    def turned(self) -> "Viewpoint":
        """The same camera with its picture turned a quarter to the left, as by `numpy.rot90`."""
        lens, quarter = self.lens, np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1.0]])
        k1, k2, p1, p2, k3 = lens.distortion
        turned = Lens(
            lens.height, lens.width, lens.fy, lens.fx, lens.cy, lens.width - 1 - lens.cx, (k1, k2, -p2, p1, k3)
        )
        # The two rotations are composed as quaternions; the quarter turn's is 1, 0, 0, -1 over the root of two.
        angle = math.hypot(*self.rotation)
        w, (x, y, z) = math.cos(angle / 2), np.array(self.rotation) / (angle or 1.0) * math.sin(angle / 2)
        axis = np.array([x + y, y - x, z - w])
        sine = float(np.linalg.norm(axis))
        return Viewpoint.of(turned, axis / (sine or 1.0) * 2 * math.atan2(sine, w + z), quarter @ self.translation)

    def to_pixels(self, points_mm: ArrayLike, height_mm: ArrayLike = 0.0) -> Points:
        """Where points at one height, or a height each, appear."""
        seen = raised(points_mm, height_mm) @ self.axes.T + self.translation
        return self.lens.to_pixels(seen[:, :2] / np.maximum(seen[:, 2:], 1e-6))

    def to_mat(self, pixels: ArrayLike, height_mm: ArrayLike = 0.0) -> Points:
        """The places straight under what these pixels show, if it is at that height."""
        directions = raised(self.lens.to_rays(pixels), 1.0) @ self.axes
        drop = self.height_mm - np.asarray(height_mm, np.float64)
        reach = drop / np.maximum(-directions[:, 2], 1e-6)
        return np.asarray(self.position_mm[:2] + directions[:, :2] * reach[:, None], np.float64)

    def px_per_mm(self, x_mm: float, y_mm: float) -> float:
        """How large things lying here look, averaged over directions."""
        here, across, along = self.to_pixels([(x_mm, y_mm), (x_mm + 1, y_mm), (x_mm, y_mm + 1)])
        return math.sqrt(abs(float(np.linalg.det([across - here, along - here]))))
