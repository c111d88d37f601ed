"""The bare table, and the parts of a picture that differ from it enough to be worth the network's time."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.bumps import CameraFollower
from calibration.camera import Viewpoint
from calibration.record import Calibration
from vision.figures.light import Light, fit_light
from vision.figures.masks import Blob, components, dilated
from vision.figures.network import STRIDE_MM
from vision.figures.plan import COARSE, WHOLE, Flattener, Mask, Plan
from vision.figures.scene import Scene, enlarged
from vision.figures.segmentation import Region
from vision.figures.survey import TrackingError
from vision.pictures import Picture

DARKEST = 20  # the level that the brightest fiftieth of a picture must reach
CHANGE = 13.0  # levels of colour; sensor noise stays well below this on the coarse plan
MISALIGNED = 0.15  # Print never lines up exactly, so this share of its contrast is no change.
LEAST_CHANGE_MM2 = 200
MOST_CHANGED = 0.4  # of the table
SAME_REGION = 0.85  # Noise moves the margin of a region that has not changed by less than the rest of this.
MARGIN_MM = 12  # round each change, for limbs of the table's own colour and for the network to see some table


@dataclass(frozen=True)
class _Change:
    """`blob` and its `colours` are on the coarse plan. A region that looks just as it did is not segmented again."""

    blob: Blob
    colours: Picture
    region: Region

    def still_shows(self, blob: Blob, now: Picture) -> bool:
        if self.blob.overlap(blob) < SAME_REGION * max(blob.area, self.blob.area):
            return False
        return bool(cv2.absdiff(now[self.blob.window], self.colours)[self.blob.mask].max() < CHANGE)


class Background:
    """Follows the camera from picture to picture."""

    def __init__(self, calibration: Calibration, empty: Picture) -> None:
        self.plan = Plan.of(calibration)
        self._camera = CameraFollower(calibration, empty)
        self._flattener = Flattener(self.plan, self._camera.view)
        prepared = self._flattener.prepared(empty)
        self._fine, self._coarse = self._flattener.fine(prepared), self._flattener.coarse(prepared)
        self._known = self._flattener.visible
        self._recent: list[_Change] = []
        contrast = cv2.morphologyEx(self._coarse, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
        self._tolerance = (CHANGE**2 + (MISALIGNED * contrast) ** 2).astype(np.float32)

    @property
    def view(self) -> Viewpoint:
        return self._flattener.view

    def compare(self, picture: Picture) -> Scene:
        """Raises TrackingError or CalibrationError if the picture cannot be compared with the bare table."""
        if np.percentile(picture[::16, ::16], 98) < DARKEST:
            raise TrackingError("The picture is too dark to measure; turn a light on or uncover the camera.")
        if (view := self._camera.follow(picture)) is not self.view:
            self._flattener, self._recent = Flattener(self.plan, view), []
        prepared, visible = self._flattener.prepared(picture), self._flattener.visible & self._known
        now = self._flattener.coarse(prepared)
        light = fit_light(self._coarse, now, visible)
        off = now - light.on(self._coarse, WHOLE, COARSE)
        changed = (np.einsum("ijc,ijc->ij", off, off) > self._tolerance) & visible
        if changed.sum() >= MOST_CHANGED * visible.sum():
            raise TrackingError("The mat does not look as it did at set-up; clear the view, or set the table up again.")
        self._recent = [
            next((old for old in self._recent if old.still_shows(change, now)), None)
            or _Change(change, now[change.window].copy(), self._region(change, prepared, light, visible))
            for change in _changes(changed)
        ]
        return Scene(self.plan, view, visible, [change.region for change in self._recent], light.tint)

    def _region(self, change: Blob, prepared: Picture, light: Light, visible: Mask) -> Region:
        rows, columns = (_in_strides(*side) for side in zip(change.window, visible.shape, strict=True))
        window = slice(rows.start * COARSE, rows.stop * COARSE), slice(columns.start * COARSE, columns.stop * COARSE)
        mask = enlarged(change.on((rows, columns)) & visible[rows, columns])
        bare = np.asarray(cv2.convertScaleAbs(light.on(self._fine, window)), np.uint8)
        camera = self.plan.cell(*self.view.position_mm[:2]), self.view.height_mm
        return Region(window, mask, self._flattener.fine(prepared, window), bare, *camera)


def _changes(changed: Mask) -> list[Blob]:
    """Each with its margin, on the coarse plan. Specks and hairlines are left out."""
    thick = cv2.blur(changed.view(np.uint8) * np.uint8(9), (3, 3)) >= 4  # four of a cell's nine neighbours
    return [
        change
        for change in components(dilated(thick, MARGIN_MM // COARSE))
        if np.count_nonzero(change.mask & changed[change.window]) * COARSE**2 >= LEAST_CHANGE_MM2
    ]


def _in_strides(cells: slice, limit: int) -> slice:
    """Widened to a whole number of the network's strides, within the coarse plan."""
    spare = -(cells.stop - cells.start) % (STRIDE_MM // COARSE)
    length = cells.stop - cells.start + spare
    start = min(max(0, cells.start - spare // 2), limit - length)
    return slice(start, start + length)
