import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration import verdict
from calibration.boards import DEFAULT_BOARD, BoardFinder, parse_board
from calibration.errors import CalibrationError
from calibration.table import fit_flat, fit_table, followed, revisit
from tests.calibration.drawn import calibration, table

BUMP = (0.8, -0.6, 1.0, 6, -4, 3)
ENDS_MM = [(-380, -180), (380, 180)]


def diagonal_mm(fitted, drawn):
    return math.dist(*fitted.view.to_mat(drawn.view.to_pixels(ENDS_MM)))


def covering(picture, drawn, *tags):
    for tag in tags:
        cv2.circle(picture, np.rint(drawn.view.to_pixels([drawn.tags[tag][:2]])[0]).astype(int), 40, (90, 120, 180), -1)
    return picture


def test_a_length_across_the_whole_mat_is_right_to_two_millimetres():
    assert diagonal_mm(calibration(), table()) == pytest.approx(math.dist(*ENDS_MM), abs=2)
    assert calibration().view.height_mm == pytest.approx(720, abs=3)
    assert verdict.warnings(calibration()) == []


def test_a_shrunken_print_is_corrected_by_its_scale():
    shrunken = DEFAULT_BOARD.scaled(0.95)
    flat = table().flat_board(board=shrunken)

    corrected, unaware = (fit_flat(calibration().view.lens, flat, BoardFinder(b)) for b in (shrunken, DEFAULT_BOARD))

    assert diagonal_mm(corrected.calibration, table()) == pytest.approx(math.dist(*ENDS_MM), rel=0.004)
    with pytest.raises(CalibrationError, match="print them at one scale"):
        verdict.demand_usable(verdict.check_print(unaware, flat, [unaware.board]))


def test_a_mirrored_chessboard_is_caught_by_the_tags():
    board = parse_board("chessboard:9x6:25")

    with pytest.raises(CalibrationError, match="mirrored"):
        fit_table(calibration().view.lens, table().flat_board(board=board)[:, ::-1].copy(), BoardFinder(board))


def test_a_flat_picture_of_another_size_is_refused():
    with pytest.raises(CalibrationError, match="one resolution"):
        fit_table(calibration().view.lens, table().flat_board()[:600], BoardFinder())


@pytest.mark.parametrize("covered", [(), (0,), (0, 2), (2, 3)])
def test_a_bumped_camera_is_refitted_with_up_to_two_tags_covered(covered):
    bumped = table(bump=BUMP)
    before = calibration().view.to_mat(table().view.to_pixels(ENDS_MM))

    after = followed(calibration(), covering(bumped.empty(), bumped, *covered))

    assert after.view.to_mat(bumped.view.to_pixels(ENDS_MM)) == pytest.approx(before, abs=3 if covered[1:] else 0.5)


def test_a_tag_that_slides_does_not_move_the_camera():
    (x, y, turn), *others = table().tags

    assert followed(calibration(), table(tags=((x + 25, y - 10, turn), *others)).empty()).view == calibration().view


@pytest.mark.slow
def test_a_return_visit_needs_only_the_tags_wherever_they_now_lie():
    again = table(height_mm=800, tilt_degrees=9, seed=5)

    fitted = revisit(replace(calibration(), tray=(10, 10, 200, 200)), again.empty())

    assert diagonal_mm(fitted, again) == pytest.approx(math.dist(*ENDS_MM), rel=0.006)
    assert fitted.tray is None
    assert verdict.check_revisit(calibration(), again.empty()).grade == "good"


def test_a_return_visit_to_an_untouched_table_keeps_its_tray():
    assert revisit(replace(calibration(), tray=(10, 10, 200, 200)), table().empty()).tray == (10, 10, 200, 200)


def test_a_return_visit_says_what_is_in_its_way():
    with pytest.raises(CalibrationError, match="2 of the 4 corner tags"):
        revisit(calibration(), covering(table().empty(), table(), 0, 1))
    with pytest.raises(CalibrationError, match="mirrored"):
        revisit(calibration(), table().empty()[:, ::-1].copy())


def test_the_verdict_says_how_far_to_lower_a_camera_that_is_too_high_for_the_dice():
    assert verdict.dice_advice(calibration()) == "From 72 cm up, a 16 mm die is 22 pixels wide: big enough."
    assert "lower the camera to 43 cm, or use dice of 27 mm" in verdict.dice_advice(calibration().for_size(640, 360))
