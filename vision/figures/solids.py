"""From a silhouette to the plan view of the solid behind it, with honest doubt about its height.

A silhouette is read as the largest balls that fit in it. Each ball lies somewhere along its ray, so its height fixes
its place: the higher it is, the nearer to the spot under the camera.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.camera import Points, Viewpoint
from vision.figures.blots import Blot
from vision.figures.plan import Plan

EDGE_MM = 0.8  # how far blur moves an outline outwards
OUTLINE_MM = 1.0  # one standard deviation of where an outline is found


@dataclass(frozen=True, eq=False)
class Solid:
    """Balls as seen on the mat's plane, with their radii, their likeliest heights, and the deviation of those."""

    seen_mm: Points
    radii_mm: Points
    heights_mm: Points
    doubts_mm: Points
    camera_mm: Points
    centre_mm: tuple[float, float]
    centre_doubt_mm: float

    @property
    def girth_mm(self) -> float:
        return float(self.radii_mm.max())

    def places_mm(self, heights_mm: Points) -> Points:
        share = heights_mm[..., None] / self.camera_mm[2]
        return np.asarray(self.seen_mm + (self.camera_mm[:2] - self.seen_mm) * share, np.float64)


def solid_of(blot: Blot, plan: Plan, view: Viewpoint, height_mm: float) -> Solid:
    camera = view.position_mm
    middle = plan.to_mm(blot.centre)[0]
    lean = (middle - camera[:2]) / camera[2]  # how far a point seems to shift for each millimetre of height
    cells, radii = _balls(blot, lean * (1, -1))
    seen = plan.to_mm(cells)
    tangent = float(np.linalg.norm(lean))
    outward = lean / max(tangent, 1e-9)
    mean, spread = 0.4 * height_mm, 0.27 * height_mm
    width = max(8.0, float(((seen - middle) @ (-outward[1], outward[0])).std()))
    width = math.sqrt((width**2 + 22**2) / 2)
    variance = width**2 + (tangent * spread) ** 2
    heights = mean + (seen - middle) @ outward * tangent * spread**2 / variance
    heights = np.clip(heights, radii, np.maximum(radii, height_mm - radii))
    doubts = spread * width / math.sqrt(variance) * np.clip(1 - 2 * radii / height_mm, 0.2, 1)
    x_mm, y_mm = (middle - 0.4 * height_mm * lean).tolist()
    radii = radii * (1 - heights / camera[2]) - EDGE_MM
    return Solid(seen, radii, heights, doubts, camera, (x_mm, y_mm), 1 + 0.12 * height_mm * tangent)


def _balls(blot: Blot, lean: Points) -> tuple[Points, Points]:
    """Centres on the plan, and radii. A ball seen at a slant is stretched along the lean, so that is undone first."""
    squeeze = np.eye(2) - np.outer(lean, lean) / (1 + lean @ lean + math.sqrt(1 + lean @ lean))
    side = int(np.hypot(*blot.mask.shape)) + 6
    shift = side / 2 - squeeze @ (np.array(blot.mask.shape[::-1]) / 2)
    upright = cv2.warpAffine(blot.mask.astype(np.float32), np.column_stack([squeeze, shift]), (side, side)) > 0.49
    room = cv2.distanceTransform(upright.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    ridge = (room > 0) & (cv2.dilate(room, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) < room + 0.6)
    points = np.argwhere(ridge)[:, ::-1].astype(np.float64)
    order = np.argsort(-room[ridge], kind="stable")
    points, radii = points[order], room[ridge][order].astype(np.float64)
    kept, left = [], np.ones(len(points), np.bool_)
    while left.any():
        kept.append(index := int(left.argmax()))
        left &= np.hypot(*(points - points[index]).T) + radii > radii[index] + 1.3
    return (points[kept] - shift) @ np.linalg.inv(squeeze).T + (blot.left, blot.top), radii[kept] - 0.3


def gap_between(a: Solid, b: Solid) -> tuple[float, float, Points]:
    """The gap, its error bar, and its two ends as they are seen on the mat's plane."""
    here, there = a.places_mm(a.heights_mm), b.places_mm(b.heights_mm)
    gaps = np.linalg.norm(here[:, None] - there, axis=2) - a.radii_mm[:, None] - b.radii_mm
    i, j = np.unravel_index(gaps.argmin(), gaps.shape)
    way = (there[j] - here[i]) / max(1e-6, math.dist(here[i], there[j]))
    doubt = math.hypot(
        *(s.doubts_mm[k] * (s.seen_mm[k] - s.camera_mm[:2]) @ way / s.camera_mm[2] for s, k in ((a, i), (b, j)))
    )
    ends = np.array([a.seen_mm[i] + way * a.radii_mm[i], b.seen_mm[j] - way * b.radii_mm[j]])
    return max(0.0, float(gaps[i, j])), 1.5 * math.hypot(doubt, 1.4 * OUTLINE_MM), ends
