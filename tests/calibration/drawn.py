"""One small drawn table that the tests of calibration and measuring share."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from calibration.sheets import SheetView
from vision.synthetic.sheets import Sheet
from vision.synthetic.table import DrawnTable, Setting

cv2.setNumThreads(1)

SMALL = Setting(size=(1280, 720), height_mm=720)
SHEETS = [Sheet(*place) for place in ((0, 0, 8), (-265, 115, -5), (270, 112, 6), (262, -115, -9), (-268, -110, 3))]
KITCHEN = {"mat": "wood", "colour": (70, 110, 160), "tags": (), "tilt_degrees": 12}


@cache
def table(**changes):
    return DrawnTable(replace(SMALL, **changes))


@cache
def calibration():
    return table().calibrate()


def traced(view, sheet, pad_mm=0.0, stretch=1.0, seed=0):
    """The sheet as a good tracing would give it, with no picture drawn. A pad's outline takes in its near sides."""
    places, heights = sheet.outline()
    top, bottom = (view.to_pixels(places, heights + up).reshape(4, -1, 2) * (1, stretch) for up in (pad_mm, 0))
    reach = [np.linalg.norm(each.mean(axis=1) - top.mean(axis=(0, 1)), axis=1) for each in (top, bottom)]
    sides = np.where((reach[0] >= reach[1])[:, None, None], top, bottom)
    edges = sides[:, 2::4] + np.random.default_rng(seed).normal(0, 0.05, (4, 6, 2))
    return SheetView(sides[:, 0], edges, (view.lens.width, round(view.lens.height * stretch)))
