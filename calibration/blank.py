"""Setting a table up with no printer: from a blank sheet in several places to a tested calibration."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.camera import Points, as_points
from calibration.errors import CalibrationError
from calibration.lens import SANE_DEGREES
from calibration.paper import PAPERS, Paper
from calibration.record import Calibration
from calibration.sheet_fit import SheetFit, fit_sheets
from calibration.sheets import SheetView
from calibration.table import STEEPEST_DEGREES
from calibration.verdict import GOOD_SHARE, Check

FEWEST_PLACES, ENOUGH_PLACES = 3, 5
NEW_PLACE = 0.25  # how far a corner must be from those of every earlier place, as a share of the sheet's diagonal
LEAST_SPREAD = 2.0  # the area round all the places, in sheets
SMALL_AREA_SHARE = 0.3  # of the picture
CLEAR_LEAD = 25.0  # squared standard deviations by which one paper must fit better than another
WORST_RMS_MM = 0.8  # of the edges about their rectangles
MOST_COST_EACH = 5.0  # squared standard deviations for each place; a flat sheet of the right size gives 1 to 3.5
ODD_COST_SHARE = 0.25  # A place is at fault only if the misfit falls to this without it.
HEIGHTS_MM = 200.0, 3000.0
USUAL_HEIGHTS_MM = 450.0, 1400.0  # from a desk stand to a tall tripod or a ceiling lamp

# A fault that every place shares cannot show when one is left out, but it does bend the rectangles.
ODD_SHEET = (
    "The sheet is not quite the shape of flat {}, so lengths may be out; "
    "use one uncurled sheet, not a pad or a notebook's page, and a picture that is not stretched."
)


class UnclearPaper(CalibrationError):
    """A4 and Letter fit alike. Seen at a slant, sheets that all lie the same way can do that."""


@dataclass(frozen=True, eq=False)
class BlankFit:
    """`check` is the worst side of any sheet, measured with that sheet left out. `left_out` indexes the sheets.

    `size_warning` is empty unless the sheet may not be of the paper's size, which only a bank card can settle.
    """

    calibration: Calibration
    paper: Paper
    check: Check
    rms_px: float
    places: int
    left_out: int | None
    notes: tuple[str, ...]

    @property
    def size_warning(self) -> str:
        """A5 and A3 have the shape of A4, and put the camera 1.41 times too high or too low."""
        height_mm = self.calibration.view.height_mm
        if self.paper != PAPERS["a4"] or USUAL_HEIGHTS_MM[0] <= height_mm <= USUAL_HEIGHTS_MM[1]:
            return ""
        other, scale = ("A5", 1 / math.sqrt(2)) if height_mm > USUAL_HEIGHTS_MM[1] else ("A3", math.sqrt(2))
        seeming_cm, true_cm = (5 * round(height_mm * share / 50) for share in (1, scale))
        return (
            f"The camera seems {seeming_cm} cm above the table. If it is nearer {true_cm} cm, "
            f"the sheet is {other}: start again with A4, or test with a card."
        )


def is_new_place(sheet: SheetView, earlier: Sequence[SheetView]) -> bool:
    return all(sheet.apart(other) >= NEW_PLACE for other in earlier)


def fit_blank(sheets: Sequence[SheetView], paper: Paper | None = None) -> BlankFit:
    """With no `paper`, its shape says which it is. A fit that is known to measure badly raises CalibrationError."""
    _demand_spread(sheets)
    fit, left_out = _fit_paper(sheets, paper), None
    check, others = _cross_checked(sheets, fit)
    if check.grade != "good" and len(sheets) >= ENOUGH_PLACES:
        # One sheet may have lain on a pencil, or over the table's edge.
        odd = min(range(len(sheets)), key=lambda index: others[index].cost)
        rest = [sheet for index, sheet in enumerate(sheets) if index != odd]
        without = _fit_paper(rest, paper)
        # A place that is only of another shape may be the one that gives a wrong paper away, so it stays.
        size = math.sqrt(math.prod(without.sides_mm(sheets[odd])) / (without.paper.long_mm * without.paper.short_mm))
        is_odd = without.cost < ODD_COST_SHARE * fit.cost and abs(size - 1) > GOOD_SHARE
        if is_odd and (better := _cross_checked(rest, without)[0]).grade == "good":
            sheets, fit, check, left_out = rest, without, better, odd
    _demand_sane(fit, check)
    hull = _hull(sheets)
    area = tuple((round(x, 1), round(y, 1)) for x, y in fit.view.to_mat(hull).tolist())
    notes = []
    if cv2.contourArea(hull.astype(np.float32)) < SMALL_AREA_SHARE * np.prod(sheets[0].size):
        notes.append("The sheet lay in a small part of the picture; lengths far from there have not been tested.")
    return BlankFit(Calibration(fit.view, area=area), fit.paper, check, fit.rms_px, len(sheets), left_out, tuple(notes))


def _demand_spread(sheets: Sequence[SheetView]) -> None:
    count = len(sheets)
    if count < FEWEST_PLACES:
        raise CalibrationError(
            f"A blank sheet was found in {count} place{'s' * (count != 1)} and {FEWEST_PLACES} are needed; lay it flat "
            "and wholly in view, in the middle and towards each corner. On a white table, use coloured paper."
        )
    one = np.mean([cv2.contourArea(sheet.corners.astype(np.float32)) for sheet in sheets])
    if cv2.contourArea(_hull(sheets).astype(np.float32)) < LEAST_SPREAD * one:
        raise CalibrationError("The sheet's places are too close together; lay it towards each corner of the table.")


def _hull(sheets: Sequence[SheetView]) -> Points:
    return as_points(cv2.convexHull(np.vstack([sheet.corners for sheet in sheets]).astype(np.float32)))


def _fit_paper(sheets: Sequence[SheetView], named: Paper | None) -> SheetFit:
    fits = {paper: fit_sheets(sheets, paper) for paper in PAPERS.values()}
    best, second, *_ = sorted(fits.values(), key=lambda fit: fit.cost)
    is_clear = second.cost >= 1.5 * best.cost + CLEAR_LEAD
    if named is None:
        if not is_clear and _rms_mm(best) <= WORST_RMS_MM / 2:
            raise UnclearPaper("The sheet could be A4 or Letter; say which, or lay it once more, turned another way.")
        return best
    if is_clear and best.paper != named and _rms_mm(best) <= WORST_RMS_MM / 2:
        raise CalibrationError(
            f"The sheet has the shape of {best.paper.name}, not {named.name}; name the paper that it is, or none."
        )
    return fits[named]


def _cross_checked(sheets: Sequence[SheetView], fit: SheetFit) -> tuple[Check, list[SheetFit]]:
    """The worst side, and the fit without each sheet."""
    checks, others = [], []
    for index, sheet in enumerate(sheets):
        others.append(fit_sheets([*sheets[:index], *sheets[index + 1 :]], fit.paper, near=fit))
        long_mm, short_mm = others[-1].sides_mm(sheet)
        checks.append(Check(f"The {fit.paper.name} sheet's length", fit.paper.long_mm, long_mm))
        checks.append(Check(f"The {fit.paper.name} sheet's width", fit.paper.short_mm, short_mm))
    doubts = (ODD_SHEET.format(fit.paper.name),) * (fit.cost > MOST_COST_EACH * len(sheets))
    return replace(max(checks, key=lambda check: check.share), doubts=doubts), others


def _rms_mm(fit: SheetFit) -> float:
    return fit.rms_px / fit.view.px_per_mm(0, 0)


def _demand_sane(fit: SheetFit, check: Check) -> None:
    view = fit.view
    plausible = SANE_DEGREES[0] <= view.lens.diagonal_degrees <= SANE_DEGREES[1]
    plausible &= HEIGHTS_MM[0] <= view.height_mm <= HEIGHTS_MM[1]
    if check.grade == "poor" or not plausible or not _rms_mm(fit) <= WORST_RMS_MM:
        raise CalibrationError(
            "The sheet does not measure the same everywhere; use one flat sheet of A4 or Letter on a flat table, "
            "keep the camera and its zoom still, and see that its app does not stretch the picture."
        )
    if view.tilt_degrees > STEEPEST_DEGREES:
        raise CalibrationError(
            f"The camera is {view.tilt_degrees:.0f} degrees from straight down, and {STEEPEST_DEGREES:.0f} is the "
            "most; raise it, or bring it nearer the table."
        )
