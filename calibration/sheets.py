"""Finding a blank sheet in a picture, by how it differs from the bare table, and tracing its edges."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.boards import Image
from calibration.camera import Points, as_points
from calibration.edges import trace

SEARCH_PX = 480  # Outlines are proposed in a copy this long, and traced at full size.
AREA_SHARES = 0.0015, 0.5  # of the picture
CONTRASTS = 0.5, 0.25, 0.12, 0.06, 0.03, 0.015  # Thresholds on the logarithm of brightness; a white table needs 2%.
BARE_CONTRAST = 0.15
PATTERN_PX = 13  # The white checks of a tablecloth leave gaps up to this wide in the difference.
SQUARENESS = 0.88  # the share of its four-sided outline that a proposal's hull must fill
LONGEST_ASPECT = 2.6  # A4 seen 55 degrees from above
MOST_PROPOSALS = 8
MARGIN_PX = 2  # between a corner and the picture's border
MOST_MOTTLE = 0.035  # Fine detail inside the outline, as a share of its brightness. Paper has only the camera's noise.


@dataclass(frozen=True, eq=False)
class SheetView:
    """A sheet in a picture of `size`. `edges` has a row of pixels for each side, which runs from that corner on."""

    corners: Points
    edges: Points
    size: tuple[int, int]

    @property
    def middle(self) -> Points:
        return np.asarray(self.corners.mean(axis=0), np.float64)

    def apart(self, other: "SheetView") -> float:
        """How far the farthest corner is from any of the other's, as a share of the sheet's diagonal."""
        return _apart(self.corners, other.corners)


def find_sheet(picture: Image, bare: Image) -> SheetView | None:
    """The clearest of `find_sheets`."""
    return next(iter(find_sheets(picture, bare)), None)


def find_sheets(picture: Image, bare: Image, blank: bool = True) -> list[SheetView]:
    """The whole sheets that lie in `picture` and not in `bare`, which is the same view in any light.

    The clearest is first, and one sheet may be listed twice. Without `blank`, a printed card will do.
    """
    small, small_bare = _small(picture), _small(bare)
    gain = exposure_gain(small, small_bare)
    size = picture.shape[1], picture.shape[0]
    scale = np.divide(size, small.shape[1::-1])
    quads = (quad for quad in _proposals(small, small_bare * gain) if not blank or _mottle(small, quad) <= MOST_MOTTLE)
    outlines = filter(None, (trace(picture, bare, gain, (quad + 0.5) * scale - 0.5) for quad in quads))
    return [
        SheetView(outline.corners, outline.edges, size)
        for outline in sorted(outlines, key=lambda outline: -outline.support)
        if outline.corners.min() >= MARGIN_PX and (outline.corners <= np.subtract(size, MARGIN_PX)).all()
    ]


def is_bare(picture: Image, bare: Image) -> bool:
    """Whether nothing has been put on the table, be it as faint as white paper on white."""
    if picture.shape != bare.shape:
        return False
    small, small_bare = _small(picture), _small(bare)
    change = np.abs(np.log((small + 10) / (small_bare * exposure_gain(small, small_bare) + 10))).max(axis=2)
    changed = cv2.erode((change > BARE_CONTRAST).view(np.uint8), np.ones((3, 3), np.uint8))
    return float(np.mean(changed)) < AREA_SHARES[0] and find_sheet(picture, bare) is None


def exposure_gain(picture: Points | Image, other: Points | Image) -> Points:
    """What each colour of `other` must be multiplied by for most of it to look like `picture`."""
    step = max(1, len(picture) // 60)
    ratios = (picture[::step, ::step] + 1.0) / (other[::step, ::step] + 1.0)
    return np.asarray(np.median(ratios, axis=(0, 1)), np.float64)


def _small(picture: Image) -> Points:
    scale = min(1.0, SEARCH_PX / max(picture.shape))
    return np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.float64)


def _proposals(picture: Points, bare: Points) -> list[Points]:
    """Four-sided outlines, the likeliest first and no two alike."""
    quads: list[Points] = []
    for mask in _masks(picture, bare):
        for quad in _quads(mask):
            if all(_apart(quad, other) > 0.02 for other in quads):
                quads.append(quad)
        if len(quads) >= MOST_PROPOSALS:
            break
    return quads


def _masks(picture: Points, bare: Points) -> Iterator[Image]:
    """What is brighter than it was; then what differs either way, as a card or grey paper on a white table does."""
    change = np.asarray(cv2.blur(np.log((picture + 10) / (bare + 10)).astype(np.float32), (3, 3)))
    blue, green, red = cv2.split(change)
    brighter, darker = cv2.max(cv2.max(blue, green), red), -cv2.min(cv2.min(blue, green), red)
    speck, gap = np.ones((3, 3), np.uint8), np.ones((PATTERN_PX, PATTERN_PX), np.uint8)
    for difference in (brighter, cv2.max(brighter, darker)):
        for contrast in CONTRASTS:
            mask = (difference > contrast).view(np.uint8)
            yield np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, speck), np.uint8)
            closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, gap, borderType=cv2.BORDER_REPLICATE)
            yield np.asarray(cv2.morphologyEx(closed, cv2.MORPH_OPEN, gap), np.uint8)


def _quads(mask: Image) -> Iterator[Points]:
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = cv2.contourArea(contour)
        if not AREA_SHARES[0] * mask.size <= area <= AREA_SHARES[1] * mask.size:
            continue
        hull = cv2.convexHull(contour).astype(np.float32)
        if len(hull) < 4:
            continue
        quad = as_points(cv2.approxPolyN(hull, 4))
        signed_area = cv2.contourArea(quad.astype(np.float32), oriented=True)
        sides = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1)
        if cv2.contourArea(hull) >= SQUARENESS * abs(signed_area) and sides.max() <= LONGEST_ASPECT * sides.min():
            yield quad if signed_area > 0 else quad[::-1]


def _mottle(picture: Points, quad: Points) -> float:
    inside = np.zeros(picture.shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, np.rint(0.8 * quad + 0.2 * quad.mean(axis=0)).astype(np.int32), 1)
    green = np.ascontiguousarray(picture[..., 1], np.float32)
    return cv2.mean(cv2.absdiff(green, cv2.blur(green, (7, 7))), inside)[0] / (cv2.mean(green, inside)[0] + 1)


def _apart(a: Points, b: Points) -> float:
    return float(np.linalg.norm(a[:, None] - b, axis=2).min(axis=1).max()) / math.dist(a[0], a[2])
