"""Fitting a lens to views of the board, and refusing views that cannot fix one."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.boards import BoardView
from calibration.camera import Lens, Points, raised
from calibration.errors import CalibrationError

FEWEST_VIEWS = 5
MOST_VIEWS = 60  # The fit slows with the cube of the count, and more views than this add nothing.
LEAST_TILT_DEGREES = 12.0
SANE_DEGREES = 20.0, 140.0
WORST_RMS_SHARE = 0.001  # of the picture's diagonal
WORST_FOCAL_SHARE = 0.025  # one standard deviation
SIZE_SLACK_PX = 2

TOO_ALIKE = "The views of the board are too alike; tilt it left, right, towards you and away, and try again."


@dataclass(frozen=True)
class LensFit:
    """`reach` is how far out the views went: 0 at the middle of the picture and 1 in its corners."""

    lens: Lens
    rms_px: float
    views: tuple[BoardView, ...]
    reach: float

    @property
    def views_used(self) -> int:
        return len(self.views)


@dataclass(frozen=True)
class _Solution:
    lens: Lens
    rms_px: float
    focal_deviation_px: float
    errors_px: Points
    normals: Points


def same_size(a: tuple[int, int], b: tuple[int, int]) -> bool:
    """Whether two pictures are one size, give or take the stray row or column that an editor leaves."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= SIZE_SLACK_PX


def fit_lens(views: Sequence[BoardView]) -> LensFit:
    """Fit the commonest size of picture. Views of another size, and blurred or bent ones, are left out."""
    _demand_enough(len(views), "")
    size = Counter(view.size for view in views).most_common(1)[0][0]
    views = [view for view in views if same_size(view.size, size)]
    _demand_enough(len(views), " of one size")
    views = _most_varied(views)
    solution = _solve(views, size, cv2.CALIB_FIX_K3)
    limit_px = max(3 * float(np.median(solution.errors_px)), 0.5)
    sharp = [view for view, error in zip(views, solution.errors_px, strict=True) if error <= limit_px]
    if FEWEST_VIEWS <= len(sharp) < len(views):
        views, solution = sharp, _solve(sharp, size, cv2.CALIB_FIX_K3)
    # The last distortion term runs wild outside the views, so only a lens that plainly needs it gets it.
    fuller = _solve(views, size, 0)
    if fuller.rms_px < 0.9 * solution.rms_px:
        solution = fuller
    _check(solution)
    half = np.array(size) / 2
    reach = max(np.linalg.norm(view.pixels - half, axis=1).max() for view in views) / np.linalg.norm(half)
    return LensFit(solution.lens, solution.rms_px, tuple(views), float(reach))


def _demand_enough(count: int, qualifier: str) -> None:
    if count < FEWEST_VIEWS:
        raise CalibrationError(
            f"The board was found in {count} view{'s' * (count != 1)}{qualifier} and {FEWEST_VIEWS} are needed; "
            "show it sharp, whole and well lit, in different places and at different tilts."
        )


def _most_varied(views: list[BoardView]) -> list[BoardView]:
    """Repeats would only make the fit look surer than it is, so each pick is the view least like those so far."""
    looks = np.array([look_of(view) for view in views])
    picked = [0]
    distances = np.abs(looks - looks[0]).max(axis=1)
    while len(picked) < MOST_VIEWS and distances.max() > 1.0:
        picked.append(int(distances.argmax()))
        distances = np.minimum(distances, np.abs(looks - looks[picked[-1]]).max(axis=1))
    if len(picked) < FEWEST_VIEWS:
        raise CalibrationError(TOO_ALIKE)
    return [views[index] for index in sorted(picked)]


def look_of(view: BoardView) -> Points:
    """The pixels of the box around the corners found."""
    (left, top), (right, bottom) = view.board_mm.min(axis=0), view.board_mm.max(axis=0)
    box = np.array([[[left, top], [right, top], [right, bottom], [left, bottom]]])
    homography = cv2.findHomography(view.board_mm, view.pixels)[0]
    return np.zeros(8) if homography is None else np.ravel(cv2.perspectiveTransform(box, homography)).astype(np.float64)


def _solve(views: Sequence[BoardView], size: tuple[int, int], flags: int) -> _Solution:
    boards = [raised(view.board_mm).astype(np.float32) for view in views]
    pixels = [view.pixels.astype(np.float32) for view in views]
    try:
        rms, matrix, distortion, turns, _, deviations, _, errors = cv2.calibrateCameraExtended(
            boards, pixels, size, np.eye(3), np.zeros(5), flags=flags
        )
    except cv2.error:
        raise CalibrationError(TOO_ALIKE) from None
    fx, _, cx, _, fy, cy = map(float, np.ravel(matrix)[:6])
    lens = Lens(*size, fx, fy, cx, cy, tuple(map(float, np.ravel(distortion)[:5])))
    normals = np.array([cv2.Rodrigues(turn)[0][:, 2] for turn in turns], np.float64)
    return _Solution(lens, rms, float(np.ravel(deviations)[0]), np.ravel(errors).astype(np.float64), normals)


def _check(solution: _Solution) -> None:
    lens = solution.lens
    if not solution.rms_px <= WORST_RMS_SHARE * math.hypot(lens.width, lens.height):
        raise CalibrationError(
            f"No lens fits these views (they are {solution.rms_px:.1f} pixels out); "
            "stick the board to something stiff, hold it still, and keep zoom and focus fixed."
        )
    # Boards that are all parallel fit a near wide lens as well as a far narrow one.
    widest = math.degrees(math.acos(min(1.0, float(np.abs(solution.normals @ solution.normals.T).min()))))
    if widest < LEAST_TILT_DEGREES or not solution.focal_deviation_px <= WORST_FOCAL_SHARE * lens.fx:
        raise CalibrationError(TOO_ALIKE)
    if not SANE_DEGREES[0] <= lens.diagonal_degrees <= SANE_DEGREES[1]:
        raise CalibrationError(
            f"These views give a field of view of {lens.diagonal_degrees:.0f} degrees, which no table camera has; "
            "zoom to an ordinary view and tilt the board more."
        )
