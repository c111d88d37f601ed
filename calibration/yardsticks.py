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
from calibration.sheets import find_sheet
from calibration.verdict import Check

CARD = Paper("bank card", 85.6, 53.98)  # ISO/IEC 7810 ID-1, as loyalty and library cards are too
CARD_THICKNESS_MM = 0.76
SHAPE_SLACK = 0.04
EDGE_SLACK_PX = 0.5  # Glare and the card's own shadow move its edges.


class NoYardstick(CalibrationError):
    """Nothing of a known size was found, which says nothing about the calibration."""


def check_on_yardstick(calibration: Calibration, picture: Image, bare: Image) -> Check:
    """Raises CalibrationError if it measures badly. `bare` is the same view without it."""
    view = calibration.for_size(picture.shape[1], picture.shape[0]).view
    found = find_sheet(picture, np.asarray(cv2.resize(bare, picture.shape[1::-1]), np.uint8), blank=False)
    if found is None:
        raise NoYardstick("No card or sheet was found; lay a bank card flat, on a part of the table of another colour.")
    corners = view.to_mat(found.corners, CARD_THICKNESS_MM / 2)
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
    short_mm, long_mm = sorted((sides[:2] + sides[2:]) / 2)
    known = min(CARD, *PAPERS.values(), key=lambda each: abs(each.long_mm / each.short_mm - long_mm / short_mm))
    if abs(math.log(known.long_mm / known.short_mm * short_mm / long_mm)) > SHAPE_SLACK:
        raise NoYardstick("That is not the shape of a bank card or of a sheet of paper; lay one of them flat.")
    what = "The bank card's length" if known is CARD else f"The {known.name} sheet's length"
    check = Check(what, known.long_mm, float(long_mm), EDGE_SLACK_PX / view.px_per_mm(*corners.mean(axis=0)))
    if check.grade == "poor":
        raise CalibrationError(
            f"{what} measures {long_mm:.1f} mm, not {known.long_mm:.1f}; set the table up again, with one sheet of "
            "A4 or Letter, or with the true length of the printed ruler."
        )
    return check
