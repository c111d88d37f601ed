"""One small drawn table that the tests of calibration and measuring share."""

from dataclasses import replace
from functools import cache

import cv2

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
