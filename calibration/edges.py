"""Tracing the four edges of a sheet to a fraction of a pixel, on a table that may be patterned or nearly as white.

Each side is read at many stations. At a station the picture turns from paper into the known bare table, and the edge
is where that blend fits best. A side is a parabola through its stations, because a lens bends straight lines.
"""

import itertools
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.boards import Image
from calibration.camera import Points, as_points

STATIONS = np.linspace(-0.88, 0.88, 40)  # along a side, which runs from -1 to 1; corners curl and are left out
POINTS_PER_SIDE = 6
SEARCH_SHARE = 0.07  # of the sheet's shortest side: how far from a proposed side its edge is looked for
NEAR_PX = 6.0  # the same, once the side is roughly known
BLUR_PX = 1.0
GAMMA = 2.2
LEAST_CONTRAST = 2.5  # levels of 255, between paper and table
FEWEST_STATIONS = 10
AGREEING_SHARE = 0.7  # of the stations that have contrast; fingers may cover the rest
ROUGH_PX, FINE_PX = 2.0, 1.0  # how far a station may lie from its side


@dataclass(frozen=True, eq=False)
class Outline:
    """`support` is the share of all stations that lie on the outline."""

    corners: Points
    edges: Points
    support: float


@dataclass(frozen=True, eq=False)
class _Side:
    """The chord between two corners, and a parabola of pixels outwards from it."""

    start: Points
    end: Points
    bulge: Points

    @property
    def outward(self) -> Points:
        along = self.end - self.start
        return np.asarray(along[::-1] * (1, -1) / np.linalg.norm(along), np.float64)

    def at(self, shares: Points) -> Points:
        chord = self.start + (shares[:, None] + 1) / 2 * (self.end - self.start)
        return np.asarray(chord + np.polyval(self.bulge, shares)[:, None] * self.outward, np.float64)


def trace(picture: Image, bare: Image, gain: Points, quad: Points) -> Outline | None:
    """The sheet whose corners are roughly `quad`, clockwise as shown. `gain` corrects the exposure of `bare`."""
    search_px = max(2 * NEAR_PX, SEARCH_SHARE * float(np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1).min()))
    sides, edges, support = [], [], 0
    for start, end in zip(quad, np.roll(quad, -1, axis=0), strict=True):
        side = _Side(start, end, np.zeros(3))
        for reach_px, slack_px in ((search_px, ROUGH_PX), (NEAR_PX, FINE_PX)):
            offsets, contrast = _read(picture, bare, gain, side, reach_px)
            found = _parabola(offsets, contrast, slack_px)
            if found is None:
                return None
            side, stations = _Side(start, end, side.bulge + found[0]), found[1]
        sides.append(side)
        edges.append(side.at(np.quantile(stations, (np.arange(POINTS_PER_SIDE) + 0.5) / POINTS_PER_SIDE)))
        support += len(stations)
    corners = as_points([_crossing(sides[index - 1], sides[index]) for index in range(4)])
    return Outline(corners, np.array(edges), support / (4 * len(STATIONS)))


def _read(picture: Image, bare: Image, gain: Points, side: _Side, reach_px: float) -> tuple[Points, Points]:
    """At each station, how far outside `side` the edge lies, and the contrast across it."""
    steps = np.linspace(-reach_px, reach_px, 41)
    spread = np.linspace(-0.4, 0.4, 4) * (STATIONS[1] - STATIONS[0])  # A station averages a short stretch of edge.
    places = side.at((STATIONS[:, None] + spread).ravel())[:, None] + steps[:, None] * side.outward
    across, down = places.astype(np.float32).transpose(2, 0, 1)
    now, table = (
        np.asarray(cv2.remap(each, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE), np.float64)
        .reshape(len(STATIONS), len(spread), len(steps), 3)
        .mean(axis=1)
        for each in (picture, bare)
    )
    table = np.minimum(table * gain, 255)
    paper = now[:, :8].mean(axis=1, keepdims=True)
    # Somebody's shadow may lie on this part of the table.
    table *= np.clip((now[:, -8:].mean(axis=1) + 1) / (table[:, -8:].mean(axis=1) + 1), 0.5, 1.5)[:, None]
    # Blur mixes light, not the picture's gamma-coded values.
    seen, covered = now**GAMMA - table**GAMMA, paper**GAMMA - table**GAMMA
    trials = np.linspace(-0.65, 0.65, 131) * reach_px
    cover = 1 / (1 + np.exp(1.7 * (steps - trials[:, None]) / max(BLUR_PX, steps[1] - steps[0])))
    costs = (covered**2).sum(axis=2) @ (cover**2).T - 2 * (seen * covered).sum(axis=2) @ cover.T
    offsets = trials[costs.argmin(axis=1)]
    # Where the table is as white as the paper on either side of it, the edge could be anywhere.
    beside = np.abs(steps - offsets[:, None]).argsort(axis=1)[:, :6]
    contrast = np.take_along_axis(np.abs(paper - table).max(axis=2), beside, axis=1).min(axis=1)
    return np.where(np.abs(offsets) < trials[-1], offsets, np.nan), contrast


def _parabola(offsets: Points, contrast: Points, slack_px: float) -> tuple[Points, Points] | None:
    """The parabola that most stations agree on, and those stations."""
    clear = contrast >= max(LEAST_CONTRAST, 0.2 * float(np.quantile(contrast, 0.9)))
    usable = clear & np.isfinite(offsets)
    shares, offsets = STATIONS[usable], offsets[usable]
    if len(shares) < FEWEST_STATIONS:
        return None
    powers = np.vander(shares, 3)
    triples = np.array(list(itertools.product(*(third[::2] for third in np.array_split(np.arange(len(shares)), 3)))))
    misses = np.abs(np.linalg.solve(powers[triples], offsets[triples][..., None])[..., 0] @ powers.T - offsets)
    agreeing = misses[np.minimum(misses, slack_px).sum(axis=1).argmin()] < slack_px
    shares, offsets = shares[agreeing], offsets[agreeing]
    if len(shares) < max(FEWEST_STATIONS, AGREEING_SHARE * clear.sum()) or np.ptp(shares) < 1:
        return None
    return np.asarray(np.polyfit(shares, offsets, 2), np.float64), shares


def _crossing(before: _Side, after: _Side) -> Points:
    """Where the end of one side meets the start of the next."""
    (a, b), (c, d) = before.at(np.array([0.9, 1.0])), after.at(np.array([-0.9, -1.0]))
    return np.asarray(a + np.linalg.lstsq(np.column_stack([b - a, c - d]), c - a)[0][0] * (b - a), np.float64)
