"""The steps with the printed board: its scale, the lens, the table, and a test of them."""

import math
from dataclasses import replace

import cv2
import numpy as np

from calibration import verdict
from calibration.boards import MIRRORED, BoardView
from calibration.coverage import ENOUGH_CELLS, Coverage
from calibration.lens import FEWEST_VIEWS, fit_lens
from calibration.record import Calibration
from calibration.table import fit_flat, followed
from calibration.units import RULER_MM, print_scale
from ui.controller.set_up.step import Draft, Snapshot, WizardStep
from vision.figures.survey import Point
from vision.pictures import Picture

MIRROR_EVERY = 4  # pictures without a board
SLID_MM = 150


class Ruler(WizardStep):
    title = "Check the print"
    advice = f"Lay a real ruler on the printed one. Is the printed ruler {RULER_MM:.0f} mm (7⅞ inches) long?"

    def measured(self, length_mm: float = RULER_MM) -> None:
        """Raises CalibrationError for a length that no printer would give."""
        self.outcome = replace(self.draft, print_scale=print_scale(length_mm))


class Wave(WizardStep):
    title = "Wave the board"
    needs_rest = False

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.coverage = Coverage()
        self.rim_px: tuple[Point, ...] = ()
        self.advice = "Hold the board halfway up to the camera. Tilt it, pause, and move on until no part is dark."
        self._finder = draft.finder()
        self._misses = 0
        self._finishing = False

    @property
    def taken(self) -> int:
        return len(self.coverage.views)

    @property
    def can_finish(self) -> bool:
        return self.taken >= FEWEST_VIEWS

    def finish(self) -> None:
        """Try the views so far, though they do not cover the picture."""
        self._finishing = True

    def examine(self, picture: Picture) -> None:
        view = self._finder.find(picture)
        if view is not None or self.rim_px:
            self.rim_px = () if view is None else _rim(view)
            self.revision += 1
        self._misses = 0 if view else self._misses + 1
        if self._misses % MIRROR_EVERY == MIRROR_EVERY - 1 and self._finder.is_mirrored(picture):
            self.error = MIRRORED
        kept = self.coverage.offer(view)
        if kept:
            self.error = ""
            if len(self.coverage.cells) >= ENOUGH_CELLS:
                self.advice = "Nearly there. Tilt the board another way, and pause."
        if self._finishing or (kept and self.coverage.is_enough):
            self._finishing = False
            self.outcome = replace(self.draft, lens=fit_lens(self.coverage.views))


def _rim(view: BoardView) -> tuple[Point, ...]:
    hull = cv2.convexHull(view.pixels.astype(np.float32)).reshape(-1, 2).tolist()
    return tuple((x, y) for x, y in [*hull, hull[0]])


class Flat(Snapshot):
    title = "Lay the board flat"
    advice = "Lay the board in the middle of the mat, with a tag taped near each corner. Take your hands away."
    ready_words = "It is flat"

    def take(self, picture: Picture) -> Draft:
        draft = self.draft
        assert draft.lens is not None
        table = fit_flat(draft.lens.lens, picture, draft.finder(), draft.tag_mm)
        check = verdict.check_print(table, picture, draft.lens.views, draft.tag_mm)
        return replace(draft, calibration=table.calibration, check=check, flat=table)


def _middle_mm(calibration: Calibration, board: BoardView) -> Point:
    x_mm, y_mm = calibration.view.to_mat(board.pixels).mean(axis=0).tolist()
    return x_mm, y_mm


class Slide(WizardStep):
    title = "Test the fit"
    advice = "Slide the board towards one end of the mat, and let go. The camera will measure it there."

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._finder = draft.finder()
        self._check = draft.check

    def skip(self) -> None:
        """Go on with the tags as the only test, unless the board has already failed one."""
        self.outcome = replace(self.draft, check=self._check)

    def examine(self, picture: Picture) -> None:
        board = self._finder.find(picture)
        if board is None:
            return
        calibration = followed(self.draft.fitted(), picture)
        flat = self.draft.flat
        assert flat is not None
        if math.dist(_middle_mm(calibration, board), _middle_mm(flat.calibration, flat.board)) >= SLID_MM:
            self._check = verdict.together(
                self.draft.check, verdict.check_on_board(calibration, board, flat.backing_mm)
            )
            verdict.demand_usable(self._check)
            self.skip()
