"""Segmenting one part of the plan: from the network's chances for each cell to a label for each millimetre."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.figures.colours import alike, features_of
from vision.figures.masks import opened
from vision.figures.network import CELL_MM, Label, segment
from vision.figures.plan import Floats, Mask, Window
from vision.pictures import Picture

MOST_LOGIT = 30.0
CERTAIN = 0.97  # Colours are learnt from what is this surely solid, and decide only what is less certain.
NEAR_CELLS = 9  # across the square in which they are learnt
COLOUR_ODDS = 12.0  # for a doubtful pixel that has the colour of the solid beside it, and not of the shaded table
CLUTTER_ODDS = 2.0  # The tip of a limb looks much like a pea, and costs more to get wrong.
PLAIN_CLUTTER = 0.9  # Clutter that is less certain than this may be part of...
BODY_RADIUS_CELLS = 6  # ...a round body, if it is in something this thick that is partly clay.


@dataclass(frozen=True, eq=False)
class Region:
    """A part of the plan that has changed. `now` and `bare` cover `window`, and only `mask` of it counts.

    The camera was `camera_mm` above the place `nadir`.
    """

    window: Window
    mask: Mask
    now: Picture
    bare: Picture
    nadir: complex
    camera_mm: float

    @cached_property
    def outputs(self) -> Floats:
        corner = complex(self.window[1].start, self.window[0].start)
        return segment(self.now, self.bare, corner - self.nadir, self.camera_mm)

    @cached_property
    def labels(self) -> Picture:
        return labelled(self.outputs, self.now, self.bare)


def chances_of(outputs: Floats) -> Floats:
    """Of each `Label`, along the last axis."""
    odds = np.exp(outputs[..., : len(Label)].clip(-MOST_LOGIT, MOST_LOGIT))
    return np.asarray(odds / (odds @ np.ones((len(Label), 1), np.float32)))


def labelled(outputs: Floats, now: Picture, bare: Picture) -> Picture:
    """Shadow is labelled as table. The network gives each cell's shares, so edges fall between cells."""
    _, _, clay, clutter, arm = (np.asarray(each, np.float32) for each in cv2.split(chances_of(outputs)))
    solid = clay + clutter + arm
    bodies = opened(solid > 1 / 2, BODY_RADIUS_CELLS) & (clutter < PLAIN_CLUTTER * solid)
    clay[bodies], clutter[bodies] = (clay + clutter)[bodies], 0
    fine = cv2.resize(cv2.merge([clay, clutter, arm]), now.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    clay, clutter, arm = (np.asarray(each, np.float32) for each in cv2.split(fine))
    labels = np.full(clay.shape, Label.CLAY, np.uint8)
    labels[clutter > CLUTTER_ODDS * clay] = Label.CLUTTER
    labels[arm > np.maximum(clay, clutter)] = Label.ARM
    labels[_sharpened(clay + clutter + arm, solid > CERTAIN, now, bare) < 1 / 2] = Label.TABLE
    return labels


def _sharpened(solid: Floats, certain: Mask, now: Picture, bare: Picture) -> Floats:
    """Where the network is in doubt and colour is not, colour decides. Brown on brown is left to the network."""
    rows, columns = np.nonzero((solid > 1 - CERTAIN) & (solid < CERTAIN))
    cells = rows // CELL_MM, columns // CELL_MM
    known = cv2.copyTo(cv2.cvtColor(now[::CELL_MM, ::CELL_MM], cv2.COLOR_BGR2BGRA), certain.view(np.uint8))
    sums = cv2.boxFilter(known, cv2.CV_32F, (NEAR_CELLS, NEAR_CELLS), normalize=False)[cells]
    pixels, table = now[rows, columns].astype(np.float32), bare[rows, columns] + np.float32(1)
    shade = np.minimum(pixels.sum(axis=1) / table.sum(axis=1), 1)[:, None]
    seen, beside = features_of(pixels), features_of(sums[:, :3] / np.maximum(sums[:, 3:] / 255, 1))
    evidence = (alike(seen, beside) - alike(seen, features_of(table * shade))) * (sums[:, 3] > 0)
    odds = solid[rows, columns] / (1 - solid[rows, columns]) * COLOUR_ODDS**evidence
    solid[rows, columns] = odds / (1 + odds)
    return np.asarray(cv2.blur(solid, (3, 3)), np.float32)
