"""Collecting the places of a blank sheet from a live camera, and saying where it should lie next."""

import math
from typing import NamedTuple

import numpy as np

from calibration.blank import ENOUGH_PLACES, is_new_place
from calibration.blank_pictures import laid_on, landmarks_of
from calibration.boards import Image
from calibration.camera import Points
from calibration.errors import CalibrationError
from calibration.sheets import SheetView, find_sheets

STEADY = 0.004  # how far a corner of a sheet at rest seems to move, as a share of the sheet's diagonal
STEADY_PICTURES = 3
MOST_PLACES = 9
OFF_MIDDLE = 0.1  # of the sheet's diagonal: how far past the middle place, both ways, counts as towards a corner
CORNERS = {"top left": (-1, -1), "top right": (1, -1), "bottom right": (1, 1), "bottom left": (-1, 1)}
USUAL_SHEET = 0.28, 0.2  # A4 from 80 cm, as shares of the picture's long side
# Sheets that all lie one way cannot tell a camera's slant from the paper's shape, so the first is turned by 40 degrees.
SLANT = np.array([[0.77, -0.64], [0.64, 0.77]])
RIM_SHARE = 0.06  # of the picture, left clear round a suggested place


class Target(NamedTuple):
    """`name` is "middle" or one of `CORNERS`, and `outline` has four corner pixels."""

    name: str
    outline: Points


class SheetCoverage:
    """`sheets` are the places kept. It is replaced, never changed, so any thread may read it."""

    def __init__(self, bare: Image) -> None:
        self.sheets: tuple[SheetView, ...] = ()
        self.sees_sheet = False
        self._bare, self._landmarks = bare, landmarks_of(bare)
        self._steady: list[SheetView] = []

    def offer(self, picture: Image) -> bool:
        """Keep the sheet if it has rested somewhere new. Only the sheet need be still, not whoever stands by."""
        if picture.shape != self._bare.shape:
            raise CalibrationError("The picture has changed size or turned; go back, and clear the table again.")
        found = find_sheets(laid_on(self._landmarks, picture), self._bare)
        self.sees_sheet = bool(found)
        sheet = next((each for each in found if is_new_place(each, self.sheets)), None)
        self._steady = [] if sheet is None else [*(each for each in self._steady if sheet.apart(each) < STEADY), sheet]
        if sheet is None or len(self._steady) < STEADY_PICTURES:
            return False
        self.sheets, self._steady = (*self.sheets, sheet), []
        return True

    @property
    def is_enough(self) -> bool:
        count = len(self.sheets)
        return count >= MOST_PLACES or (count >= ENOUGH_PLACES and not _unvisited(self.sheets))

    @property
    def target(self) -> Target:
        """Only a suggestion: the table may end before the picture does."""
        sheets, size = self.sheets, np.array(self._bare.shape[1::-1])
        ways = np.array(list(CORNERS.values()))
        if not sheets:
            return Target("middle", size / 2 + (ways * USUAL_SHEET * size.max() / 2) @ SLANT)
        name = next(iter(_unvisited(sheets)), "top left")
        half = np.linalg.norm(sheets[0].corners[0] - sheets[0].middle) * np.divide(USUAL_SHEET, np.hypot(*USUAL_SHEET))
        room = np.maximum(size * (0.5 - RIM_SHARE) - half, 0)
        return Target(name, size / 2 + room * CORNERS[name] + ways * half)


def _unvisited(sheets: tuple[SheetView, ...]) -> list[str]:
    middle = min(sheets, key=lambda sheet: math.dist(2 * sheet.middle, sheet.size))
    least = OFF_MIDDLE * np.linalg.norm(middle.corners[0] - middle.corners[2])
    offsets = [sheet.middle - middle.middle for sheet in sheets]
    return [name for name, way in CORNERS.items() if not any((offset * way >= least).all() for offset in offsets)]
