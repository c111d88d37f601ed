from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.boards import BoardView
from calibration.camera import Lens, Viewpoint
from calibration.coverage import Coverage
from calibration.errors import CalibrationError
from calibration.lens import fit_lens

LENS = Lens(1280, 720, 950, 950, 644, 357, (-0.15, 0.02, 0, 0, 0))
CORNERS = np.mgrid[:6, :4].T.reshape(-1, 2) * 35.0


def waved(count=10, lens=LENS, tilt=0.45, roam=1.0, seed=0):
    rng = np.random.default_rng(seed)
    views = []
    for _ in range(count):
        turn = rng.uniform(-tilt, tilt, 3)
        middle = (*rng.uniform(-1, 1, 2) * (220, 100) * roam, lens.fx * 0.55)
        view = Viewpoint.of(lens, turn, middle - cv2.Rodrigues(turn)[0] @ (87.5, 52.5, 0))
        views.append(BoardView(CORNERS, view.to_pixels(CORNERS) + rng.normal(0, 0.1, (24, 2)), (1280, 720)))
    return views


def test_the_true_lens_is_found():
    fit = fit_lens(waved())

    assert (fit.lens.fx, fit.lens.fy) == pytest.approx((950, 950), rel=0.005)
    assert fit.lens.distortion[0] == pytest.approx(-0.15, abs=0.01)
    assert fit.views_used == 10


def test_a_bent_view_and_one_of_another_size_are_left_out_but_one_a_pixel_larger_is_kept():
    views = waved()
    views[0] = replace(views[0], size=(1281, 721))
    views[1] = replace(views[1], size=(640, 360), pixels=views[1].pixels / 2)
    views[2] = replace(views[2], pixels=views[2].pixels + 4 * np.sin(CORNERS / 30))

    fit = fit_lens(views)

    assert (fit.views_used, fit.lens.width) == (8, 1280)
    assert fit.lens.fx == pytest.approx(950, rel=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("views", "words"),
    [
        (waved(4), "found in 4 views and 5 are needed"),
        (waved(1) * 12, "too alike"),
        (waved(tilt=0.01), "too alike"),
        (waved(tilt=0.01, roam=0.02), "too alike"),
        (waved(lens=Lens(1280, 720, 5200, 5200, 640, 360)), "field of view of 16 degrees"),
        (
            [replace(view, pixels=view.pixels + 9 * np.sin(CORNERS * index)) for index, view in enumerate(waved())],
            "No lens fits",
        ),
    ],
)
def test_views_that_cannot_fix_a_lens_are_refused_with_advice(views, words):
    with pytest.raises(CalibrationError, match=words):
        fit_lens(views)


def test_a_waved_board_is_captured_once_each_time_it_pauses():
    first, second = waved(2)
    coverage = Coverage()

    kept = [coverage.offer(view) for view in (first, second, None, second, second, second, first, first)]

    assert kept == [False, False, False, False, True, False, False, True]
    assert 0 < len(coverage.unvisited(1280, 720)) < 12


def test_a_change_of_resolution_starts_the_collection_again():
    first, second = waved(2)
    coverage, smaller = Coverage(), replace(second, size=(640, 360), pixels=second.pixels / 2)

    for view in (first, first, smaller, smaller):
        coverage.offer(view)

    assert coverage.views == (smaller,)
