"""The shapes of dice, and where rays of sight meet them.

A die is one unit from face to face and centred on the origin. On the mat x runs right, y down and z up.
Arrays of points hold x, y and z as three rows.
"""

import itertools
from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]  # Single precision wherever there is one value a pixel.

D10_SLOPE = np.radians(50)  # Between a face's normal and the axis through the two sharp ends.


@dataclass(frozen=True)
class Solid:
    """`frames[i]` holds the rightward, downward and outward directions of the face that shows `values[i]`."""

    frames: Floats
    values: tuple[int, ...]
    corners: Floats


@dataclass(frozen=True)
class Hits:
    """Which rays met the die, and for those, the place, the surface's normal and the nearest face."""

    rays: NDArray[np.intp]
    points: Floats
    normals: Floats
    faces: NDArray[np.intp]


def _frame(outward: Floats, down: Floats) -> Floats:
    down = down - outward * (down @ outward)
    down /= np.linalg.norm(down)
    return np.array([np.cross(down, outward), down, outward], np.float32)


@cache
def solid(sides: int) -> Solid:
    """A cube, or the pentagonal trapezohedron of a d10."""
    axes = np.eye(3, dtype=np.float32)
    if sides == 6:
        frames = [_frame(sign * axes[axis], axes[(axis + 1) % 3]) for sign in (1, -1) for axis in range(3)]
        corners = np.array(list(itertools.product((-0.5, 0.5), repeat=3)), np.float32)
        return Solid(np.array(frames), (1, 2, 3, 6, 5, 4), corners.T)
    if sides != 10:
        raise ValueError(f"Only dice of 6 or 10 sides can be drawn, not {sides}.")
    turns = np.radians(72 * np.arange(5))
    ring = np.stack([np.cos(turns), np.sin(turns), np.zeros(5)], axis=1).astype(np.float32)
    upper = ring * np.sin(D10_SLOPE) + axes[2] * np.cos(D10_SLOPE)
    frames = [_frame(sign * normal, -sign * axes[2]) for sign in (1, -1) for normal in upper]
    tip, zigzag = 0.5 / np.cos(D10_SLOPE), np.tan(np.radians(18)) ** 2
    half = np.vstack([ring * 0.5 * (1 + zigzag) / np.sin(D10_SLOPE) - axes[2] * tip * zigzag, axes[2] * tip])
    return Solid(np.array(frames), (1, 7, 3, 5, 9, 8, 2, 6, 4, 10), np.vstack([half, -half]).T.astype(np.float32))


def rotation(axis: tuple[float, float, float], degrees: float) -> Floats:
    return np.asarray(cv2.Rodrigues(np.radians(degrees) * np.array(axis, float))[0], np.float32)


def outline_points(shape: Solid, edge_radius: float, reach: float) -> Floats:
    """Points on the rounded die whose hull is close to its own: the corners, and a way along each edge."""
    corners = shape.corners
    near = np.linalg.norm(corners[:, :, None] - corners[:, None], axis=0) < 1.13
    start, end = np.nonzero(near)
    points = (0.8 * corners[:, start] + 0.2 * corners[:, end]) * (1 - 0.6 * edge_radius)
    return np.asarray(points * np.minimum(1, reach / np.linalg.norm(points, axis=0)), np.float32)


def cast(normals: Floats, edge_radius: float, reach: float, origins: Floats, direction: Floats) -> Hits:
    """Follow parallel rays to a solid with these face normals and rounded edges, trimmed by a ball of radius `reach`.

    The distance to such a solid is convex along a ray, so Newton's method closes in from outside in a few steps.
    """
    along = direction @ origins
    chord = reach**2 - np.einsum("in,in->n", origins, origins) + along**2
    rays = np.flatnonzero(chord > 0)
    origins, along, half_chord = origins.take(rays, axis=1), along[rays], np.sqrt(chord[rays])
    on_ball = -along - half_chord
    heights, rates = normals @ origins - np.float32(0.5 - edge_radius), normals @ direction
    front = rates < -1e-3
    depth = np.maximum(on_ball, ((edge_radius - heights[front]) / rates[front, None]).max(axis=0))
    for step in range(5):
        beyond = np.maximum(heights + rates[:, None] * depth, 0)
        length = np.sqrt(np.einsum("fn,fn->n", beyond, beyond)) + np.float32(1e-6)
        if step < 4:
            depth += np.maximum(length - edge_radius, 0) / np.maximum(-(rates @ beyond) / length, np.float32(0.05))
    met = np.flatnonzero((length < edge_radius + 0.004) & (depth < half_chord - along))
    points = origins.take(met, axis=1) + direction[:, None] * depth[met]
    flat = normals.T @ (beyond.take(met, axis=1) / length[met])
    trimmed = np.clip((np.sqrt(np.einsum("in,in->n", points, points)) - reach) * 50 + 1, 0, 1)
    surface = flat + (points / reach - flat) * trimmed
    surface /= np.sqrt(np.einsum("in,in->n", surface, surface)) + np.float32(1e-6)
    return Hits(rays[met], points, surface, (normals @ points).argmax(axis=0))
