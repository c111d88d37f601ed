"""One small drawn table that the tests of calibration and measuring share."""

from dataclasses import replace
from functools import cache

import cv2

from vision.synthetic.table import DrawnTable, Setting

cv2.setNumThreads(1)

SMALL = Setting(size=(1280, 720), height_mm=720)


@cache
def table(**changes):
    return DrawnTable(replace(SMALL, **changes))


@cache
def calibration():
    return table().calibrate()
