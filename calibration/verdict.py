"""How good a calibration is, judged on lengths that had no part in the fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from calibration import prints
from calibration.boards import BoardView, Image
from calibration.bumps import TOO_PLAIN_TO_FOLLOW, can_follow
from calibration.errors import CalibrationError
from calibration.record import Calibration
from calibration.table import TableFit, plane_from_tags, side_mm
from calibration.tags import TAG_MM, find_tags

DIE_MM = 16.0
SMALLEST_DIE_PX = 18.0
GOOD_SHARE, FAIR_SHARE = 0.01, 0.025  # of the length: 2 mm and 5 mm in a handspan
TAG_SLACK_PX = 0.15

NO_TAGS = "With no tags to go by, a board on a thick backing would make every length read short; use thin card."


@dataclass(frozen=True)
class Check:
    """A known length, and what the camera made of it. `slack_mm` of the error may be the reading's own.

    `doubts` are sentences on faults that this length cannot show. With any, the grade is no better than fair.
    """

    what: str
    true_mm: float
    measured_mm: float
    slack_mm: float = 0.0
    doubts: tuple[str, ...] = ()
    remedy: str = (
        "flatten the board and tags, print them at one scale, and show the board near the picture's corners too"
    )

    @property
    def error_mm(self) -> float:
        return abs(self.measured_mm - self.true_mm)

    @property
    def share(self) -> float:
        return (self.error_mm - self.slack_mm) / self.true_mm

    @property
    def grade(self) -> Literal["good", "fair", "poor"]:
        if not self.share <= FAIR_SHARE:
            return "poor"
        return "good" if self.share <= GOOD_SHARE and not self.doubts else "fair"

    def __str__(self) -> str:
        return (
            f"{self.what} is {self.true_mm:.1f} mm and measures {self.measured_mm:.1f} mm: "
            f"{self.error_mm:.1f} mm out, which is {self.grade}."
        )


def check_on_board(calibration: Calibration, board: BoardView, backing_mm: float = 0.0) -> Check:
    """The longest length on the board, lying somewhere other than where the table was fitted."""
    apart = np.linalg.norm(board.board_mm[:, None] - board.board_mm, axis=2)
    ends = list(np.unravel_index(apart.argmax(), apart.shape))
    measured_mm = math.dist(*calibration.view.to_mat(board.pixels[ends], backing_mm))
    return Check("The board's diagonal", float(apart.max()), measured_mm)


def check_print(table: TableFit, flat: Image, views: Sequence[BoardView], tag_mm: float = TAG_MM) -> Check:
    """The worst of the corner tags, and every doubt about the print. With no tags, the board speaks for itself."""
    view = table.calibration.view
    doubts: tuple[str, ...] = (
        prints.backing_doubt(table.calibration, table.backing_mm),
        prints.stretch_doubt(view.lens, views, table.tag_scales),
        prints.page_doubt(prints.lowered(view, -table.backing_mm), flat, table.board),
    )
    slack_mm = TAG_SLACK_PX / view.px_per_mm(0, 0)
    checks = [Check("A corner tag's side", tag_mm, tag_mm * scale, slack_mm) for scale in table.tag_scales.mean(axis=1)]
    if len(checks) < 2:
        checks.append(check_on_board(table.calibration, table.board, table.backing_mm))
        doubts += (NO_TAGS,)
    return replace(max(checks, key=lambda check: check.share), doubts=tuple(filter(None, doubts)))


def together(first: Check | None, second: Check) -> Check:
    """The second check, with the doubts of both, unless the first has a worse grade."""
    if first is None:
        return second
    worse = first if first.share > max(GOOD_SHARE, second.share) else second
    return replace(worse, doubts=first.doubts + second.doubts)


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
    """It names the camera's height, which any host can judge by eye and a sheet of the wrong size puts 40% out."""
    wide, start = die_px(calibration), f"From {calibration.view.height_mm / 10:.0f} cm up, a {DIE_MM:.0f} mm die is"
    if dice_are_big_enough(calibration):
        return f"{start} {wide:.0f} pixels wide: big enough."
    lower_cm = math.floor(calibration.view.height_mm * wide / SMALLEST_DIE_PX / 10)
    return (
        f"{start} only {wide:.0f} pixels wide, and {SMALLEST_DIE_PX:.0f} are needed: lower the "
        f"camera to {lower_cm} cm, or use dice of {math.ceil(DIE_MM * SMALLEST_DIE_PX / wide)} mm."
    )


def warnings(calibration: Calibration) -> list[str]:
    """What will work less well than it could."""
    found = []
    if not calibration.play_area:
        found.append(f"{len(calibration.tags)} of the 4 corner tags were found, so the play area is not marked.")
    if not can_follow(calibration):
        found.append(TOO_PLAIN_TO_FOLLOW)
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
            f"{check.what} measures {check.measured_mm:.1f} mm, not {check.true_mm:.1f}; {check.remedy}."
        )
