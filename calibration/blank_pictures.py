"""A set-up from pictures of a blank sheet alone, in which the bare table has to be pieced together."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.blank import BlankFit, fit_blank, is_new_place
from calibration.boards import Image
from calibration.bumps import area_of
from calibration.errors import CalibrationError
from calibration.landmarks import Landmarks, pyramid_of, working_copy
from calibration.paper import Paper
from calibration.record import Calibration
from calibration.relocation import STILL_DOUBTS, is_believable, moved_mm
from calibration.sheet_fit import usual_view
from calibration.sheets import SheetView, exposure_gain, find_sheet

LONGEST_PX = 1920  # A sheet's edges are traced no better in a larger picture.
ROUGH_PX = 640  # The sheets are first found in copies this long, only to leave them out of the bare table.
MOST_SHAKE_MM = 30.0  # as seen from a metre; a camera that moved more between pictures was not on its stand
STEADYING_ROUNDS = 2  # The first is against a bare table that the shaking has blurred.
SHEET_MARGIN = 1.08  # Its shadow is left out with it.


def fit_pictures(
    pictures: Sequence[tuple[str, Image]], paper: Paper | None, notes: list[str]
) -> tuple[BlankFit, Image]:
    """The fit and the bare table, from named pictures of one size. `notes` is told of each that is left out."""
    if not pictures:
        raise CalibrationError("There is no picture of a blank sheet at the size of the others; take them again.")
    steady, bare = _steadied([picture for _, picture in pictures])
    names: list[str] = []
    sheets: list[SheetView] = []
    for (name, _), picture in zip(pictures, steady, strict=True):
        sheet = find_sheet(picture, bare)
        if sheet is None:
            notes.append(f"Left out: {name} shows no whole blank sheet.")
        elif not is_new_place(sheet, sheets):
            notes.append(f"Left out: {name} shows the sheet where it has lain already.")
        else:
            names.append(name)
            sheets.append(sheet)
    fit = fit_blank(sheets, paper)
    if fit.left_out is not None:
        notes.append(f"Left out: the sheet in {names[fit.left_out]} was not lying flat, or the camera had moved.")
    return fit, bare


def _steadied(pictures: Sequence[Image]) -> tuple[list[Image], Image]:
    """The pictures and the bare table, all from one viewpoint. Pressing the shutter moves a phone on its tripod.

    A picture that cannot be laid on the rest stays as it is, and its sheet then fails the test of the fit.
    """
    steady = list(pictures)
    for _ in range(STEADYING_ROUNDS):
        bare = _bare_table(steady)
        landmarks = landmarks_of(bare)
        laid = [laid_on(landmarks, picture) for picture in steady]
        if all(new is old for new, old in zip(laid, steady, strict=True)):
            return steady, bare
        steady = laid
    return steady, _bare_table(steady)


def landmarks_of(bare: Image) -> Landmarks:
    """Before the camera is known, the usual one serves to tell a shake."""
    view = usual_view((bare.shape[1], bare.shape[0]))
    return Landmarks(working_copy(bare), view, area_of(Calibration(view)))


def laid_on(landmarks: Landmarks, picture: Image) -> Image:
    """The picture with any small shake of the camera taken out, or else the very same picture."""
    found = landmarks.aligned(pyramid_of(working_copy(picture)), landmarks.view)
    shake_mm = moved_mm(landmarks.view, found.view, landmarks.area_mm)
    if not is_believable(found) or not STILL_DOUBTS * found.doubt_mm < shake_mm < MOST_SHAKE_MM:
        return picture
    size = picture.shape[1], picture.shape[0]
    turn = cv2.findHomography(found.view.to_pixels(landmarks.area_mm), landmarks.view.to_pixels(landmarks.area_mm))[0]
    return np.asarray(cv2.warpPerspective(picture, turn, size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE), np.uint8)


def _bare_table(pictures: Sequence[Image]) -> Image:
    """The mean of the pictures, each without its sheet, and all at the exposure of the first."""
    scale = min(1.0, ROUGH_PX / max(pictures[0].shape))
    smalls = [
        np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
        for picture in pictures
    ]
    gains = [exposure_gain(smalls[0], small) for small in smalls]
    levelled = [(small * gain).clip(0, 255).astype(np.uint8) for small, gain in zip(smalls, gains, strict=True)]
    # Where the places overlap, the sheet is in most pictures. It is seldom darker than the table.
    roughs = _median(levelled), np.min(levelled, axis=0)
    height, width = pictures[0].shape[:2]
    total, weights = np.zeros((height, width, 3), np.float32), np.zeros((height, width), np.float32)
    for picture, small, gain in zip(pictures, smalls, gains, strict=True):
        sheet = next(filter(None, (find_sheet(small, rough) for rough in roughs)), None)
        weight = np.full((height, width), 0.01 if sheet is None else 1.0, np.float32)  # It may hide a hand.
        if sheet is not None:
            corners = (sheet.middle + SHEET_MARGIN * (sheet.corners - sheet.middle) + 0.5) / scale
            cv2.fillConvexPoly(weight, corners.astype(np.int32), 1e-5)
        total += picture * gain.astype(np.float32) * weight[..., None]
        weights += weight
    return np.asarray(cv2.convertScaleAbs(total / weights[..., None]), np.uint8)


def _median(pictures: Sequence[Image]) -> Image:
    return np.asarray(np.sort(pictures, axis=0)[(len(pictures) - 1) // 2], np.uint8)
