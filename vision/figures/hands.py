"""Proposing a handspan and a thumb's width from a picture of a hand lying spread on the mat."""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np

from calibration.camera import Points, Viewpoint
from calibration.errors import CalibrationError
from calibration.record import Calibration
from calibration.units import Hand
from vision.figures.background import Background
from vision.figures.masks import Blob, closed, components, connected_to, cropped, distance_inside, opened
from vision.figures.network import Label
from vision.figures.plan import Floats, Mask
from vision.figures.survey import Point, TrackingError
from vision.pictures import Picture

FINGERTIP_HEIGHT_MM = 9.0
PALM_MM = 19  # Whatever has a smaller radius than this is a finger.
SHORTEST_FINGER_MM, LONGEST_FINGER_MM = 18, 110
FINGER_MM2 = 150  # the least that one covers
EDGE_MM = 0.7  # A distance transform measures to the middle of the first pixel outside.
NAIL_MM = 30  # The thumb is measured where it is widest within this of its tip.


@dataclass(frozen=True)
class HandMarks:
    """Four pixels: the thumb's tip, the little finger's, and the two sides of the thumb."""

    points: tuple[Point, ...]

    def moved(self, index: int, point: Point) -> "HandMarks":
        return replace(self, points=(*self.points[:index], point, *self.points[index + 1 :]))

    def hand(self, view: Viewpoint) -> Hand:
        thumb, little, one_side, other_side = view.to_mat(self.points, FINGERTIP_HEIGHT_MM)
        return Hand(round(math.dist(thumb, little)), round(2 * math.dist(one_side, other_side)) / 2)


class HandFinder:
    def __init__(self, calibration: Calibration, empty: Picture) -> None:
        self._background = Background(calibration, empty)

    def find(self, picture: Picture) -> tuple[HandMarks, Viewpoint] | None:
        """The marks, if a hand with at least four fingers apart is in the picture, and the viewpoint that it has."""
        try:
            scene = self._background.compare(picture)
        except (TrackingError, CalibrationError):
            return None
        for arm in sorted(scene.arms, key=lambda arm: -arm.area):
            # The network may take a finger for clay.
            window = arm.around(LONGEST_FINGER_MM)
            hand = connected_to(cropped(scene.labels, window) != Label.TABLE, arm.on(window))
            if (cells := _marks(opened(closed(hand, 1), 3))) is not None:
                places_mm = self._background.plan.to_mm(cells + np.array([window[1].start, window[0].start]))
                return HandMarks(tuple(map(tuple, scene.view.to_pixels(places_mm).tolist()))), scene.view
        return None


def _marks(hand: Mask) -> Points | None:
    room = distance_inside(hand)
    palm = distance_inside(room <= PALM_MM) <= PALM_MM + 1
    outward = distance_inside(~palm)
    fingers = [part for part in components(hand & ~palm, FINGER_MM2) if _reach(part, outward) > SHORTEST_FINGER_MM]
    if not palm.any() or not 4 <= len(fingers) <= 6:
        return None
    spans = [(*_farthest(a.outline, b.outline), a, b) for a, b in itertools.combinations(fingers, 2)]
    one_tip, other_tip, one, other = max(spans, key=lambda span: math.dist(span[0], span[1]))
    ends = [(_widest(finger, tip, room), tip) for finger, tip in ((one, one_tip), (other, other_tip))]
    (nail, thumb), (_, little) = sorted(ends, key=lambda end: -math.dist(*end[0]))
    return np.array([thumb, little, *nail])


def _reach(finger: Blob, outward: Floats) -> float:
    return float(outward[finger.window][finger.mask].max())


def _farthest(a: Points, b: Points) -> tuple[Points, Points]:
    i, j = np.unravel_index(np.linalg.norm(a[:, None] - b, axis=2).argmax(), (len(a), len(b)))
    return a[i], b[j]


def _widest(finger: Blob, tip: Points, room: Floats) -> tuple[Points, Points]:
    """The two sides of a finger near its tip."""
    cells = np.argwhere(finger.mask)[:, ::-1] + np.array([finger.left, finger.top])
    near = cells[np.linalg.norm(cells - tip, axis=1) < NAIL_MM]
    radii = room[near[:, 1], near[:, 0]]
    across = np.linalg.svd(cells - cells.mean(axis=0), full_matrices=False)[2][1] * (radii.max() - EDGE_MM)
    return near[radii.argmax()] - across, near[radii.argmax()] + across
