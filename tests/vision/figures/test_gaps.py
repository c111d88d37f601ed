"""Parallax, error bars and verdicts."""

import math
from functools import cache

import numpy as np
import pytest

from tests.vision.figures.mat import Mat, beside, clay
from vision.figures.survey import Spacing

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("mm", "verdict"), [(17, "yes"), (17.5, "unsure"), (23, "unsure"), (23.5, "no")])
def test_an_error_bar_that_straddles_a_finger_is_too_close_to_call(mm, verdict):
    assert Spacing("a", "b", mm, 3).within(20) == verdict


@cache
def standoffs(kind):
    """A creature walks up to a flat one at the far end of the mat, from each side in turn."""
    walker, flat = clay(kind, "blue", -250, -100, 170), clay("snake", "yellow", 270, 0, 90).squashed()
    mat = Mat(Walker=walker, Flat=flat)
    sides = (180, 180), (0, 60), (160, 290), (20, 200), (200, 10)
    return [mat.survey(Walker=beside(walker, flat, 25, degrees, turn_deg)) for degrees, turn_deg in sides]


@pytest.mark.parametrize("kind", ["biped", "beast"])
def test_far_from_the_camera_gaps_beat_the_flat_homography(kind):
    surveys = standoffs(kind)

    rims = [[survey.view.to_mat(at.outline_px) for at in survey.figures.values()] for survey in surveys]
    flat_errors = [abs(np.linalg.norm(one[:, None] - other, axis=2).min() - 25) for one, other in rims]
    errors = [abs(survey.gaps[0].mm - 25) for survey in surveys]
    assert np.mean(errors) < 0.6 * np.mean(flat_errors)


@pytest.mark.parametrize("kind", ["biped", "beast"])
def test_far_from_the_camera_gaps_keep_within_their_bars(kind):
    assert all(abs(survey.gaps[0].mm - 25) <= survey.gaps[0].plus_minus_mm for survey in standoffs(kind))


def test_errors_shrink_once_a_creature_has_been_seen_from_elsewhere():
    flat, fresh, travelled = clay("snake", "yellow", 330, 0, 90).squashed(), [], []
    for walker in (clay(kind, "blue", -300, -100, 20) for kind in ("beast", "spider", "bat")):
        near = beside(walker, flat, 15, 180, 90)
        fresh.append(abs(Mat(Walker=near, Flat=flat).survey().gaps[0].mm - 15))
        mat = Mat(Walker=walker, Flat=flat)
        mat.survey(Walker=walker.at(-200, 150, 300))
        travelled.append(abs(mat.survey(Walker=near).gaps[0].mm - 15))

    assert sum(travelled) < 0.6 * sum(fresh)


@pytest.mark.parametrize(("gap_mm", "verdict"), [(14, "yes"), (20, "unsure"), (26, "no")])
def test_under_the_camera_a_few_millimetres_decide_reach(gap_mm, verdict):
    crab = clay("crab", "red", -50, 20)

    survey = Mat(Crab=crab, Slug=beside(clay("snake", "yellow", 0, 0), crab, gap_mm, 0, 90)).survey()

    assert survey.gaps[0].within(20) == verdict


def test_a_survey_can_be_drawn_on_its_picture():
    crab = clay("crab", "red", -60, 20)
    mat = Mat(Crab=crab, Slug=beside(clay("snake", "yellow", 0, 0), crab, 30))

    survey = mat.survey()

    at = survey.figures["Crab"]
    ring_mm = mat.table.view.to_mat(survey.ring_px(at.x_mm, at.y_mm, 200))
    assert np.linalg.norm(ring_mm - crab.centre_mm, axis=1) == pytest.approx(200, abs=4)
    assert mat.table.creature_at([crab], *at.centre_px) == 0
    assert math.dist(*mat.table.view.to_mat(survey.gap("Slug", "Crab").ends_px)) == pytest.approx(30, abs=4)
