"""Fitting the lens and the table to one sheet of paper seen in several places.

Every traced edge should be a side of the same rectangle, lying on one plane. That leaves some things open, such as
the focal length of a camera that looks straight down, so each unknown also has a prior: what is usual, and how far
from usual it may be.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.camera import Lens, Points, Viewpoint, raised
from calibration.least_squares import least_squares
from calibration.paper import Paper
from calibration.sheets import SheetView
from calibration.table import over_plane

USUAL_DIAGONAL_DEGREES = 74.0
EDGE_NOISE_PX, EDGE_NOISE_MM = 0.12, 0.3  # of the tracing, and of paper that does not lie quite flat
OUTLIER_DEVIATIONS = 3.0

# The unknowns, each with the standard deviation of its prior. All are 0 for the usual camera.
_PRIORS = {
    "focal": 0.15,  # the logarithm of the focal length over the usual one
    "cx": 0.008,  # the lens's axis from the middle of the picture, as shares of its diagonal
    "cy": 0.008,
    "k1": 0.15,
    "k2": 0.05,  # beyond the k1 squared that a simple barrel has
    "p1": 0.001,
    "p2": 0.001,
    "slope_x": 10.0,  # of the table in the camera's axes
    "slope_y": 10.0,
    "distance": 10.0,  # the logarithm of metres along the lens's axis
    "bloom_px": 0.4,  # Overexposure and sharpening move every edge in or out alike.
    "long_mm": 0.4,  # Paper is not cut exactly.
    "short_mm": 0.4,
}
_DEVIATIONS = np.array(list(_PRIORS.values()))
_FOCAL, _K1, _SLOPES, _DISTANCE, _BLOOM = 0, 3, slice(7, 9), 9, 10


@dataclass(frozen=True, eq=False)
class SheetFit:
    """`cost` is the misfit in squared standard deviations, priors included. `errors_px` has each sheet's RMS."""

    view: Viewpoint
    paper: Paper
    cost: float
    errors_px: Points
    unknowns: Points

    @property
    def rms_px(self) -> float:
        return float(np.sqrt(np.mean(self.errors_px**2)))

    def sides_mm(self, sheet: SheetView) -> tuple[float, float]:
        """The long and the short side of any sheet, as measured through this fit."""
        edges = self.view.to_mat(sheet.edges).reshape(1, *sheet.edges.shape)
        outwards = _outward_places(edges)[0].mean(axis=1)
        outwards -= self.unknowns[_BLOOM] * _mm_per_px(self.view, sheet.edges[None])[0, :, 0]
        short, long = sorted(outwards[:2] + outwards[2:])
        return float(long), float(short)


def fit_sheets(sheets: Sequence[SheetView], paper: Paper, near: SheetFit | None = None) -> SheetFit:
    """The best fit, however bad that is. `near` is a fit to nearly the same sheets, to start from."""
    size, pixels = sheets[0].size, np.array([sheet.edges for sheet in sheets])
    unknowns = _first_guess(sheets, paper) if near is None else near.unknowns
    view = _view_of(unknowns, size)
    mm_per_px = _mm_per_px(view, pixels)
    noise_px = np.hypot(EDGE_NOISE_PX * max(1.0, max(size) / 1920), EDGE_NOISE_MM / mm_per_px)
    outwards = _outward_places(view.to_mat(pixels).reshape(pixels.shape)).mean(axis=2)
    first_is_end = outwards[:, 0] + outwards[:, 2] > outwards[:, 1] + outwards[:, 3]
    is_end = (first_is_end[:, None] == [True, False, True, False])[..., None]

    def errors_px(unknowns: Points) -> Points:
        bloom_px, long_mm, short_mm = unknowns[_BLOOM:]
        outwards = _outward_places(_view_of(unknowns, size).to_mat(pixels).reshape(pixels.shape))
        off = outwards - np.where(is_end, paper.long_mm + long_mm, paper.short_mm + short_mm) / 2
        return np.asarray(off / mm_per_px - bloom_px, np.float64)

    def misfit(unknowns: Points) -> Points:
        deviations = np.ravel(errors_px(unknowns) / noise_px)
        softened = deviations / (1 + (deviations / OUTLIER_DEVIATIONS) ** 2) ** 0.25
        return np.concatenate([softened, unknowns / _DEVIATIONS])

    unknowns = least_squares(misfit, unknowns)
    errors = np.sqrt((errors_px(unknowns) ** 2).mean(axis=(1, 2)))
    return SheetFit(_view_of(unknowns, size), paper, float((misfit(unknowns) ** 2).sum()), errors, unknowns)


def usual_view(size: tuple[int, int]) -> Viewpoint:
    """The usual camera, looking straight down from a metre."""
    return _view_of(np.zeros(len(_PRIORS)), size)


def _view_of(unknowns: Points, size: tuple[int, int]) -> Viewpoint:
    focal, cx, cy, k1, k2, p1, p2, slope_x, slope_y, distance = np.clip(unknowns[:_BLOOM], -5, 5).tolist()
    diagonal = math.hypot(*size)
    focal_px = diagonal / 2 / math.tan(math.radians(USUAL_DIAGONAL_DEGREES / 2)) * math.exp(focal)
    centre = (size[0] - 1) / 2 + cx * diagonal, (size[1] - 1) / 2 + cy * diagonal
    lens = Lens(*size, focal_px, focal_px, *centre, (k1, k1 * k1 + k2, p1, p2, 0.0))
    return over_plane(lens, np.array([slope_x, slope_y, 1.0]) / (1000 * math.exp(distance)))


def _first_guess(sheets: Sequence[SheetView], paper: Paper) -> Points:
    """The camera that makes rectangles of the paper's area out of the corners, whichever of their sides is long."""
    corners = np.array([sheet.corners for sheet in sheets])
    free = [_FOCAL, _K1, _SLOPES.start, _SLOPES.start + 1, _DISTANCE]

    def unknowns_of(some: Points) -> Points:
        unknowns = np.zeros(len(_PRIORS))
        unknowns[free] = some
        return unknowns

    def misfit(some: Points) -> Points:
        view = _view_of(unknowns_of(some), sheets[0].size)
        rays = raised(view.lens.to_rays(corners), 1.0) @ view.axes
        places = (rays[:, :2] * view.height_mm / np.maximum(-rays[:, 2:], 0.05)).reshape(corners.shape)
        a, b, c, d = np.log(np.linalg.norm(places - np.roll(places, 1, axis=1), axis=2)).T
        diagonals = np.log(np.linalg.norm(places[:, :2] - places[:, 2:], axis=2))
        area = (a + b + c + d) / 2 - math.log(paper.long_mm * paper.short_mm)
        shapes = np.concatenate([a - c, b - d, diagonals[:, 0] - diagonals[:, 1], area])
        return np.concatenate([shapes / 0.01, some / _DEVIATIONS[free]])

    return unknowns_of(least_squares(misfit, np.zeros(len(free))))


def _outward_places(edges_mm: Points) -> Points:
    """For sheets by sides by points: how far each point is from the middle of its sheet's best rectangle, outwards."""
    places = edges_mm[..., 0] + 1j * edges_mm[..., 1]
    # The picture's y points down and the mat's up, so sides that run clockwise turn by -i.
    turned = places * (1j ** np.arange(4))[:, None]
    centred = turned - turned.mean(axis=2, keepdims=True)
    rough = (turned[..., -1] - turned[..., 0]).sum(axis=1)[:, None, None]
    along = np.sqrt(((centred / rough) ** 2).sum(axis=(1, 2), keepdims=True)) * rough
    outwards = (turned / along * np.abs(along)).imag
    means = outwards.mean(axis=2, keepdims=True)
    return np.asarray(outwards - (means - np.roll(means, 2, axis=1)) / 2, np.float64)


def _mm_per_px(view: Viewpoint, pixels: Points) -> Points:
    """For sheets by sides: what a pixel across that side is worth."""
    middles, along = pixels.mean(axis=2), pixels[:, :, -1] - pixels[:, :, 0]
    along /= np.linalg.norm(along, axis=2, keepdims=True)
    here = view.to_mat(middles)
    across_mm, along_mm = (view.to_mat(middles + step) - here for step in (along[..., ::-1] * (1, -1), along))
    area = np.abs(np.linalg.det(np.stack([across_mm, along_mm], axis=1)))
    return np.asarray(np.maximum(area / np.linalg.norm(along_mm, axis=1), 1e-3), np.float64).reshape(-1, 4, 1)
