from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.filming import FPS, SKIN, Film
from tests.vision.webcam import Webcam
from vision.pictures import decode_picture, list_pictures, load_picture
from vision.synthetic.dice_styles import RED
from vision.throws import ThrowWatcher, throw_in

PAIR = (3, 250, 120), (5, 380, 170)


@pytest.fixture
def film():
    """A roll is open on an empty table."""
    film = Film()
    film.ask()
    return film


@pytest.fixture
def lying():
    """A roll is open, and a 3 and a 5 lie there from before."""
    film = Film()
    film.throw(*PAIR)
    film.wait()
    film.ask()
    return film


def doubts(film):
    return [die.doubt for throw in film.reports for die in throw.dice]


def test_a_throw_is_reported_once_within_four_tenths_of_a_second(film):
    film.throw(*PAIR)
    film.wait(1.5)

    assert film.throws == [[3, 5]]
    assert film.delays_s[0] <= 0.4
    assert [die.doubt for die in film.reports[0].dice] == [None, None]


def test_a_throw_keeps_a_small_picture_of_its_dice(film):
    film.throw(*PAIR)
    film.wait()

    assert len(film.reports[0].picture) < 15_000
    assert sorted(die.value for die in throw_in(decode_picture(film.reports[0].picture)).dice) == [3, 5]


def test_clay_that_was_just_put_down_is_not_taken_for_a_hand_that_brought_the_die(lying):
    cv2.circle(lying.mat, (520, 280), 54, (30, 30, 220), -1)
    lying.dice = []
    lying.wait(0.3)

    lying.throw((5, 445, 280))
    lying.wait()

    assert lying.throws == [[5]]


def test_a_die_counts_that_rolled_over_where_clay_stood_a_moment_ago():
    bare = Film().mat
    film = Film(mat=cv2.circle(bare.copy(), (240, 180), 70, (40, 40, 220), -1))
    film.change_mat(bare)
    film.wait(0.6)
    film.ask()

    film.throw((5, 300, 180))
    film.wait()

    assert [(die.value, die.doubt) for throw in film.reports for die in throw.dice] == [(5, None)]


@pytest.mark.parametrize("pause_s", [3.0, 3.2])
def test_a_die_counts_that_lands_just_as_the_place_where_clay_stood_is_learnt_to_be_mat(pause_s):
    bare = Film().mat
    film = Film(mat=cv2.circle(bare.copy(), (375, 180), 60, (40, 40, 220), -1))
    film.change_mat(bare)
    film.wait(pause_s)
    film.ask()

    film.throw((5, 300, 180))
    film.wait()

    assert [(die.value, die.doubt) for throw in film.reports for die in throw.dice] == [(5, None)]


def test_dice_thrown_while_no_roll_was_open_never_answer_one(lying):
    lying.wait()
    lying.reach(250, 120)
    lying.withdraw()
    lying.wait()

    assert lying.throws == []


def test_a_throw_does_not_answer_again_after_undo(film):
    film.throw(*PAIR)
    film.wait()
    film.watcher.close()
    film.ask()
    film.reach(380, 170)
    film.withdraw()
    film.wait()

    assert film.throws == [[3, 5]]


def test_dice_that_lie_there_when_the_camera_starts_never_answer(lying):
    lying.watcher = ThrowWatcher()
    lying.ask()
    lying.wait()
    lying.reach(250, 120)
    lying.withdraw()
    lying.wait()

    assert lying.throws == []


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

    assert (lying.throws, doubts(lying)) == ([[1]], ["nudged"])


@pytest.mark.parametrize(("face", "reported"), [(3, []), (5, ["nudged"])])
def test_a_flicked_die_is_not_taken_for_one_that_was_just_lifted_out(film, face, reported):
    film.throw((3, 250, 120), (face, 380, 170))
    film.wait()
    film.pick_up(0)
    film.wait()
    film.flick(0, -100, -30, onto=3)
    film.wait()

    assert doubts(film)[2:] == reported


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

    assert None not in doubts(film)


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

    assert doubts(film) == ["nudged"]


@pytest.mark.parametrize("rest_s", [0, 4])
def test_a_die_turned_over_by_hand_is_asked_about(lying, rest_s):
    lying.reach(250, 120)
    lying.wait(rest_s)
    lying.dice[0] = lying.die(6, 235, 130)
    lying.withdraw()
    lying.wait()

    assert (lying.throws, doubts(lying)) == ([[6]], ["nudged"])


def test_two_dice_turned_over_under_one_hand_are_no_cupful(film):
    film.throw((1, 275, 200), (2, 325, 200))
    film.wait()
    film.reach(300, 200)
    film.dice = [film.die(6, 282, 215), film.die(5, 318, 183)]
    film.withdraw()
    film.wait()

    assert doubts(film) == [None, None, "nudged", "nudged"]


@pytest.mark.parametrize("y", [250, 325], ids=["in the open", "at the edge"])
def test_a_die_carried_away_and_put_back_is_asked_about(lying, y):
    lying.pick_up(0)
    lying.wait(3.5)
    lying.reach(150, y, frames=12)
    lying.dice.append(lying.die(3, 150, y))
    lying.pace = 12
    lying.withdraw()
    lying.wait()

    assert doubts(lying) == ["nudged"]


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
    assert doubts(film) == [None, None]


def test_an_arm_that_fidgets_elsewhere_does_not_delay_a_throw(film):
    film.reach(560, 200)
    film.throw((2, 150, 100), (6, 220, 140))
    for sway in range(6):
        film.reach(540 + 40 * (sway % 2), 200)

    assert film.throws == [[2, 6]]
    assert film.delays_s[0] <= 0.4


def test_a_hand_that_leaves_slowly_from_beside_the_dice_does_not_delay_them(film):
    film.reach(300, 280)
    film.throw((2, 260, 150), (6, 350, 140))
    film.pace = 20
    film.withdraw()

    assert film.throws == [[2, 6]]
    assert film.delays_s[0] <= 0.4


def test_a_cheap_webcam_gives_each_throw_once_though_it_hunts_for_focus():
    mat = np.kron(np.random.default_rng(0).integers(40, 220, (45, 80, 3), np.uint8), np.ones((8, 8, 1), np.uint8))
    film = Film(die_px=28, mat=mat, camera=Webcam(shutter=1, auto_exposure=True, flicker=0.06, quality=60))
    film.shade = 0.3
    film.ask()
    film.throw(*PAIR)
    film.wait()
    film.camera.hunt(24, 3)
    film.pick_up(0)
    film.wait(0.8)

    assert film.throws == [[3, 5]]
    assert film.delays_s[0] <= 0.4


def test_a_die_is_not_read_in_the_air_when_the_camera_stalls(film):
    film.shoot([film.die(1, 200, 100)])
    film.camera.stall(8)
    film.wait(8 / FPS)
    film.throw((4, 300, 100))
    film.wait()

    assert film.throws == [[4]]


def test_a_throw_waits_for_a_die_that_is_still_spinning(film):
    film.throw((2, 100, 100))
    spinning = film.die(6, 520, 250)
    for step in range(24):
        film.shoot([replace(spinning, turn=37 * step, tip=30)])
    film.dice.append(spinning)
    film.wait()

    assert film.throws == [[2, 6]]


def test_dice_that_stopped_just_before_the_question_do_not_answer_it():
    film = Film()
    film.throw(*PAIR)
    film.ask()
    film.wait()

    assert film.throws == []


def test_a_slow_reader_takes_no_dice_that_landed_before_the_question():
    film = Film()
    film.dropping = True
    film.throw(*PAIR)
    film.ask()
    film.dropping = False
    film.wait()

    assert film.throws == []


def test_a_slow_reader_takes_a_die_whose_whole_roll_it_missed(film):
    film.dropping = True
    film.throw((4, 300, 100))
    film.dropping = False
    film.wait()

    assert (film.throws, doubts(film)) == ([[4]], [None])


def test_frames_older_than_the_question_are_not_acted_on():
    film = Film()
    film.watcher.open(6, film.now + 1)
    film.throw(*PAIR)
    film.wait(1.5)

    assert film.throws == []


def test_only_dice_in_the_tray_count_and_their_boxes_are_the_frames():
    film = Film(tray=(320, 60, 600, 300))
    film.ask()
    film.throw(*PAIR)
    film.wait()

    ((die,),) = (throw.dice for throw in film.reports)
    assert die.value == 5
    assert np.mean(np.reshape(die.box, (2, 2)), axis=0) == pytest.approx((380, 170), abs=3)


@pytest.mark.filterwarnings("error")
def test_a_die_that_lies_just_outside_the_tray_is_left_alone():
    film = Film(tray=(320, 60, 600, 300))
    film.dice, film.watcher = [film.die(5, 298, 100)], ThrowWatcher((320, 60, 600, 300))
    film.wait()
    film.ask()
    film.throw((5, 450, 200))
    film.wait()

    assert film.throws == [[5]]


def test_a_d10_roll_reads_numerals():
    film = Film(die_px=40, sides=10)
    film.ask()
    film.throw((10, 200, 150), (7, 400, 200))
    film.wait()

    assert film.throws == [[7, 10]]


def test_photographs_shown_one_after_another_are_one_throw_each(shared_data):
    photographs = [load_picture(path) for path in list_pictures(shared_data / "dice" / "piechowiak")[2:7]]
    photographs = [cv2.resize(each, (600, 600), interpolation=cv2.INTER_AREA) for each in photographs]
    watcher = ThrowWatcher()
    watcher.open(6, 0)

    frames = [frame for frame in [np.full_like(photographs[0], 90), *photographs] for _ in range(10)]
    throws = [throw for at, frame in enumerate(frames) if (throw := watcher.see(frame, at / 30))]

    assert [sorted(die.value for die in throw.dice) for throw in throws] == [
        sorted(die.value for die in throw_in(each).dice) for each in photographs
    ]
