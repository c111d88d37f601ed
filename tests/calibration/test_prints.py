"""Printed targets that are not what they should be."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration import verdict
from calibration.boards import DEFAULT_BOARD, BoardFinder
from calibration.errors import CalibrationError
from calibration.table import fit_flat
from calibration.yardsticks import CARD, NoYardstick, check_on_yardstick
from tests.calibration.drawn import calibration, table
from vision.synthetic.sheets import Sheet, with_sheet


def judged(flat, lens=None, board=DEFAULT_BOARD):
    fit = fit_flat(lens or calibration().view.lens, flat, BoardFinder(board))
    return fit, verdict.check_print(fit, flat, [fit.board])


@pytest.mark.slow
def test_a_true_print_is_good():
    fit, check = judged(table().flat_board())

    assert (check.grade, fit.backing_mm) == ("good", 0)


def test_a_thick_backing_is_allowed_for_and_is_not_called_good():
    # Under the camera, a board 25 mm nearer looks like a larger one.
    fit, check = judged(table().flat_board(board=DEFAULT_BOARD.scaled(720 / 695)))

    assert fit.calibration.view.height_mm == pytest.approx(720, abs=3)
    assert fit.backing_mm == pytest.approx(25, abs=3)
    assert check.grade == "fair"
    assert "backing" in check.doubts[0]


def test_a_lens_fit_that_took_in_a_stretched_print_is_doubted_or_refused():
    lens, flat = calibration().view.lens, table().flat_board()

    assert "stretched by 1." in " ".join(judged(flat, replace(lens, fy=lens.fx * 1.015))[1].doubts)
    with pytest.raises(CalibrationError, match="stretched"):
        judged(flat, replace(lens, fy=lens.fx * 1.035))


@pytest.mark.parametrize("scale", [1, 0.94])
def test_the_page_round_the_board_shows_a_print_that_was_shrunk_to_fit(scale):
    drawn = table(tags=())
    board = drawn.flat_board(board=DEFAULT_BOARD.scaled(scale))
    printed = (board != drawn.empty()).any(axis=2).view(np.uint8)
    flat = with_sheet(drawn.empty(), drawn.view, Sheet(turn_deg=7))
    cv2.copyTo(board, cv2.erode(printed, np.ones((15, 15), np.uint8)), flat)

    doubts = " ".join(judged(flat)[1].doubts)

    assert ("the print is 94%" in doubts, "A4 page" in doubts) == (scale != 1, scale != 1)


@pytest.mark.slow
def test_a_bank_card_tests_the_scale_and_a_blank_sheet_cannot_test_itself():
    drawn = table()
    card, sheet = (
        with_sheet(drawn.empty(), drawn.view, each) for each in (Sheet(90, 40, 25, CARD, (40, 40, 200)), Sheet())
    )

    check = check_on_yardstick(calibration(), card, drawn.empty())

    assert (check.true_mm, check.measured_mm, check.grade) == (85.6, pytest.approx(85.6, abs=0.5), "good")
    assert check_on_yardstick(calibration(), sheet, drawn.empty(), paper=True).true_mm == 297
    with pytest.raises(NoYardstick):
        check_on_yardstick(calibration(), sheet, drawn.empty())
