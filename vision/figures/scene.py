"""What differs between a picture and the bare mat, cut into patches of plan that are worth a close look."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.bumps import CameraFollower
from calibration.camera import Viewpoint
from calibration.record import Calibration
from vision.figures import colours
from vision.figures.blots import Blot, grown, opened, parts, shrunk
from vision.figures.glimpses import Glimpse
from vision.figures.light import Light, fit_light
from vision.figures.plan import COARSE, WHOLE, Flattener, Floats, Mask, Plan, Window
from vision.figures.survey import TrackingError
from vision.pictures import Picture

LEAST_CHANGE_MM2 = 160
MOST_CHANGED = 0.4  # of the mat
DARKEST = 20
EVIDENCE = 6.0  # No pixel's vote counts for more than this among its neighbours'.


@dataclass(frozen=True, eq=False)
class Patch:
    """Part of the plan. Costs are kept only for the `changed` pixels, in reading order."""

    window: Window
    now: Floats
    bare: Floats
    changed: Mask
    pixels: Floats
    mat_cost: Floats
    rim: Mask
    """Where the camera's view ends."""

    def spread(self, values: Floats, elsewhere: float) -> Floats:
        """Values for the changed pixels, laid out as the patch."""
        laid = np.full(self.changed.shape, elsewhere, np.float32)
        laid[self.changed] = values
        return laid

    def favours(self, cost: Floats | float, rival: Floats | float) -> Mask:
        """Where `cost` is the lower, by a vote among neighbours."""
        votes = self.spread(np.clip(np.subtract(rival, cost), -EVIDENCE, EVIDENCE), -EVIDENCE)
        return np.asarray(cv2.GaussianBlur(votes, (5, 5), 0.9) > 0)

    def pure(self, mask: Mask) -> Floats:
        """The mask's pixels that are no blend of two colours."""
        inner = shrunk(mask, 1) & opened(~self.seams, 1)
        return self.now[inner if np.count_nonzero(inner) > 20 else mask]

    @cached_property
    def seams(self) -> Mask:
        """Where one hue gives way to another."""
        soft = np.asarray(cv2.blur(self.now, (3, 3)), np.float32)
        return colours.contrast(soft / (np.sqrt(colours.dot(soft, soft))[..., None] + 30)) > 0.07

    @cached_property
    def solid(self) -> Mask:
        """What is plainly neither mat nor shadow."""
        return self.favours(colours.ANYTHING, self.mat_cost)


@dataclass(frozen=True, eq=False)
class Scene:
    """`tint` turns colours in the empty picture's light into colours in this one."""

    view: Viewpoint
    nadir: complex
    patches: list[Patch]
    tint: Floats
    visible: Mask

    def glimpse(self, blot: Blot) -> Glimpse:
        return Glimpse(blot, self.nadir, self.view.height_mm)

    def in_sight(self, blot: Blot) -> float:
        """The share of a blot that the camera can see."""
        rows, columns = ((np.argwhere(blot.mask) + np.array([blot.top, blot.left])) // COARSE).T
        inside = (rows >= 0) & (rows < self.visible.shape[0]) & (columns >= 0) & (columns < self.visible.shape[1])
        return float(self.visible[rows[inside], columns[inside]].sum() / max(1, blot.area))


class Mat:
    """The bare mat, and the camera's latest position over it."""

    def __init__(self, calibration: Calibration, empty: Picture) -> None:
        self.plan = Plan.of(calibration)
        self._follower = CameraFollower(calibration, empty)
        self._flattener = Flattener(self.plan, self._follower.view)
        prepared = self._flattener.prepared(empty)
        self._fine, self._coarse = self._flattener.fine(prepared), self._flattener.coarse(prepared)
        self._known = self._flattener.visible
        self._edges = colours.contrast(self._coarse.astype(np.float32))

    @property
    def view(self) -> Viewpoint:
        return self._flattener.view

    def look(self, picture: Picture) -> Scene:
        """Compare a picture with the bare mat. Raises TrackingError if they cannot be compared."""
        if np.percentile(picture[::16, ::16], 98) < DARKEST:
            raise TrackingError("The picture is too dark to measure; turn a light on or uncover the camera.")
        if (view := self._follower.follow(picture)) is not self.view:
            self._flattener = Flattener(self.plan, view)
        prepared, visible = self._flattener.prepared(picture), self._flattener.visible & self._known
        now = self._flattener.coarse(prepared)
        light = fit_light(self._coarse, now, visible)
        off = now - light.on(self._coarse, WHOLE, COARSE)
        changed = (colours.dot(off, off) > 14**2 + (0.15 * self._edges) ** 2) & visible
        if changed.sum() >= MOST_CHANGED * visible.sum():
            raise TrackingError("The mat does not look as it did at set-up; clear the view, or set the table up again.")
        rim = visible & ~shrunk(np.pad(visible, 2), 2)[2:-2, 2:-2]
        patches, noise = [], self._noise(prepared, light, visible & ~changed)
        for region in _regions(changed):
            window = _enlarged(region.window)
            inside = enlarge(region.mask & visible[region.window])
            fine = self._flattener.fine(prepared, window).astype(np.float32)
            patches.append(
                _patch(window, fine, light.on(self._fine, window), inside, enlarge(rim[region.window]), noise)
            )
        return Scene(self.view, self.plan.cell(*self.view.position_mm[:2]), patches, light.tint, visible)

    def _noise(self, prepared: Picture, light: Light, bare: Mask) -> float:
        """How far bare mat strays from what is expected of it, along the row that has most of it."""
        row = int(bare.sum(axis=1).argmax())
        window = _enlarged((slice(row, row + 1), slice(0, bare.shape[1])))
        off = (self._flattener.fine(prepared, window) - light.on(self._fine, window))[enlarge(bare[row : row + 1])]
        return max(colours.NOISE, 1.9 * float(np.median(np.abs(off))))


def _regions(changed: Mask) -> list[Blot]:
    """Changes with a margin round each. Specks and hairlines are left out."""
    thick = cv2.blur(changed.view(np.uint8) * np.uint8(9), (3, 3)) >= 4
    return [
        region
        for region in parts(grown(thick, 3))
        if np.count_nonzero(region.mask & changed[region.window]) * COARSE**2 >= LEAST_CHANGE_MM2
    ]


def _enlarged(window: Window) -> Window:
    rows, columns = (slice(side.start * COARSE, side.stop * COARSE) for side in window)
    return rows, columns


def enlarge(mask: Mask) -> Mask:
    """From the coarse plan to the fine."""
    return mask.repeat(COARSE, axis=0).repeat(COARSE, axis=1)


def _patch(window: Window, now: Floats, bare: Floats, inside: Mask, rim: Mask, noise: float) -> Patch:
    off = now - bare
    changed = (colours.dot(off, off) > (2.5 * noise) ** 2) & inside
    places = np.flatnonzero(changed)
    pixels, under = now.reshape(-1, 3).take(places, axis=0), bare.reshape(-1, 3).take(places, axis=0)
    cost = colours.mat_cost(pixels, under, colours.contrast(bare).take(places), noise)
    return Patch(window, now, bare, changed, pixels, cost, rim)
