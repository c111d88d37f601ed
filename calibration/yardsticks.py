"""Testing a calibration on something of a standard size that had no part in it: a bank card, or a blank sheet.

This is the only test of the scale itself. A5 has the shape of A4, and a scaled print agrees with its own tags.
"""

import math

import cv2
import numpy as np

from calibration.boards import Image
from calibration.errors import CalibrationError
from calibration.paper import PAPERS, Paper
from calibration.record import Calibration
from calibration.sheets import find_sheets
from calibration.verdict import Check

CARD = Paper("bank card", 85.6, 53.98)  # ISO/IEC 7810 ID-1, as loyalty and library cards are too
CARD_THICKNESS_MM = 0.76
SHAPE_SLACK = 0.04
FARTHEST_SCALE = 1.6  # A5 or A3 in place of A4 gives 1.41. Anything farther out is some other thing.
EDGE_SLACK_PX = 0.5  # Glare and the card's own shadow move its edges.
REMEDY = "set up again with a single sheet of A4 or Letter, or with the true length of the printed ruler"


class NoYardstick(CalibrationError):
    """Nothing of a known size was found, which says nothing about the calibration."""


def check_on_yardstick(calibration: Calibration, picture: Image, bare: Image, *, paper: bool = False) -> Check:
    """`bare` is the same view without it. Only with `paper` will a blank sheet do, as it cannot test itself."""
    view = calibration.for_size(picture.shape[1], picture.shape[0]).view
    for found in find_sheets(picture, np.asarray(cv2.resize(bare, picture.shape[1::-1]), np.uint8), blank=False):
        corners = view.to_mat(found.corners, CARD_THICKNESS_MM / 2)
        sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
        short_mm, long_mm = sorted((sides[:2] + sides[2:]) / 2)
        for known in (CARD, *(PAPERS.values() if paper else ())):
            shape, size = known.long_mm / known.short_mm * short_mm / long_mm, long_mm / known.long_mm
            if abs(math.log(shape)) <= SHAPE_SLACK and 1 / FARTHEST_SCALE <= size <= FARTHEST_SCALE:
                what = "The bank card's length" if known is CARD else f"The {known.name} sheet's length"
                slack_mm = EDGE_SLACK_PX / view.px_per_mm(*corners.mean(axis=0))
                return Check(what, known.long_mm, float(long_mm), slack_mm, remedy=REMEDY)
    raise NoYardstick("No bank card was found; lay one flat, on a part of the table that is of another colour.")
