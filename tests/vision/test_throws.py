"""When a throw is reported, and which question it may answer."""

import cv2
import numpy as np
import pytest

from tests.vision.filming import FPS, PAIR, Film
from tests.vision.webcam import Webcam
from vision.pictures import decode_picture, list_pictures, load_picture
from vision.throws.detector import ThrowWatcher, throw_in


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


@pytest.mark.slow
def test_clay_that_was_just_put_down_is_not_taken_for_a_hand_that_brought_the_die(lying):
    cv2.circle(lying.mat, (520, 280), 54, (30, 30, 220), -1)
    lying.dice = []
    lying.wait(0.3)

    lying.throw((5, 445, 280))
    lying.wait()

    assert lying.throws == [[5]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("clay_x", "radius", "pause_s"),
    [(240, 70, 0.6), (375, 60, 3.0), (375, 60, 3.2)],
    ids=["rolling over it", "as it is learnt to be mat", "as it is learnt to be mat, later"],
)
def test_a_die_counts_at_a_place_where_clay_stood_a_moment_ago(clay_x, radius, pause_s):
    bare = Film().mat
    film = Film(mat=cv2.circle(bare.copy(), (clay_x, 180), radius, (40, 40, 220), -1))
    film.change_mat(bare)
    film.wait(pause_s)
    film.ask()

    film.throw((5, 300, 180))
    film.wait()

    assert [(die.value, die.doubt) for throw in film.reports for die in throw.dice] == [(5, None)]


@pytest.mark.slow
def test_dice_thrown_while_no_roll_was_open_never_answer_one(lying):
    lying.wait()
    lying.reach(250, 120)
    lying.withdraw()
    lying.wait()

    assert lying.throws == []


@pytest.mark.slow
def test_a_throw_does_not_answer_again_after_undo(film):
    film.throw(*PAIR)
    film.wait()
    film.watcher.close()
    film.ask()
    film.reach(380, 170)
    film.withdraw()
    film.wait()

    assert film.throws == [[3, 5]]


@pytest.mark.slow
def test_dice_that_lie_there_when_the_camera_starts_never_answer(lying):
    lying.watcher = ThrowWatcher()
    lying.ask()
    lying.wait()
    lying.reach(250, 120)
    lying.withdraw()
    lying.wait()

    assert lying.throws == []


@pytest.mark.slow
def test_an_arm_that_fidgets_elsewhere_does_not_delay_a_throw(film):
    film.reach(560, 200)
    film.throw((2, 150, 100), (6, 220, 140))
    for sway in range(6):
        film.reach(540 + 40 * (sway % 2), 200)

    assert film.throws == [[2, 6]]
    assert film.delays_s[0] <= 0.4


@pytest.mark.slow
def test_a_hand_that_leaves_slowly_from_beside_the_dice_does_not_delay_them(film):
    film.reach(300, 280)
    film.throw((2, 260, 150), (6, 350, 140))
    film.pace = 20
    film.withdraw()

    assert film.throws == [[2, 6]]
    assert film.delays_s[0] <= 0.4


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_throw_waits_for_a_die_that_is_still_spinning(film):
    film.throw((2, 100, 100))
    film.spinning = film.die(6, 520, 250)
    film.stop_spinning(after_s=0.8)
    film.wait()

    assert film.throws == [[2, 6]]


@pytest.mark.slow
@pytest.mark.parametrize("fps", [30, 10])
@pytest.mark.parametrize("frames", [9, 10, 11], ids=lambda frames: f"phase {frames % 3}")
def test_dice_that_are_gathered_four_tenths_of_a_second_after_they_stop_all_count(fps, frames):
    film = Film(fps=fps, camera=Webcam(shutter=0.5))
    film.shade = 0.3
    film.ask()
    film.throw(*PAIR, (1, 310, 250), frames=frames)
    film.wait(0.3)
    film.gather()
    film.withdraw()

    assert (film.throws, film.doubts) == ([[1, 3, 5]], [None] * 3)


@pytest.mark.slow
def test_dice_that_are_gathered_while_another_still_spins_count_with_it(film):
    film.spinning = film.die(6, 560, 80)
    film.throw(*PAIR)
    film.wait(0.3)
    film.gather()
    film.stop_spinning(after_s=0.5)
    film.wait()

    assert (film.throws, film.doubts) == ([[3, 5, 6]], [None] * 3)


@pytest.mark.slow
@pytest.mark.parametrize("in_view", [False, True], ids=["on a bare table", "with the hand and its dice in view"])
def test_a_throw_in_the_first_second_after_the_camera_starts_counts(film, in_view):
    if in_view:
        film.reach(300, 300)
    film.watcher = ThrowWatcher()
    film.ask()
    film.wait(0.1, held=[film.die(3, 300, 300)] * in_view)
    film.throw(*PAIR)
    if in_view:
        film.withdraw()
    film.wait()

    assert (film.throws, film.doubts) == ([[3, 5]], [None, None])


@pytest.mark.slow
def test_a_die_that_spins_on_into_the_next_roll_does_not_answer_it():
    film = Film()
    film.spinning = film.die(6, 520, 250)
    film.throw((2, 100, 100))
    film.wait(0.3)
    film.ask()
    film.stop_spinning(after_s=0.5)
    film.wait()

    assert film.throws == []


@pytest.mark.slow
def test_a_die_knocked_over_by_the_next_of_its_own_throw_counts_with_the_face_that_it_ends_on(film):
    film.spinning = film.die(1, 560, 300)
    film.throw((3, 250, 120))
    film.wait(0.3)
    film.knock(0, (5, 230, 190), to=(360, 100), onto=4)
    film.stop_spinning(after_s=0.1)
    film.wait()

    assert film.throws == [[1, 4, 5]]


@pytest.mark.slow
def test_dice_that_land_while_the_camera_is_out_of_focus_are_read_once_it_is_sharp(film):
    film.camera.hunt(45, 5)
    film.throw(*PAIR)
    film.wait(2)

    assert film.throws == [[3, 5]]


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

    assert (film.throws, film.doubts) == ([[4]], [None])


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


@pytest.mark.slow
def test_a_d10_roll_reads_numerals():
    film = Film(die_px=40, sides=10)
    film.ask()
    film.throw((10, 200, 150), (7, 400, 200))
    film.wait()

    assert film.throws == [[7, 10]]


@pytest.mark.slow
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
