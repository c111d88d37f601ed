"""Finding a blank sheet in drawn pictures."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.sheet_coverage import SheetCoverage
from calibration.sheets import find_sheet, is_bare
from tests.calibration.drawn import KITCHEN, SHEETS, table
from vision.synthetic.sheets import Sheet, with_sheet
from vision.synthetic.table import photographed

WHITE = {"mat": "felt", "colour": (222, 225, 226), "tags": ()}
GINGHAM = {"mat": "gingham", "colour": (60, 50, 200), "tags": ()}


def lying(sheet, drawn=None):
    drawn = drawn or table(**KITCHEN)
    return with_sheet(drawn.empty(), drawn.view, sheet)


def corner_error_px(found, sheet, drawn):
    true = drawn.view.to_pixels(sheet.outline()[0][::24])
    return np.linalg.norm(found.corners[:, None] - true, axis=2).min(axis=0).max()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "colour"),
    [(KITCHEN, Sheet.colour), (WHITE, Sheet.colour), (GINGHAM, Sheet.colour), (WHITE, (200, 90, 40))],
)
def test_corners_are_found_within_a_pixel_though_the_exposure_has_changed(setting, colour):
    drawn, sheet, rng = table(**setting), replace(SHEETS[2], colour=colour), np.random.default_rng(0)
    dimmer = cv2.convertScaleAbs(lying(sheet, drawn), alpha=0.85)

    found = find_sheet(photographed(dimmer, rng), photographed(drawn.empty(), rng))

    assert corner_error_px(found, sheet, drawn) < 1


def test_fingers_on_an_edge_do_not_bend_it():
    drawn, picture = table(**KITCHEN), lying(SHEETS[0])
    cv2.circle(picture, np.rint(drawn.view.to_pixels([(20, -105)])[0]).astype(int), 25, (120, 150, 210), -1)

    assert corner_error_px(find_sheet(picture, drawn.empty()), SHEETS[0], drawn) < 1


def test_a_sheet_that_leaves_the_picture_and_a_printed_one_are_not_taken():
    drawn = table(**KITCHEN)

    assert find_sheet(lying(Sheet(0, -220)), drawn.empty()) is None
    assert find_sheet(drawn.flat_board(), drawn.empty()) is None


def test_white_paper_on_a_white_table_is_not_a_bare_table():
    drawn = table(**WHITE)

    assert not is_bare(lying(SHEETS[0], drawn), drawn.empty())
    assert is_bare(cv2.convertScaleAbs(drawn.empty(), alpha=0.9), drawn.empty())


@pytest.mark.slow
def test_a_place_is_kept_once_the_sheet_rests_and_then_the_next_corner_is_asked_for():
    coverage = SheetCoverage(table(**KITCHEN).empty())
    sliding = [lying(replace(SHEETS[0], x_mm=x_mm)) for x_mm in (-40, -20, 0)]

    assert [coverage.offer(picture) for picture in sliding + sliding[-1:] * 3] == [False] * 4 + [True, False]
    assert coverage.target.name == "top left"
    assert (coverage.target.outline.mean(axis=0) < (400, 250)).all()
