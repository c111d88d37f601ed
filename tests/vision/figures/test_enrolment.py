import math

import cv2
import numpy as np
import pytest

from tests.calibration.drawn import calibration, table
from tests.vision.figures.mat import Mat, beside, clay, statuses
from vision.figures.hands import HandFinder
from vision.figures.survey import TrackingError
from vision.synthetic.creatures import CLAY_COLOURS, arm, pea, spread_hand

CRAB = clay("crab", "red", -100, 60, trim="yellow")
VINYL = {"mat": "vinyl", "colour": (185, 200, 205)}


@pytest.mark.slow
def test_a_tap_gives_a_portrait_of_the_clay_on_a_clear_ground():
    portrait = cv2.imdecode(np.frombuffer(Mat(Crab=CRAB).portrait, np.uint8), cv2.IMREAD_UNCHANGED)

    solid = portrait[portrait[..., 3] == 255]
    assert portrait[0, 0, 3] == 0
    assert len(solid) > 0.25 * portrait[..., 3].size
    assert (solid[:, 2] >= solid[:, 1]).mean() > 0.97  # No green felt.


@pytest.mark.slow
@pytest.mark.parametrize("colour", ["black", "brown"])
def test_dark_clay_is_told_from_its_shadow(colour):
    mat = Mat(VINYL, Bat=clay("bat", colour, 150, 60))

    mat.assert_followed(mat.survey(Bat=mat.creatures["Bat"].at(-100, -50, 70)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "colour"),
    [({"mat": "wood", "colour": (78, 118, 165)}, "brown"), (VINYL, "white"), ({}, "green")],
    ids=["brown on wood", "white on vinyl", "green on felt"],
)
def test_clay_of_the_colour_of_the_table_is_followed(setting, colour):
    mat = Mat(setting, Beast=clay("beast", colour, 150, 60))

    mat.assert_followed(mat.survey(Beast=mat.creatures["Beast"].at(-100, -50, 70)))


@pytest.mark.slow
def test_clay_with_no_name_is_listed_with_a_pixel_that_enrols_it():
    mat = Mat(Crab=CRAB)
    mat.creatures |= {"Slug": clay("snake", "brown", 100, -60), "Bat": clay("bat", "black", 200, 90)}
    missile = pea(CLAY_COLOURS["red"]).at(0, 120)

    unnamed = mat.survey(missile).unnamed
    for found in unnamed:
        name = list(mat.creatures)[mat.table.creature_at(list(mat.creatures.values()), *found.centre_px)]
        mat.tracker.enrol(name, mat.picture(), *found.centre_px)

    assert len(unnamed) == 2
    assert mat.survey(missile).unnamed == ()
    mat.assert_followed(mat.survey())


def test_a_tap_just_off_the_clay_still_counts():
    mat = Mat()
    mat.creatures["Crab"] = CRAB
    miss = beside(pea((0, 0, 0), 1), CRAB, 6, 180)

    mat.tracker.enrol("Crab", mat.picture(), *mat.table.pixel_on(miss), 40)

    mat.assert_followed(mat.survey())


@pytest.mark.slow
def test_two_that_touch_as_they_are_enrolled_are_parted():
    mat = Mat(Crab=CRAB, Blob=beside(clay("blob", "blue", 0, 0), CRAB, 0.01, 200))

    mat.assert_followed(mat.survey())


def test_a_tap_on_clay_that_had_another_name_takes_it_over():
    mat = Mat(Crab=CRAB)

    mat.enrol(Slug=mat.creatures.pop("Crab"))

    assert statuses(mat.survey()) == {"Crab": "missing", "Slug": "seen"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("thing", "tap_mm", "height_mm", "words"),
    [
        (CRAB, (200, -100), 40, "No clay"),
        (CRAB, (5000, 0), 40, "outside"),
        (CRAB, (math.nan, 0), 40, "outside"),
        (CRAB, (-100, 60), 0, "mm tall"),
        (CRAB, (-100, 60), math.nan, "mm tall"),
        (pea(CLAY_COLOURS["red"], 8), (0, 0), 20, "no bigger than a die"),
        (arm().at(0, 0, 90), (0, -30), 40, "take hands away"),
    ],
)
def test_a_tap_that_cannot_be_followed_says_why_and_enrols_nobody(thing, tap_mm, height_mm, words):
    mat = Mat()

    with pytest.raises(TrackingError, match=words):
        mat.tracker.enrol("Crab", mat.picture(thing), *mat.table.view.to_pixels([tap_mm])[0], height_mm)

    assert mat.survey().figures == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "span_mm", "thumb_mm", "skin"),
    [({}, 215, 23, (135, 165, 222)), (VINYL, 160, 17, (60, 85, 130))],
)
def test_a_spread_hand_gives_its_span_and_its_thumb(setting, span_mm, thumb_mm, skin):
    drawn = table(**setting)
    finder = HandFinder(calibration(), drawn.empty())

    marks, view = finder.find(drawn.picture([spread_hand(span_mm, thumb_mm, skin).at(60, 30, -70)]))

    assert marks.hand(view).handspan_mm == pytest.approx(span_mm, abs=4)
    assert marks.hand(view).finger_mm == pytest.approx(thumb_mm, abs=2)
    assert finder.find(drawn.picture([clay("spider", "pink", 0, 0)])) is None
