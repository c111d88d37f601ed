"""The shapes of dice, and where rays of sight meet them.

A d6 or d10 is one unit from face to face, and the other shapes are as large as those of the same set. All are centred
on the origin. On the mat x runs right, y down and z up.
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

D10_SLOPE = 50  # The usual degrees between a face's normal and the axis through the two sharp ends.
GOLDEN = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Solid:
    """`frames[i]` holds the rightward, downward and outward directions of face `i`, which lies `inradius` out."""

    frames: Floats
    corners: Floats
    inradius: float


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
def solid(sides: int, d10_slope: int = D10_SLOPE) -> Solid:
    """The shape of a role-player's die. A numeral's top points at a corner of its face, or on a cube at an edge."""
    axes = np.eye(3)
    if sides == 6:
        frames = [_frame(sign * axes[axis], axes[(axis + 1) % 3]) for sign in (1, -1) for axis in range(3)]
        return Solid(np.array(frames), _corners(np.array(frames)[:, 2], 0.5), 0.5)
    if sides == 10:
        turns, slope = np.radians(72 * np.arange(5)), np.radians(d10_slope)
        upper = np.stack([np.cos(turns), np.sin(turns), np.zeros(5)], axis=1) * np.sin(slope) + axes[2] * np.cos(slope)
        frames = [_frame(sign * normal, -sign * axes[2]) for sign in (1, -1) for normal in upper]
        return Solid(np.array(frames), _corners(np.array(frames)[:, 2], 0.5), 0.5)
    cube = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
    signs = np.array(list(itertools.product((0.0,), (-1, 1), (-1, 1))))
    twelve = np.vstack([np.roll(signs * (0, 1, GOLDEN), turn, axis=1) for turn in range(3)])
    twenty = np.vstack([cube, *(np.roll(signs * (0, GOLDEN, 1 / GOLDEN), turn, axis=1) for turn in range(3))])
    shapes = {4: (cube[cube.prod(axis=1) > 0], 0.27), 8: (cube, 0.45), 12: (twelve, 0.54), 20: (twenty, 0.58)}
    if sides not in shapes:
        raise ValueError(f"Only dice of 4, 6, 8, 10, 12 or 20 sides can be drawn, not {sides}.")
    normals, inradius = shapes[sides]
    normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    corners = _corners(normals, inradius)
    return Solid(
        np.array([_frame(each, -corners[:, (each @ corners).argmax()]) for each in normals]), corners, inradius
    )


def _corners(normals: Floats, inradius: float) -> Floats:
    """Where three faces meet inside all the others."""
    triples = normals[list(itertools.combinations(range(len(normals)), 3))].astype(float)
    points = np.linalg.solve(triples[np.abs(np.linalg.det(triples)) > 1e-3], np.full(3, inradius))
    points = points[(points @ normals.T).max(axis=1) < inradius + 1e-4]
    first = (np.linalg.norm(points[:, None] - points, axis=2) < 1e-3).argmax(axis=1)
    return np.asarray(points[np.unique(first)].T, np.float32)


def rotation(axis: tuple[float, float, float], degrees: float) -> Floats:
    return np.asarray(cv2.Rodrigues(np.radians(degrees) * np.array(axis, float))[0], np.float32)


def outline_points(shape: Solid, edge_radius: float, reach: float) -> Floats:
    """Points on the rounded die whose hull is close to its own: the corners, and a way along each edge."""
    corners = shape.corners
    near = np.linalg.norm(corners[:, :, None] - corners[:, None], axis=0) < 1.13
    start, end = np.nonzero(near)
    points = (0.8 * corners[:, start] + 0.2 * corners[:, end]) * (1 - 0.6 * edge_radius)
    return np.asarray(points * np.minimum(1, reach / np.linalg.norm(points, axis=0)), np.float32)


def cast(shape: Solid, edge_radius: float, reach: float, origins: Floats, direction: Floats) -> Hits:
    """Follow parallel rays to a solid with rounded edges, trimmed by a ball of radius `reach`.

    The distance to such a solid is convex along a ray, so Newton's method closes in from outside in a few steps.
    """
    normals, along = shape.frames[:, 2], direction @ origins
    chord = reach**2 - np.einsum("in,in->n", origins, origins) + along**2
    rays = np.flatnonzero(chord > 0)
    origins, along, half_chord = origins.take(rays, axis=1), along[rays], np.sqrt(chord[rays])
    on_ball = -along - half_chord
    heights, rates = normals @ origins - np.float32(shape.inradius - edge_radius), normals @ direction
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
