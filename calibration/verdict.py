"""How good a calibration is, judged on lengths that had no part in the fit."""

import math
from dataclasses import dataclass

import numpy as np

from calibration.boards import BoardView, Image
from calibration.errors import CalibrationError
from calibration.record import Calibration
from calibration.table import plane_from_tags, side_mm
from calibration.tags import TAG_MM, find_tags

DIE_MM = 16.0
SMALLEST_DIE_PX = 18.0
GOOD_SHARE, FAIR_SHARE = 0.01, 0.025  # of the length: 2 mm and 5 mm in a handspan


@dataclass(frozen=True)
class Check:
    """A known length, and what the camera made of it. `slack_mm` of the error may be the reading's own."""

    what: str
    true_mm: float
    measured_mm: float
    slack_mm: float = 0.0

    @property
    def error_mm(self) -> float:
        return abs(self.measured_mm - self.true_mm)

    @property
    def grade(self) -> str:
        share = (self.error_mm - self.slack_mm) / self.true_mm
        return "good" if share <= GOOD_SHARE else "fair" if share <= FAIR_SHARE else "poor"

    def __str__(self) -> str:
        return (
            f"{self.what} is {self.true_mm:.1f} mm and measures {self.measured_mm:.1f} mm: "
            f"{self.error_mm:.1f} mm out, which is {self.grade}."
        )


def check_on_board(calibration: Calibration, board: BoardView) -> Check:
    """The longest length on the board, lying somewhere other than where the table was fitted."""
    apart = np.linalg.norm(board.board_mm[:, None] - board.board_mm, axis=2)
    ends = list(np.unravel_index(apart.argmax(), apart.shape))
    return Check("The board's diagonal", float(apart.max()), math.dist(*calibration.view.to_mat(board.pixels[ends])))


def check_on_tags(calibration: Calibration, tag_mm: float = TAG_MM) -> Check | None:
    """The worst of the corner tags, after a fit that used only the board."""
    # Blur and sharpening move a black edge by up to half a pixel, and a side has two.
    checks = [
        Check("A corner tag's side", tag_mm, side_mm(corners), 1 / calibration.view.px_per_mm(*corners[0]))
        for corners in calibration.tags.values()
    ]
    return max(checks, key=lambda check: check.error_mm, default=None)


def check_revisit(before: Calibration, picture: Image) -> Check | None:
    """The worst tag, each measured on the plane that the others give."""
    lens = before.for_size(picture.shape[1], picture.shape[0]).view.lens
    pixels = {tag: quad for tag, quad in find_tags(picture) if tag in before.tags}
    checks = []
    for tag, quad in pixels.items() if len(pixels) >= 3 else ():
        view = plane_from_tags(lens, before.tags, {other: pixels[other] for other in pixels if other != tag})
        checks.append(Check("A corner tag's side", side_mm(before.tags[tag]), side_mm(view.to_mat(quad))))
    return max(checks, key=lambda check: check.error_mm, default=None)


def die_px(calibration: Calibration) -> float:
    """How wide an ordinary die looks in the tray, or with no tray in the middle of the picture."""
    left, top, right, bottom = calibration.tray or (0, 0, *calibration.size)
    x_mm, y_mm = calibration.view.to_mat([((left + right) / 2, (top + bottom) / 2)])[0]
    return DIE_MM * calibration.view.px_per_mm(x_mm, y_mm)


def dice_are_big_enough(calibration: Calibration) -> bool:
    return round(die_px(calibration)) >= SMALLEST_DIE_PX


def dice_advice(calibration: Calibration) -> str:
    wide = die_px(calibration)
    if dice_are_big_enough(calibration):
        return f"A {DIE_MM:.0f} mm die is {wide:.0f} pixels wide here: big enough."
    lower_cm = math.floor(calibration.view.height_mm * wide / SMALLEST_DIE_PX / 10)
    return (
        f"A {DIE_MM:.0f} mm die is only {wide:.0f} pixels wide here, and {SMALLEST_DIE_PX:.0f} are needed: lower the "
        f"camera to {lower_cm} cm, or use dice of {math.ceil(DIE_MM * SMALLEST_DIE_PX / wide)} mm."
    )


def warnings(calibration: Calibration) -> list[str]:
    """What will work less well than it could."""
    found = []
    if len(calibration.tags) < 4:
        found.append(f"{len(calibration.tags)} of the 4 corner tags were found; following a bumped camera takes 2.")
    if calibration.view.tilt_degrees > 25:
        found.append(
            f"The camera is {calibration.view.tilt_degrees:.0f} degrees from straight down, "
            "so more gaps will be too close to call."
        )
    return found


def demand_usable(check: Check | None) -> None:
    """Refuse a calibration that is known to measure badly."""
    if check is not None and check.grade == "poor":
        raise CalibrationError(
            f"{check.what} measures {check.measured_mm:.1f} mm, not {check.true_mm:.1f}; flatten the board and tags, "
            "print them at one scale, and show the board near the picture's corners too."
        )
