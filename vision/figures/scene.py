"""One picture, segmented on the plan: where there is clay, clutter or an arm, and how high the clay is."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from calibration.camera import Viewpoint
from vision.figures.colours import Palette
from vision.figures.masks import Blob, Places, at, components, cropped, dilated, eroded, opened
from vision.figures.network import BORDER, CELL_MM, OUTPUTS, TO_CENTRE, Label
from vision.figures.plan import COARSE, Floats, Mask, Plan, Window
from vision.figures.segmentation import Region, chances_of
from vision.pictures import Picture

SPECK_MM2 = 30
HAND_MM2 = 4000  # A child's is larger.
FOREARM_MM2, FOREARM_RADIUS_MM = 16_000, 20  # What reaches in with this size is an arm, whatever it looks like.
BULKY_RADIUS_MM = 12  # Clutter that is thicker than dice and pencils could be a plain creature, such as a cube.
EMBEDDED = 0.25  # With this share of its edge against clay, bulky clutter is part of a creature.


class Scene:
    """Images of the whole plan, blank wherever nothing has changed.

    `colours` are as they would be in the empty picture's light. `clay`, `bulky` clutter and `arms` are lists of blobs.
    """

    def __init__(self, plan: Plan, view: Viewpoint, visible: Mask, regions: list[Region], tint: Floats) -> None:
        self.view, self.nadir = view, plan.cell(*view.position_mm[:2])
        self.labels = np.zeros((plan.height, plan.width), np.uint8)
        self.colours = np.zeros((plan.height, plan.width, 3), np.uint8)
        self.clay: list[Blob] = []
        self.bulky: list[Blob] = []
        self.arms: list[Blob] = []
        self._palettes: dict[Blob, Palette] = {}
        self._cells = np.zeros((plan.height // CELL_MM, plan.width // CELL_MM, OUTPUTS), np.float32)
        self._visible, self._inland = visible, eroded(np.pad(visible, 2), 2)[2:-2, 2:-2]
        for region in regions:
            self._add(region, tint)

    def outputs(self, places: Places) -> Floats:
        """A row of the network's outputs for each place."""
        return at(self._cells, places, CELL_MM)

    def borders(self, places: Places) -> Floats:
        """The chance that two creatures meet at each place."""
        return np.asarray(0.5 + 0.5 * np.tanh(self.outputs(places)[..., BORDER] / 2), np.float32)

    def clay_chances(self, places: Places) -> Floats:
        return chances_of(self.outputs(places))[..., Label.CLAY]

    def votes(self, places: Places) -> Places:
        """Where the clay at each place seems to have its creature's centre."""
        offsets = self.outputs(places)[..., TO_CENTRE]
        return np.asarray(places + offsets[..., 0] + 1j * offsets[..., 1], np.complex64)

    def area_mm2(self, blob: Blob) -> float:
        """As from straight above. At a slant, a ball covers more of the table than it stands over."""
        return blob.area / math.hypot(1, abs(blob.centre - self.nadir) / self.view.height_mm)

    def palette(self, blob: Blob) -> Palette:
        """The rim is left out, as it blends with the table."""
        if blob not in self._palettes:
            window = blob.around(1)
            inner = eroded(blob.on(window), 1)
            pixels = cropped(self.colours, window)[inner if inner.any() else blob.on(window)]
            self._palettes[blob] = Palette.of(pixels, self.area_mm2(blob))
        return self._palettes[blob]

    def in_sight(self, places: Places) -> Mask:
        height, width = self.labels.shape
        on_plan = (places.real >= 0) & (places.real < width) & (places.imag >= 0) & (places.imag < height)
        return np.asarray(on_plan & at(self._visible, places, COARSE))

    def at_the_edge(self, blob: Blob) -> bool:
        return not at(self._inland, blob.outline @ (1, 1j), COARSE).all()

    def _add(self, region: Region, tint: Floats) -> None:
        window = region.window
        cells = tuple(slice(side.start // CELL_MM, side.stop // CELL_MM) for side in window)
        cv2.copyTo(region.outputs, region.mask[::CELL_MM, ::CELL_MM].view(np.uint8), self._cells[cells])
        cv2.copyTo(cv2.transform(region.now, np.diag(1 / tint)), region.mask.view(np.uint8), self.colours[window])
        labels = region.labels * region.mask
        for arm in self._arms(labels, window):
            self.arms.append(arm)
            labels[arm.on(window)] = Label.ARM
        thick = opened(labels[::CELL_MM, ::CELL_MM] == Label.CLUTTER, BULKY_RADIUS_MM // CELL_MM)
        for bulky in components(enlarged(thick, CELL_MM), 1, window) if thick.any() else ():
            mask = dilated(bulky.on(window), BULKY_RADIUS_MM // 2) & (labels == Label.CLUTTER)
            if np.mean(labels[dilated(mask, 2) & ~mask] == Label.CLAY) > EMBEDDED:
                labels[mask] = Label.CLAY
            else:
                self.bulky.append(Blob.cut(mask, window))
        self.clay += components(labels == Label.CLAY, SPECK_MM2, window)
        cv2.copyTo(labels, region.mask.view(np.uint8), self.labels[window])

    def _arms(self, labels: Picture, window: Window) -> Iterator[Blob]:
        """An arm comes in from the edge of the picture. Whatever else the network takes for one becomes clay."""
        skin = labels == Label.ARM
        labels[skin] = Label.CLAY
        if not skin.any() and np.count_nonzero(labels) < FOREARM_MM2:
            return
        for thing in components(labels >= Label.CLAY, HAND_MM2 // 4, window):
            mask = thing.on(window)
            arm, at_the_edge = mask & skin, self.at_the_edge(thing)
            if at_the_edge and thing.area > FOREARM_MM2 and np.count_nonzero(arm) < thing.area / 4:
                thick = enlarged(opened(mask[::COARSE, ::COARSE].copy(), FOREARM_RADIUS_MM // COARSE))
                for limb in components(thick, FOREARM_MM2 // 2, window):
                    arm |= limb.on(window) & self.at_the_edge(limb)
            if np.count_nonzero(arm) > (min(HAND_MM2, thing.area / 2) if at_the_edge else FOREARM_MM2 // 2):
                yield Blob.cut(arm, window)


def enlarged(mask: Mask, cell_mm: int = COARSE) -> Mask:
    """From a coarser plan to the fine."""
    return mask.repeat(cell_mm, axis=0).repeat(cell_mm, axis=1)
