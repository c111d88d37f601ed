"""A creature's shape from one viewpoint: its silhouette, and how high the clay is along each of the camera's rays."""

from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from vision.figures.masks import Blob, Places, at, cropped, dilated, distance_inside, squared_distances
from vision.figures.network import HEIGHTS, LOG_ERRORS, Label
from vision.figures.plan import Floats, Mask
from vision.figures.scene import Scene

RIM_STEP_MM, INNER_STEP_MM = 2, 4  # between the rays that are kept
POINTS_A_RAY = 8
TOP = 0.98  # the quantile of its heights that is taken for a creature's top
TOP_DOUBT = 0.3  # The highest part is likely to be one that was put too low, by about this many mean errors.
THIN_TOP = 0.25  # A horn or a raised arm may add about this share of its height, with the rest no higher for it.
DOUBTS = np.linspace(-4, 4, 17, dtype=np.float32)  # mean errors by which all of its heights may be out together
GRAZING_MM = 4.0  # Within this of the rim, clay thins out to nothing.
SEAM_MM = 6  # Within this of a neighbour, the network blends the heights of the two.
OVERCONFIDENCE = 1.3  # The network is surer than it should be of clay that it did not learn from.
WORST_ERROR = 0.25  # of its top: about the mean error of a mere guess at a height
SURPRISE = 0.25  # If they were, some are out by more than others: by this share of it.
NEARBY = np.array([0, 3, 3j, -3, -3j], np.complex64)  # An edge is as sure as the clay this many millimetres from it.
SURE = 0.9  # the network's belief in clay that is taken as certain

_MEASURED: WeakKeyDictionary[Scene, dict[Blob, "Shape"]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Shape:
    """The camera was `camera_mm` above the place `nadir`.

    `rays` are places in the silhouette. For each, `heights_mm` has where it enters the clay and where it last leaves,
    and `errors_mm` the mean error of those two. Rays that are not `sure` may be shadow or a neighbour.
    """

    silhouette: Blob
    nadir: complex
    camera_mm: float
    rays: Places
    heights_mm: Floats
    errors_mm: Floats
    sure: Mask

    @classmethod
    def of(cls, silhouette: Blob, scene: Scene) -> "Shape":
        known = _MEASURED.setdefault(scene, {})
        if silhouette not in known:
            known[silhouette] = cls._measured(silhouette, scene)
        return known[silhouette]

    @classmethod
    def _measured(cls, silhouette: Blob, scene: Scene) -> "Shape":
        rays = rays_through(silhouette)
        said = scene.outputs(_clear_of_neighbours(rays, silhouette, scene))
        heights, errors = np.sort(said[:, HEIGHTS].clip(0))[:, ::-1], OVERCONFIDENCE * np.exp(said[:, LOG_ERRORS])
        # A ray along the rim only grazes the clay, which the network's cells are too coarse to show.
        window = silhouette.around(1)
        depth_mm = at(distance_inside(silhouette.on(window)), rays - complex(window[1].start, window[0].start))
        middle = heights.mean(axis=1, keepdims=True)
        heights = middle + (heights - middle) * np.minimum(depth_mm / GRAZING_MM, 1)[:, None]
        sure = scene.clay_chances(rays[:, None] + NEARBY).max(axis=1) > SURE
        return cls(silhouette, scene.nadir, scene.view.height_mm, rays, heights, errors, sure | (sure.mean() < 1 / 2))

    @property
    def lean(self) -> complex:
        """How far a point of it seems to shift for each millimetre of its height."""
        return (self.silhouette.centre - self.nadir) / self.camera_mm

    @cached_property
    def top_mm(self) -> float:
        return max(1.0, float(_top_of(self.heights_mm[:, 0] + TOP_DOUBT * self.errors_mm[:, 0])))

    @cached_property
    def girth_mm(self) -> float:
        """The radius of its thickest part, which changes little with the view."""
        deepest = distance_inside(self.silhouette.on(self.silhouette.around(1))).max()
        return float(deepest / np.sqrt(np.hypot(1, abs(self.lean))))

    def reaching(self, top_mm: float, error_mm: float) -> "Shape":
        """Raised or lowered towards a known top, the more so where a ray is high and its height in doubt."""
        front, error = self.heights_mm[:, 0], self.errors_mm[:, 0]
        share = np.minimum(self.heights_mm / max(1.0, float(_top_of(front))), 1)
        tops = _top_of(front + (DOUBTS[:, None] * share[:, 0] + TOP_DOUBT) * error)
        misses = np.square((tops - top_mm) / np.where(tops < top_mm, np.hypot(error_mm, THIN_TOP * top_mm), error_mm))
        chances = np.exp(-0.5 * (misses - misses.min()) - np.abs(DOUBTS))
        doubt = float(DOUBTS @ chances / chances.sum()) * share
        heights = np.maximum(self.heights_mm + doubt * self.errors_mm, 0)
        moved = replace(self, heights_mm=heights, errors_mm=self.errors_mm * np.hypot(1, SURPRISE * doubt))
        fitting = min(1.0, (top_mm + error_mm / 2) / moved.top_mm)  # Nothing is above the top, however sure it seems.
        errors = np.minimum(moved.errors_mm * fitting, WORST_ERROR * (top_mm + error_mm))
        return replace(self, heights_mm=heights * fitting, errors_mm=errors)

    def under(self, heights_mm: Floats) -> Places:
        """The places on the table straight under each ray at these heights, which have a row a ray."""
        return np.asarray(self.rays[:, None] + (self.nadir - self.rays[:, None]) * (heights_mm / self.camera_mm))

    @cached_property
    def footprint(self) -> Blob:
        """What it would cover as seen from straight above."""
        front, back = self.under(self.heights_mm).T
        places = np.linspace(front, back, POINTS_A_RAY).ravel()
        left, top = int(places.real.min()) - 2 * INNER_STEP_MM, int(places.imag.min()) - 2 * INNER_STEP_MM
        columns, rows = (np.rint(part).astype(np.intp) for part in (places.real - left, places.imag - top))
        mask = np.zeros((rows.max() + 2 * INNER_STEP_MM, columns.max() + 2 * INNER_STEP_MM), np.uint8)
        mask[rows, columns] = 1
        filled = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((INNER_STEP_MM + 1,) * 2, np.uint8))
        return Blob(left, top, filled > 0)

    @cached_property
    def centre(self) -> complex:
        return self.footprint.centre


def _top_of(heights_mm: Floats) -> Floats:
    """Along the last axis."""
    return np.sort(heights_mm)[..., round(TOP * (heights_mm.shape[-1] - 1))]


def _clear_of_neighbours(rays: Places, silhouette: Blob, scene: Scene) -> Places:
    """Each ray; or, for one beside a neighbour, the nearest that is not."""
    window = silhouette.around(SEAM_MM)
    neighbours = (cropped(scene.labels, window) != Label.TABLE) & ~dilated(silhouette.on(window), 1)
    if not neighbours.any():
        return rays
    beside = at(dilated(neighbours, SEAM_MM), rays - complex(window[1].start, window[0].start))
    clear = rays.copy()
    if not beside.all():
        clear[beside] = rays[~beside][squared_distances(rays[beside], rays[~beside]).argmin(axis=1)]
    return clear


def rays_through(silhouette: Blob) -> Places:
    rims, _ = cv2.findContours(silhouette.mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    rim = np.vstack([each.reshape(-1, 2)[::RIM_STEP_MM] for each in rims]) @ (1, 1j)
    inner = np.argwhere(silhouette.mask[::INNER_STEP_MM, ::INNER_STEP_MM]) @ (1j, 1) * INNER_STEP_MM
    return np.asarray(np.concatenate([rim, inner]) + complex(silhouette.left, silhouette.top), np.complex64)
