"""Finding the camera from the table's own texture and edges, by direct alignment of small patches.

A landmark is a patch of the bare table's picture, with its place on the mat. Its brightness and any even slope of
light are taken out, so it is recognised in other light. An edge is a landmark too, and fixes one direction.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.boards import Image, grey_of
from calibration.camera import Points, Viewpoint, as_points, raised

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Pyramid = list[Floats]

WORKING_PX = 640  # the long side of the finest level, where a pixel is about 2 mm
CELLS_PX = 28, 18, 10, 6  # Each level is half the last, and has at most one landmark in a cell of this size.
MARGINS_PX = (
    6,
    2,
    0,
    0,
)  # Coarse patches may hang over the picture's border, since a table's edges often lie close to it.
PATCH_RADIUS_PX = 6
LEAST_CONTRAST = 1.8  # levels of 255, RMS over a patch; a noisy camera alone gives about 1
AGREEING = 0.75  # the correlation at which a landmark is where it is expected
OFF_TABLE_WEIGHT = 0.15  # The floor and the chairs may or may not move as the table does.
AREA_MARGIN_MM = 40.0
SECTORS = 48
PATCH_NOISE_PX = 0.25
EDGE_SHARE = 0.08  # A patch with less of its detail than this along a direction does not fix that direction.
FLUKES = 4  # A few patches agree by chance, so the pose must be fixed without those that it leans on most.
SETTLED_PX = 0.03

_GRID = np.mgrid[-PATCH_RADIUS_PX : PATCH_RADIUS_PX + 1, -PATCH_RADIUS_PX : PATCH_RADIUS_PX + 1][::-1].reshape(2, -1)
_LIGHT = np.linalg.qr(np.column_stack([np.ones(_GRID.shape[1]), *_GRID]))[0].astype(np.float32)


def working_copy(picture: Image) -> Image:
    """Grey, and no larger than landmarks need."""
    grey = grey_of(picture)
    scale = min(1.0, WORKING_PX / max(grey.shape))
    size = round(grey.shape[1] * scale), round(grey.shape[0] * scale)
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)


def pyramid_of(small: Image) -> Pyramid:
    levels = [small.astype(np.float32)]
    for _ in CELLS_PX[1:]:
        height, width = levels[-1].shape
        half = cv2.resize(levels[-1], (max(1, width // 2), max(1, height // 2)), interpolation=cv2.INTER_AREA)
        levels.append(np.asarray(half, np.float32))
    return [np.asarray(cv2.GaussianBlur(level, (5, 5), 0.8), np.float32) for level in levels]


@dataclass(frozen=True, eq=False)
class Alignment:
    """A viewpoint, and which landmarks of the finest level bear it out.

    `share` is the weighted share that agree, of those in view. `doubt_mm` is how loosely they fix the play area.
    """

    view: Viewpoint
    agreeing: Flags
    score: float
    share: float
    doubt_mm: float


class _Level:
    def __init__(self, picture: Floats, level: int, view: Viewpoint, area_mm: Points) -> None:
        self._margin_px = MARGINS_PX[level]
        view = view.resized(picture.shape[1], picture.shape[0])
        centres = _candidates(picture, CELLS_PX[level], self._margin_px + 1)
        across, down = (centres[..., None] + _GRID + PATCH_RADIUS_PX).astype(int).transpose(1, 0, 2)
        picture = np.pad(picture, PATCH_RADIUS_PX, "edge")
        patches = _unlit(picture[down, across])
        norms = np.linalg.norm(patches, axis=1)
        directions = raised(view.lens.to_rays(centres), 1.0) @ view.axes
        keep = (norms >= LEAST_CONTRAST * np.sqrt(_GRID.shape[1])) & (directions[:, 2] < -0.2)  # below the horizon
        self.patches = patches[keep] / norms[keep, None]
        slopes = [_unlit(each[down[keep], across[keep]]) / norms[keep, None] for each in np.gradient(picture)[::-1]]
        self.slopes = np.stack(slopes, axis=1)
        self.detail = self.slopes @ self.slopes.transpose(0, 2, 1)
        # Each centre and its neighbours to the right and below, whose pixels give the patch's shape in another view.
        self.frames_mm = view.to_mat(centres[keep, None] + np.array([[0, 0], [1, 0], [0, 1]])).reshape(-1, 3, 2)
        self.weights = np.where(_on_table(self.frames_mm[:, 0], area_mm), 1.0, OFF_TABLE_WEIGHT)

    def compare(self, picture: Floats, view: Viewpoint) -> tuple[Points, Points, Points]:
        """Each landmark's correlation (NaN out of view), the pull on it, and how it moves with the six of the pose."""
        lens = view.lens.resized(picture.shape[1], picture.shape[0])
        frames = Viewpoint(lens, view.rotation, view.translation).to_pixels(self.frames_mm).reshape(-1, 3, 2)
        shapes = (frames[:, 1:] - frames[:, :1]).transpose(0, 2, 1)
        places = (frames[:, 0, :, None] + shapes @ _GRID).astype(np.float32)
        sampled = cv2.remap(picture, places[:, 0], places[:, 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        seen = _unlit(np.asarray(sampled, np.float32))
        seen /= np.linalg.norm(seen, axis=1, keepdims=True) + 1e-3
        middle = (np.array(picture.shape[::-1]) - 1) / 2
        inside = (np.abs(frames[:, 0] - middle) <= middle - self._margin_px).all(axis=1)
        inside &= np.abs(np.linalg.det(shapes)) > 0.1
        shapes[~inside] = np.eye(2)
        correlations = np.where(inside, (seen * self.patches).sum(axis=1), np.nan)
        pulls = (self.slopes @ (seen - self.patches)[..., None])[..., 0]
        return correlations, pulls, np.linalg.inv(shapes) @ _pixel_slopes(view, self.frames_mm[:, 0], lens.matrix)

    def refined(self, picture: Floats, view: Viewpoint, rounds: int) -> Viewpoint:
        """Gauss-Newton steps on the pose, in which landmarks count by how well they match."""
        for _ in range(rounds if len(self.patches) else 0):
            correlations, pulls, slopes = self.compare(picture, view)
            likeness = np.nan_to_num(correlations).clip(0, 1)
            weighted = slopes.transpose(0, 2, 1) * (self.weights * likeness**2 / (1.1 - likeness))[:, None, None]
            normal = (weighted @ self.detail @ slopes).sum(axis=0)
            normal += 1e-4 * np.diag(np.diag(normal) + 1e-9)  # What the landmarks leave open stays as it was.
            step = np.linalg.solve(normal, -(weighted @ pulls[..., None]).sum(axis=0)[:, 0])
            moved_px = float(np.abs(slopes @ step).max())
            step *= min(1.0, PATCH_RADIUS_PX / 2 / (moved_px + 1e-9))
            view = Viewpoint.of(view.lens, view.rotation + step[:3], view.translation + step[3:])
            if moved_px < SETTLED_PX:
                break
        return view


class Landmarks:
    """The landmarks of one picture, taken from `view`. `area_mm` are places round what is known to be table."""

    def __init__(self, small: Image, view: Viewpoint, area_mm: Points) -> None:
        self.picture, self.view, self.area_mm = small, view, area_mm
        self.pyramid = pyramid_of(small)
        self._levels = [_Level(each, level, view, area_mm) for level, each in enumerate(self.pyramid)]

    @property
    def places_mm(self) -> Points:
        return self._levels[0].frames_mm[:, 0]

    @cached_property
    def at_best(self) -> Alignment:
        """How well the landmarks fix the camera when nothing covers them."""
        return self.judged(self.pyramid, self.view)

    def aligned(
        self, pyramid: Pyramid, start: Viewpoint, coarsest: int = len(CELLS_PX) - 1, rounds: int = 8
    ) -> Alignment:
        """The best viewpoint near `start`. Each coarser level doubles how near that has to be."""
        for level in range(coarsest, -1, -1):
            start = self._levels[level].refined(pyramid[level], start, rounds)
        return self.judged(pyramid, start)

    def roughly(self, pyramid: Pyramid, start: Viewpoint) -> tuple[float, Viewpoint]:
        """A quick try at the coarsest level alone, and its score."""
        level = self._levels[-1]
        if not len(level.patches):
            return 0.0, start
        view = level.refined(pyramid[-1], start, 5)
        return float(level.weights @ (level.compare(pyramid[-1], view)[0] >= AGREEING)), view

    def likeness(self, pyramid: Pyramid, start: Viewpoint) -> Points:
        """The correlation of each landmark after one step from `start`, at levels that together cover the picture."""
        view = self._levels[0].refined(pyramid[0], start, 1)
        levels = zip(self._levels[1:-1], pyramid[1:-1], strict=True)
        return np.concatenate([[], *(level.compare(each, view)[0] for level, each in levels if len(level.patches))])

    def count_in_place(self, finest: Floats, view: Viewpoint) -> int:
        level = self._levels[0]
        return int((level.compare(finest, view)[0] >= AGREEING).sum()) if len(level.patches) else 0

    def judged(self, pyramid: Pyramid, view: Viewpoint) -> Alignment:
        level = self._levels[0]
        if not len(level.patches):
            return Alignment(view, np.zeros(0, bool), 0.0, 0.0, np.inf)
        correlations, _, slopes = level.compare(pyramid[0], view)
        agreeing = correlations >= AGREEING
        score = float(level.weights @ agreeing)
        share = score / max(float(level.weights @ np.isfinite(correlations)), 0.5 * float(level.weights.sum()))
        strengths, directions = np.linalg.eigh(level.detail[agreeing])
        fixes = directions * (strengths > EDGE_SHARE * strengths.sum(axis=1, keepdims=True))[:, None]
        rows = (fixes.transpose(0, 2, 1) @ slopes[agreeing]).reshape(-1, 6) / PATCH_NOISE_PX
        for _ in range(FLUKES + 1):
            spread = np.linalg.inv(rows.T @ rows + 1e-6 * np.eye(6))
            leverage = ((rows @ spread) * rows).sum(axis=1)
            rows = rows[leverage < leverage.max(initial=0)]
        corners = _pixel_slopes(view, self.area_mm, view.lens.matrix)
        doubt_px = np.sqrt(np.trace(corners @ spread @ corners.transpose(0, 2, 1), axis1=1, axis2=2).max())
        doubt_mm = float(doubt_px) / view.px_per_mm(*self.area_mm.mean(axis=0))
        return Alignment(view, agreeing, score, share, doubt_mm)


def _unlit(patches: Floats) -> Floats:
    return np.asarray(patches - patches @ _LIGHT @ _LIGHT.T, np.float32)


def _candidates(picture: Floats, cell_px: int, margin: int) -> Points:
    """The most detailed pixel of each cell, with corners preferred to edges."""
    height, width = picture.shape[0] - 2 * margin, picture.shape[1] - 2 * margin
    if min(height, width) < cell_px:
        return np.zeros((0, 2))
    eigenvalues = np.asarray(cv2.cornerEigenValsAndVecs(picture, PATCH_RADIUS_PX + 1, 3))[..., :2]
    strength = np.minimum(eigenvalues[..., 0], eigenvalues[..., 1]) + 0.05 * (eigenvalues[..., 0] + eigenvalues[..., 1])
    spare = (0, -height % cell_px), (0, -width % cell_px)
    strength = np.pad(strength[margin:-margin, margin:-margin], spare, constant_values=-1)
    rows, columns = strength.shape[0] // cell_px, strength.shape[1] // cell_px
    cells = strength.reshape(rows, cell_px, columns, cell_px).transpose(0, 2, 1, 3).reshape(rows, columns, -1)
    down, across = np.divmod(cells.argmax(axis=2), cell_px)
    row, column = np.indices((rows, columns)) * cell_px + margin
    return as_points(np.dstack([column + across, row + down]))


def _on_table(places_mm: Points, area_mm: Points) -> Flags:
    """Those in the play area. Where that is plain, the first met on the way out is the table's edge."""
    hull = cv2.convexHull(area_mm.astype(np.float32))
    outside_mm = np.array([-cv2.pointPolygonTest(hull, place, True) for place in places_mm.tolist()])
    offsets = places_mm - area_mm.mean(axis=0)
    sectors = (np.arctan2(offsets[:, 1], offsets[:, 0]) / (2 * np.pi) * SECTORS % SECTORS).astype(int) % SECTORS
    nearest_mm = np.full(SECTORS, np.inf)
    np.minimum.at(nearest_mm, sectors, outside_mm)
    return np.asarray(outside_mm <= np.maximum(nearest_mm[sectors], AREA_MARGIN_MM))


def _pixel_slopes(view: Viewpoint, places_mm: Points, matrix: Points) -> Points:
    """For each place, how its pixel moves with the rotation and the translation."""
    pose = np.array(view.rotation), np.array(view.translation)
    slopes = cv2.projectPoints(raised(places_mm), *pose, matrix, np.array(view.lens.distortion))[1]
    return np.asarray(slopes[:, :6], np.float64).reshape(-1, 2, 6)
