import math
from dataclasses import replace

import pytest

from calibration.units import Hand
from hardware.rig import Rig
from hardware.sensors.interface import DiceWanted, Enrolled, Surveyed, Thrown, TrackerMemory
from tests.hardware.scenes import Scripted
from tests.hardware.tables import CRAB, SLUG, calibration, drawn, watched
from tests.hardware.waiting import Inbox, faces, until
from vision.synthetic.dice import DrawnDie, paint_dice

pytestmark = pytest.mark.slow


@pytest.fixture
def game(home, closed_later):
    camera, rig = Scripted(drawn().picture([CRAB, SLUG])), closed_later(Rig(home))
    rig.use_camera(camera)
    rig.adopt(replace(calibration(), hand=Hand(180, 18), camera=camera.name), drawn().empty())
    inbox = Inbox(rig)
    inbox.surveyed(0)
    for name, creature in (("Crab", CRAB), ("Slug", SLUG)):
        assert inbox.enrolled(name, drawn().pixel_on(creature)).startswith(b"\x89PNG")
    return camera, rig, inbox


def test_the_table_is_surveyed_unasked_when_it_comes_to_rest(game):
    camera, _, inbox = game
    walked = CRAB.at(0, 0)
    camera.picture = drawn().picture([walked, SLUG])
    found = until(lambda: [each for each in inbox.all(Surveyed) if each.survey.gaps])[-1]
    assert found.serial is None
    assert math.isclose(found.survey.gap("Crab", "Slug").mm, walked.gap_mm(SLUG), abs_tol=8)


def test_players_fidgeting_beyond_the_mat_do_not_hold_up_a_survey(game):
    camera, _, inbox = game
    camera.fidgets = True
    shown = camera.shown
    until(lambda: camera.shown > shown + 5)
    assert inbox.surveyed(1).survey.gap("Crab", "Slug")


def test_after_a_restart_the_table_is_still_set_up_and_the_figures_are_recalled(game, home, closed_later):
    camera, rig, inbox = game
    memory = inbox.surveyed(1).memory
    rig.close()
    again = closed_later(Rig(home))
    again.use_camera(Scripted(camera.picture))
    again.recall(memory)
    assert set(Inbox(again).surveyed(2).survey.figures) == {"Crab", "Slug"}
    assert again.hand == Hand(180, 18)
    again.forget("Crab")
    assert set(Inbox(again).surveyed(3).survey.figures) == {"Slug"}


def test_a_survey_that_was_under_way_when_other_figures_were_recalled_is_made_again(game):
    _, rig, inbox = game
    assert set(inbox.surveyed(1).survey.figures) == {"Crab", "Slug"}

    rig.survey(2)
    rig.recall(TrackerMemory())

    assert inbox.next(Surveyed, serial=2).survey.figures == {}


def test_an_enrolment_for_one_match_never_reaches_the_next(game):
    _, rig, inbox = game
    rig.enrol("Late", *drawn().pixel_on(CRAB))
    rig.recall(TrackerMemory())

    assert inbox.surveyed(2).survey.figures == {}
    assert inbox.all(Enrolled) == []


def test_nothing_is_measured_from_a_camera_that_has_gone_and_a_bump_meanwhile_is_no_move(game):
    camera, rig, inbox = game
    before = inbox.surveyed(1).survey.figures["Crab"]
    camera.picture = None
    until(lambda: not rig.status.measures)
    rig.survey(2)
    assert "no picture" in inbox.next(Surveyed, serial=2).survey.error
    camera.picture = drawn(bump=(0, 0, 1, 15, 0, 0)).picture([CRAB, SLUG])
    after = inbox.surveyed(3).survey.figures["Crab"]
    assert math.dist(before.centre_px, after.centre_px) > 10
    assert math.dist((before.x_mm, before.y_mm), (after.x_mm, after.y_mm)) < 4


@pytest.mark.parametrize("change", ["shape", "camera"])
def test_a_table_set_up_for_another_picture_is_not_measured(home, closed_later, change):
    rig = closed_later(Rig(home))
    rig.use_camera(Scripted(drawn().empty()[:, : 720 if change == "shape" else None]))
    rig.adopt(replace(calibration(), camera="Other" if change == "camera" else ""), drawn().empty())
    until(lambda: rig.status.camera == "set up again")
    assert not rig.status.measures


def test_with_a_tray_only_dice_in_it_count_and_they_are_placed_in_the_whole_frame(home, closed_later):
    camera, rig = Scripted(drawn().empty()), closed_later(Rig(home))
    rig.adopt(replace(calibration(), tray=(500, 150, 800, 400)), drawn().empty(), keep=False)
    rig.use_camera(camera)
    rig.want(DiceWanted(1, 1, 6))
    watched(rig)
    thrown_on = drawn().empty()
    paint_dice(thrown_on, [DrawnDie(2, 300, 270, 36), DrawnDie(5, 650, 270, 36)])
    camera.picture = thrown_on
    thrown = Inbox(rig).next(Thrown)
    left, top, right, bottom = thrown.dice[0].box
    assert faces(thrown) == [5]
    assert left < 650 < right
    assert top < 270 < bottom
