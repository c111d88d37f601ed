"""Telling a throw from all else that hands, bumps and light do to dice."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.filming import PAIR, SKIN, Film
from vision.dice.reading import Die
from vision.synthetic.dice_styles import RED
from vision.throws.evidence import Arrival
from vision.throws.rule import Newcomer, Origin, judge

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("hidden_s", [0.5, 4])
def test_dice_that_a_resting_hand_hid_are_not_a_throw(lying, hidden_s):
    lying.reach(250, 120)
    lying.wait(hidden_s)
    lying.reach(256, 124)
    lying.wait()
    lying.ask()
    lying.withdraw()
    lying.wait()

    assert lying.throws == []


@pytest.mark.parametrize("step", [6, 30, 150])
@pytest.mark.parametrize("hand_y", [120, 195], ids=["under the palm", "by a fingertip"])
def test_a_die_nudged_or_pushed_aside_is_not_a_throw(lying, step, hand_y):
    lying.reach(250, hand_y)
    lying.reach(250 - step, hand_y, pushing=[0])
    lying.withdraw()
    lying.wait()

    assert lying.throws == []


def test_a_die_pushed_while_the_hand_goes_on_moving_over_its_old_place_is_not_a_throw(lying):
    lying.reach(250, 120)
    lying.reach(100, 120, pushing=[0])
    for sway in range(4):
        lying.reach(240 + 20 * (sway % 2), 120)

    assert lying.throws == []


def test_a_flicked_die_is_not_a_throw_and_is_asked_about_if_it_tips_over(lying):
    lying.flick(0, -100, 30)
    lying.wait()
    lying.flick(1, 100, 30, onto=1)
    lying.wait()

    assert (lying.throws, lying.doubts) == ([[1]], ["nudged"])


@pytest.mark.parametrize(("face", "reported"), [(3, []), (5, ["nudged"])])
def test_a_flicked_die_is_not_taken_for_one_that_was_just_lifted_out(film, face, reported):
    film.throw((3, 250, 120), (face, 380, 170))
    film.wait()
    film.pick_up(0)
    film.wait()
    film.flick(0, -100, -30, onto=3)
    film.wait()

    assert film.doubts[2:] == reported


def test_a_die_nudged_under_a_hand_of_the_mats_own_colour_does_not_count():
    mat = np.full((360, 640, 3), SKIN, np.uint8)
    mat[40::40, ::3] = mat[41::40] = mat[42::40] = 0
    film = Film(mat=mat, style=RED)
    film.throw((3, 250, 140))
    film.wait()
    film.ask()
    film.reach(250, 140)
    film.reach(268, 140, pushing=[0], frames=12)
    film.withdraw()
    film.wait()

    assert None not in film.doubts


def test_a_die_that_lies_just_as_it_did_is_no_throw_whatever_seemed_to_happen_meanwhile(lying):
    hidden = lying.dice.pop(0)
    lying.wait(0.5)
    lying.throw(hidden)
    lying.wait()

    assert lying.throws == []


def test_a_die_put_down_while_frames_were_lost_is_asked_about():
    film = Film(mat=np.full((360, 640, 3), 60, np.uint8))
    film.ask()
    film.skin = (235, 235, 235)
    film.reach(300, 260)
    film.dropping = True
    film.reach(300, 120, frames=3)
    film.dice.append(film.die(2, 300, 120))
    film.reach(300, 260, frames=3)
    film.dropping = False
    film.withdraw()
    film.wait()

    assert film.doubts == ["nudged"]


@pytest.mark.parametrize("rest_s", [0, 4])
def test_a_die_turned_over_by_hand_is_asked_about(lying, rest_s):
    lying.reach(250, 120)
    lying.wait(rest_s)
    lying.dice[0] = lying.die(6, 235, 130)
    lying.withdraw()
    lying.wait()

    assert (lying.throws, lying.doubts) == ([[6]], ["nudged"])


def test_two_dice_turned_over_under_one_hand_are_no_cupful(film):
    film.throw((1, 275, 200), (2, 325, 200))
    film.wait()
    film.reach(300, 200)
    film.dice = [film.die(6, 282, 215), film.die(5, 318, 183)]
    film.withdraw()
    film.wait()

    assert film.doubts == [None, None, "nudged", "nudged"]


@pytest.mark.parametrize("y", [250, 325], ids=["in the open", "at the edge"])
def test_a_die_carried_away_and_put_back_is_asked_about(lying, y):
    lying.pick_up(0)
    lying.wait(3.5)
    lying.reach(150, y, frames=12)
    lying.dice.append(lying.die(3, 150, y))
    lying.pace = 12
    lying.withdraw()
    lying.wait()

    assert lying.doubts == ["nudged"]


def test_dice_that_a_hand_hid_in_a_small_tray_are_not_a_throw():
    film = Film(tray=(200, 70, 360, 190))
    film.throw((3, 255, 120), (5, 340, 90))
    film.wait()
    film.ask()
    film.reach(255, 110)
    film.wait()
    film.withdraw()
    film.wait()

    assert film.throws == []


def test_a_bumped_table_is_not_a_throw(lying):
    lying.dice = [replace(die, x=die.x + 90, y=die.y + 20) for die in lying.dice]
    lying.wait()

    assert lying.throws == []


@pytest.mark.parametrize("gain", [0.5, 1.5])
def test_a_change_of_light_is_not_a_throw_and_the_next_one_counts(lying, gain):
    lying.gain = gain
    lying.wait()
    lying.throw((2, 480, 260))
    lying.wait()

    assert lying.throws == [[2]]


def test_dice_are_still_lying_after_the_lights_went_out(lying):
    for gain in (0.0, 1.0):
        lying.gain = gain
        lying.wait()

    assert lying.throws == []


def test_dice_lifted_out_one_by_one_are_not_a_throw(lying):
    for _ in range(2):
        lying.pick_up(0)
        lying.wait()

    assert lying.throws == []


@pytest.mark.parametrize("pause_s", [0, 0.5])
@pytest.mark.parametrize("landings", [[(3, 150, 250), (5, 480, 90)], [(3, 262, 128), (5, 370, 150)], PAIR])
def test_the_same_faces_thrown_again_count_wherever_they_land(lying, landings, pause_s):
    lying.pick_up(0, 1)
    lying.wait(pause_s)
    lying.throw(*landings)
    lying.wait()

    assert lying.throws == [[3, 5]]
    assert [die.doubt for die in lying.reports[0].dice] == [None, None]


def test_the_same_faces_count_though_they_land_a_like_step_from_where_they_lay(lying):
    lying.pick_up(0, 1)
    lying.throw((3, 250, 190), (5, 380, 240))
    lying.wait()

    assert lying.throws == [[3, 5]]


def test_a_thrown_die_counts_though_the_hand_then_hides_an_old_one_with_its_face(lying):
    lying.throw((5, 150, 200))
    lying.reach(380, 170)
    lying.wait()

    assert lying.throws == [[5]]


def test_a_second_handful_counts_without_the_first(lying):
    lying.throw((3, 200, 260), (6, 460, 60))
    lying.wait()

    assert lying.throws == [[3, 6]]


def test_a_lying_die_that_a_thrown_one_knocks_is_left_out(lying):
    lying.throw((2, 222, 118))
    lying.dice[0] = replace(lying.dice[0], x=270, turn=10)
    lying.wait()

    assert lying.throws == [[2]]


@pytest.mark.parametrize("skin", [SKIN, (200, 90, 40)], ids=["bare", "gloved"])
def test_dice_shown_on_an_open_palm_count_only_once_they_are_thrown(film, skin):
    film.skin = skin
    film.reach(300, 200)
    film.wait(0.6, held=[film.die(4, 300, 200)])
    film.withdraw()
    film.throw((1, 200, 100))
    film.wait()

    assert film.throws == [[1]]


def test_dice_uncovered_as_from_a_cup_are_a_throw(film):
    film.reach(300, 200)
    film.dice = [film.die(4, 285, 200), film.die(6, 320, 205)]
    film.wait()
    film.withdraw()
    film.wait()

    assert film.throws == [[4, 6]]
    assert film.doubts == [None, None]


@pytest.mark.parametrize("fps", [30, 10])
@pytest.mark.parametrize(
    ("new", "onto", "reported"),
    [
        (2, 2, [(2, None)]),
        (3, 3, [(3, None)]),
        (2, 6, [(2, "nudged"), (6, "nudged")]),
        (3, 6, [(3, "nudged"), (6, "nudged")]),
    ],
    ids=["onto the new face", "all alike", "onto another face", "and the new die shows the old face"],
)
def test_an_old_die_that_a_new_one_knocks_away_never_counts_as_sure(fps, new, onto, reported):
    film = Film(fps=fps)
    film.throw((3, 250, 120))
    film.wait()
    film.ask()
    film.knock(0, (new, 240, 70), to=(390, 220), onto=onto, frames=20)
    film.wait()

    assert sorted((die.value, die.doubt) for throw in film.reports for die in throw.dice) == reported


def test_dice_that_are_shaken_and_held_still_in_the_hand_count_only_as_they_land(film):
    film.shake(4, 6, at=(300, 320))
    film.throw(*PAIR)
    film.withdraw()
    film.wait()

    assert (film.throws, film.doubts) == ([[3, 5]], [None, None])


def test_a_die_turned_over_under_a_hand_that_leaves_between_two_frames_is_asked_about(lying):
    lying.reach(250, 120)
    lying.wait()
    lying.dice[0], lying.hand = lying.die(6, 240, 130), None
    lying.wait(0.5)

    assert lying.doubts == ["nudged"]


def test_something_unclear_that_has_gone_takes_no_die_out_of_a_throw():
    unclear = Origin(Die(1, 0.6, (100, 100, 132, 132), "unclear"), loose=True)
    rolled = Arrival(1.0, 1.1, by_hand=False, sudden=False)
    dice = Die(3, 0.99, (110, 110, 142, 142)), Die(5, 0.99, (300, 100, 332, 132))

    report = judge([Newcomer(dice[0], rolled, (unclear,)), Newcomer(dice[1], rolled)]).report

    assert sorted((die.value, die.doubt) for die in report.values()) == [(3, "nudged"), (5, None)]
