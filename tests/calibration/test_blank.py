"""Fitting to a blank sheet. Its outlines are worked out, not drawn: `test_sheets.py` is about finding them."""

import math
from dataclasses import replace

import pytest

from calibration.blank import UnclearPaper, fit_blank
from calibration.errors import CalibrationError
from calibration.paper import PAPERS, Paper
from tests.calibration.drawn import SHEETS, table, traced

pytestmark = pytest.mark.slow

A4, LETTER = PAPERS.values()
ENDS_MM = [(-380, -180), (380, 180)]
TRIPOD = {"tilt_degrees": 38, "height_mm": 900, "barrel": -0.17, "diagonal_degrees": 84}


def places(view=None, sheets=SHEETS, tracing=None, **changes):
    view = view or table(tilt_degrees=12).view
    return [traced(view, replace(sheet, **changes), seed=n, **tracing or {}) for n, sheet in enumerate(sheets)]


@pytest.mark.parametrize(("setting", "paper"), [({"tilt_degrees": 1}, A4), (TRIPOD, LETTER)])
def test_five_places_give_the_paper_and_a_length_across_the_table_to_two_millimetres(setting, paper):
    view = table(**setting).view

    fit = fit_blank(places(view, paper=paper))

    assert math.dist(*fit.calibration.view.to_mat(view.to_pixels(ENDS_MM))) == pytest.approx(math.dist(*ENDS_MM), abs=2)
    assert (fit.paper, fit.check.grade, fit.places) == (paper, "good", 5)
    assert fit.size_warning == ""


@pytest.mark.parametrize(
    ("paper", "height_mm", "words"),
    [
        (Paper("A5", 210, 148), 1100, "nearer 110 cm, the sheet is A5"),
        (Paper("A3", 420, 297), 600, "nearer 60 cm, the sheet is A3"),
    ],
    ids=["A5", "A3"],
)
def test_a_sheet_that_puts_the_camera_at_an_unlikely_height_is_warned_of(paper, height_mm, words):
    view = table(**TRIPOD | {"height_mm": height_mm, "tilt_degrees": 20}).view

    assert words in fit_blank(places(view, paper=paper), A4).size_warning


def test_a_slanting_camera_gives_its_height_too():
    assert fit_blank(places(table(**TRIPOD).view), A4).calibration.view.height_mm == pytest.approx(900, rel=0.015)


def test_one_sheet_that_lay_on_a_book_is_left_out():
    fit = fit_blank(places(sheets=[*SHEETS[:2], replace(SHEETS[2], raised_mm=20), *SHEETS[3:]]), A4)

    assert (fit.left_out, fit.check.grade, fit.places) == (2, "good", 4)


@pytest.mark.parametrize(
    "fault",
    [{"tracing": {"pad_mm": 8}}, {"tracing": {"stretch": 1.03}}, {"curl_mm": 8}, {"paper": Paper("", 267, 203)}],
    ids=str,
)
def test_a_fault_that_every_place_shares_is_never_called_good(fault):
    check = fit_blank(places(sheets=[replace(SHEETS[0], turn_deg=40), *SHEETS[1:]], **fault)).check

    assert check.grade == "fair"
    assert "not a pad or a notebook's page" in check.doubts[0]


@pytest.mark.parametrize(
    ("sheets", "words"),
    [
        (lambda: places()[:2], "found in 2 places"),
        (lambda: places(sheets=[replace(SHEETS[0], x_mm=x) for x in (-90, 0, 90)]), "too close together"),
        (lambda: places(paper=LETTER), "shape of Letter, not A4"),
        (lambda: places(paper=Paper("Legal", 355.6, 215.9)), "does not measure the same"),
        (lambda: places(table(tilt_degrees=58).view), "58 degrees from straight down"),
    ],
)
def test_places_that_cannot_give_a_true_table_are_refused_with_the_cause(sheets, words):
    with pytest.raises(CalibrationError, match=words):
        fit_blank(sheets(), A4)


def test_sheets_square_to_a_slanting_camera_need_the_paper_named():
    square = places(table(**TRIPOD | {"barrel": 0}).view, turn_deg=0)

    with pytest.raises(UnclearPaper):
        fit_blank(square)
    assert fit_blank(square, A4).check.grade == "good"
