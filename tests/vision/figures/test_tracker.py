"""Names stay on the right clay."""

import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.calibration.drawn import calibration
from tests.vision.figures.mat import Mat, beside, clay, statuses
from vision.figures.tracker import Tracker
from vision.synthetic.creatures import CLAY_COLOURS, arm, pea
from vision.synthetic.dice import DrawnDie, paint_dice
from vision.synthetic.dice_styles import RED
from vision.synthetic.sprites import Lamp
from vision.synthetic.table import photographed

pytestmark = pytest.mark.slow

CRAB = clay("crab", "red", -220, 60)
SLUG = clay("snake", "yellow", 40, -110, 20, trim="purple")
TWIN = clay("beast", "red", 230, 40, 100)
BUMP = (0.8, -0.6, 1.0, 6, -4, 3)
EVENING = Lamp(slant=(-0.7, 0.3), softness=0.01, share=0.72, tint=(0.55, 0.7, 0.85), glare=0.1)


@pytest.fixture
def mat():
    return Mat(Crab=CRAB, Slug=SLUG, Twin=TWIN)


def test_moves_turns_and_touching(mat):
    mat.assert_followed(mat.survey())
    mat.assert_followed(mat.survey(Crab=beside(CRAB, SLUG, 0.1, 150, 70)))
    mat.assert_followed(mat.survey(Slug=beside(SLUG, TWIN, 12, 190, 100)))


def test_two_of_one_colour_may_touch_and_may_both_move(mat):
    mat.assert_followed(mat.survey(Crab=beside(CRAB, TWIN, 0.1, 170, 40)))
    mat.assert_followed(mat.survey(Crab=CRAB.at(240, -90, 200), Twin=TWIN.at(-100, 120, 10)))
    twin = TWIN.at(-200, -60, 250)
    mat.assert_followed(mat.survey(Twin=twin, Crab=beside(CRAB, twin, 0.1, 60, 300)))


def test_identical_twins_that_both_move_are_asked_about_and_not_guessed():
    mat = Mat(One=CRAB, Two=CRAB.at(220, 60))

    survey = mat.survey(One=CRAB.at(0, 130, 90), Two=CRAB.at(0, -110, 200))

    assert statuses(survey) == {"One": "missing", "Two": "missing"}
    mat.enrol(One=mat.creatures["One"])
    mat.assert_followed(mat.survey())


def test_squashing_and_lost_limbs(mat):
    flat = TWIN.squashed()
    mat.assert_followed(mat.survey(Twin=flat, Crab=CRAB.without_limb()))
    mat.assert_followed(mat.survey(Slug=beside(SLUG, flat, 15, 180, 90)))


@pytest.mark.parametrize(("kind", "colour"), [("map", (80, 165, 120)), ("vinyl", (185, 200, 205))])
def test_printed_mats_hard_shadows_and_changing_light(kind, colour):
    frog = clay("spider", "green", 200, 60)
    mat = Mat({"mat": kind, "colour": colour}, Frog=frog, Slug=SLUG)
    mat.change(lamp=EVENING)
    mat.creatures["Frog"] = beside(frog, SLUG, 25, 100)

    mat.assert_followed(mat.tracker.survey(photographed(mat.picture(), np.random.default_rng(0))))


def test_dice_and_missiles_are_not_creatures_even_when_they_touch_one(mat):
    before = mat.survey()
    touching = beside(pea(CLAY_COLOURS["red"]), CRAB, 0.01, -30)
    picture = mat.picture(touching)
    x, y = mat.table.view.to_pixels([beside(pea((0, 0, 0), 7.5), TWIN, 0.01, 190).centre_mm])[0]
    paint_dice(picture, [DrawnDie(4, x - 23 * index, y, 22, style=RED) for index in range(3)])

    assert mat.tracker.survey(picture).gaps == before.gaps


def test_a_removed_creature_is_not_mistaken_for_its_twin_a_torn_limb_or_dice(mat):
    del mat.creatures["Crab"]
    picture = mat.picture(pea(CLAY_COLOURS["red"], 13).at(-220, 60))
    paint_dice(
        picture, [DrawnDie(3, 500 + 22 * (index % 3), 200 + 22 * (index // 3), 22, style=RED) for index in range(6)]
    )

    survey = mat.tracker.survey(picture)

    assert statuses(survey) == {"Crab": "missing", "Slug": "seen", "Twin": "seen"}
    assert survey.gap("Crab", "Slug") is None
    mat.assert_followed(mat.survey(Crab=CRAB.at(-100, 130, 50)))


@pytest.mark.parametrize("place", [(-30, 20, 0), (330, -90, 70)], ids=["stays", "moves"])
def test_a_small_creature_that_is_removed_is_not_found_inside_a_large_one_of_its_colour(place):
    large = clay("bat", "pink", -30, 20)
    mat = Mat(Large=large, Small=clay("biped", "pink", -250, 80))

    survey = mat.survey(Small=None, Large=large.at(*place))

    assert survey.figures["Small"].status == "missing"
    mat.assert_followed(survey)


def test_hidden_is_not_gone_and_a_sleeve_of_its_colour_is_not_it(mat):
    before = mat.survey().figures["Crab"]

    survey = mat.survey(arm(sleeve=CLAY_COLOURS["red"]).at(-195, 60, 90))

    assert statuses(survey) == {"Crab": "hidden", "Slug": "seen", "Twin": "seen"}
    assert (survey.figures["Crab"].x_mm, survey.figures["Crab"].outline_px) == (before.x_mm, ())
    assert mat.survey().figures["Crab"] == before


@pytest.mark.parametrize("covered", [0, 2])
def test_a_bumped_camera_is_not_a_move(mat, covered):
    before = mat.survey()
    spot_mm = mat.table.view.to_mat(before.to_pixels([(300, 150)]))
    mat.change(bump=BUMP)

    after = mat.survey(*(pea(CLAY_COLOURS["blue"], 25).at(x, y) for x, y, _ in mat.table.tags[:covered]))

    for name, at in after.figures.items():
        assert (at.x_mm, at.y_mm) == pytest.approx((before.figures[name].x_mm, before.figures[name].y_mm), abs=1)
    assert mat.table.view.to_mat(after.to_pixels([(300, 150)])) == pytest.approx(spot_mm, abs=0.7)


def test_with_every_tag_covered_a_bump_is_followed_by_the_print_or_reported():
    mat = Mat({"mat": "map", "colour": (80, 165, 120)}, Crab=CRAB)
    lids = [pea(CLAY_COLOURS["blue"], 25).at(x, y) for x, y, _ in mat.table.tags]

    mat.change(bump=(0.3, 0.2, 0.3, 2, 2, 0))
    mat.assert_followed(mat.survey(*lids))
    mat.change(bump=(3, -3, 14, 60, 0, 0))
    mat.assert_followed(mat.survey(*lids))
    mat.change(mat="felt")
    assert "corner tags" in mat.survey(*lids).error


def test_a_table_with_no_tags_is_measured_as_if_the_camera_stood_still():
    mat = Mat({"tags": ()})
    mat.tracker = Tracker(replace(calibration(), tags={}), mat.table.empty())

    mat.enrol(Crab=CRAB)

    mat.assert_followed(mat.survey(Crab=CRAB.at(100, -50)))


def test_a_picture_that_cannot_be_measured_says_why_and_forgets_nobody(mat):
    picture = mat.picture()

    for spoilt, words in ((picture // 40, "too dark"), (picture[:, :900], "resolution"), (picture[:, ::-1], "")):
        survey = mat.tracker.survey(np.ascontiguousarray(spoilt))
        assert words in survey.error
        assert (survey.gaps, survey.to_pixels([(0, 0)]), set(statuses(survey).values())) == ((), [], {"hidden"})

    mat.assert_followed(mat.tracker.survey(cv2.resize(picture, (1920, 1080))))


@pytest.mark.parametrize("other", [CRAB.at(220, 40), TWIN], ids=["identical", "another shape"])
def test_change_places_keeps_the_names_right(other):
    mat = Mat(One=CRAB, Two=other)

    mat.tracker.swap("One", "Two")

    mat.assert_followed(mat.survey())
    mat.assert_followed(mat.survey(One=CRAB.at(other.x_mm + 3, other.y_mm, 8), Two=other.at(-224, 62, -5)))


def test_figures_that_look_different_change_places_untold(mat):
    mat.assert_followed(mat.survey(Crab=CRAB.at(TWIN.x_mm, TWIN.y_mm), Twin=TWIN.at(CRAB.x_mm, CRAB.y_mm)))


def test_divide_self_needs_a_tap_on_each_half(mat):
    halves = {"Crab": clay("blob", "red", -260, 90), "Half": clay("blob", "red", -150, 20, seed=2)}
    mat.survey(**halves)

    mat.enrol(Half=halves["Half"])
    mat.enrol(Crab=halves["Crab"])

    mat.assert_followed(mat.survey(Half=halves["Half"].at(-40, 120)))


def test_shape_shift_keeps_its_name_while_its_colour_is_its_own(mat):
    mat.assert_followed(mat.survey(Slug=clay("beast", "yellow", 0, -90, 160, seed=3, trim="purple")), within_mm=12)


def test_a_forgotten_figure_is_gone_from_the_survey(mat):
    mat.tracker.forget("Crab")
    mat.tracker.forget("Nobody")

    assert list(mat.survey().figures) == ["Slug", "Twin"]


def traded(kind, body, limbs, x_mm, y_mm):
    creature = clay(kind, body, x_mm, y_mm)
    for limb, colour in zip(np.unique(creature.body.limbs)[1:], itertools.cycle(limbs)):
        creature.body.colours[creature.body.limbs == limb] = CLAY_COLOURS[colour]
    return creature


def test_creatures_that_wear_each_others_limbs_may_move_together_and_touch():
    one, two = traded("spider", "red", ("blue", "red"), -220, 60), traded("spider", "blue", ("red", "yellow"), 0, -90)
    mat = Mat(One=one, Two=two, Three=traded("biped", "yellow", ("red", "blue"), 220, 60))

    two = two.at(20, 60, 140)

    mat.assert_followed(mat.survey(Two=two, One=beside(one, two, 0.1, 190, 75)))


def test_spare_clay_that_lay_there_all_along_is_not_a_creature_that_has_gone(mat):
    spare = CRAB.at(0, 130, 100)
    assert len(mat.survey(spare).unnamed) == 1

    assert mat.survey(spare, Crab=None).figures["Crab"].status == "missing"


def test_an_arm_right_across_the_picture_hides_only_what_is_under_it(mat):
    survey = mat.survey(arm().at(-205, 330, 90))

    assert statuses(survey) == {"Crab": "hidden", "Slug": "seen", "Twin": "seen"}
