"""Casting parallel rays at balls and convex blocks, thousands at a time.

A ray is named by the place where it meets the table. At height `t` it is at that place minus `lean * t`, so the same
code serves a camera and a lamp.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Grid:
    """A square of rays. `corner_mm` is both x and y of its corner."""

    corner_mm: float
    side_px: int
    px_per_mm: float

    def to_px(self, mm: Floats) -> Floats:
        return np.asarray((mm - self.corner_mm) * self.px_per_mm - 0.5, np.float32)

    def to_mm(self, px: Indices) -> Floats:
        return np.asarray((px.astype(np.float32) + 0.5) / self.px_per_mm + self.corner_mm, np.float32)


@dataclass(frozen=True, eq=False)
class Block:
    """The points `p` with `normals @ p <= offsets`. They lie within the hull of `corners`."""

    normals: Floats
    offsets: Floats
    corners: Floats


@dataclass(frozen=True, eq=False)
class Hits:
    """A row for each time that a ray passes through a shape, with the heights at which it enters and leaves."""

    ray: Indices
    shape: Indices
    top_mm: Floats
    bottom_mm: Floats
    normal: Floats

    def highest(self, grid: Grid) -> Floats:
        """The height of the first surface that each ray meets."""
        heights = np.zeros(grid.side_px**2, np.float32)
        np.maximum.at(heights, self.ray, self.top_mm)
        return heights.reshape(grid.side_px, grid.side_px)


def cast_rays(balls: Floats, blocks: Sequence[Block], lean: Floats, grid: Grid, *, normals: bool = False) -> Hits:
    """`balls` has rows of x, y, z, radius and height over width. Blocks are numbered after the balls."""
    hits = [_through_balls(balls, lean, grid, normals)]
    hits += [_through_block(block, len(balls) + at, lean, grid) for at, block in enumerate(blocks)]
    return Hits(
        np.concatenate([each.ray for each in hits]),
        np.concatenate([each.shape for each in hits]),
        np.concatenate([each.top_mm for each in hits]),
        np.concatenate([each.bottom_mm for each in hits]),
        np.concatenate([each.normal for each in hits], axis=1) if normals else np.zeros((3, 0), np.float32),
    )


def _rays_within(low_mm: Floats, high_mm: Floats, grid: Grid) -> tuple[Indices, Indices, Indices]:
    """For each ray in each box: the box's index, and the ray's column and row."""
    low = np.clip(np.ceil(grid.to_px(low_mm)), 0, grid.side_px).astype(np.intp)
    wide, tall = (np.clip(np.ceil(grid.to_px(high_mm)), 0, grid.side_px).astype(np.intp) - low).T
    line_box = np.repeat(np.arange(len(low)), tall)
    line_row = np.arange(len(line_box)) - np.repeat(tall.cumsum() - tall - low[:, 1], tall)
    widths = wide[line_box]
    columns = np.arange(widths.sum()) - np.repeat(widths.cumsum() - widths - low[line_box, 0], widths)
    return np.repeat(line_box, widths), columns, np.repeat(line_row, widths)


def _through_balls(balls: Floats, lean: Floats, grid: Grid, normals: bool) -> Hits:
    _, _, z, radius, flatness = np.ascontiguousarray(balls.T)
    seen = balls[:, :2] + z[:, None] * lean
    reach = radius[:, None] * np.sqrt(1 + (flatness[:, None] * lean) ** 2)
    ball, columns, rows = _rays_within(seen - reach, seen + reach, grid)
    dx, dy = grid.to_mm(columns) - seen[:, 0].take(ball), grid.to_mm(rows) - seen[:, 1].take(ball)
    slope, along = (lean @ lean + flatness**-2).take(ball), dx * lean[0] + dy * lean[1]
    chord = along * along - slope * (dx * dx + dy * dy - (radius * radius).take(ball))
    hit = np.flatnonzero(chord > 0)
    ball, slope, along, chord = ball[hit], slope[hit], along[hit], np.sqrt(chord[hit])
    rise, middle = (along + chord) / slope, z.take(ball)
    normal = np.zeros((3, 0), np.float32)
    if normals:
        normal = np.stack([dx[hit] - lean[0] * rise, dy[hit] - lean[1] * rise, rise * (flatness**-2).take(ball)])
        normal /= radius.take(ball)
    return Hits((rows * grid.side_px + columns)[hit], ball, middle + rise, middle + (along - chord) / slope, normal)


def _through_block(block: Block, number: int, lean: Floats, grid: Grid) -> Hits:
    seen = block.corners[:, :2] + block.corners[:, 2:] * lean
    _, columns, rows = _rays_within(seen.min(axis=0)[None], seen.max(axis=0)[None], grid)
    rate = block.normals[:, 2] - block.normals[:, :2] @ lean
    rate[np.abs(rate) < 1e-5] = 1e-5
    room = block.offsets[:, None] - block.normals[:, :2] @ np.stack([grid.to_mm(columns), grid.to_mm(rows)])
    crossings, facing = room / rate[:, None], rate > 0
    top, bottom = crossings[facing].min(axis=0), crossings[~facing].max(axis=0)
    hit = np.flatnonzero(top > np.maximum(bottom, 0))
    normal = block.normals[facing][crossings[facing][:, hit].argmin(axis=0)].T
    return Hits((rows * grid.side_px + columns)[hit], np.full(len(hit), number), top[hit], bottom[hit], normal)
