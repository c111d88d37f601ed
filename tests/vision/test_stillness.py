import cv2
import numpy as np
import pytest

from vision.stillness import Stillness
from vision.synthetic.dice import DrawnDie, paint_dice
from vision.synthetic.dice_styles import RED


def mat(*dice, size=(540, 960)):
    picture = np.full((*size, 3), (60, 110, 50), np.uint8)
    paint_dice(picture, dice)
    return picture


def watch(frames):
    stillness = Stillness()
    return [stillness.see(frame, index / 30) for index, frame in enumerate(frames)]


def rests(frames):
    return [(index, motion.changed) for index, motion in enumerate(watch(frames)) if motion.settled]


def test_a_still_picture_settles_once_after_a_fifth_of_a_second():
    assert rests([mat()] * 20) == [(6, (0, 0, 960, 540))]


def test_the_smallest_die_on_the_widest_picture_is_noticed_and_bounded():
    size = (1080, 1920)

    _, (_, (left, top, right, bottom)) = rests(
        [mat(size=size)] * 8 + [mat(DrawnDie(1, 700, 300, 18, style=RED), size=size)] * 8
    )

    assert 670 < left < 700 < right < 730
    assert 270 < top < 300 < bottom < 330


def test_something_that_came_and_went_changes_nothing():
    assert rests([mat()] * 8 + [mat(DrawnDie(1, 90, 90, 60))] + [mat()] * 8)[1] == (15, None)


def test_a_slow_creep_is_not_rest():
    assert rests([mat(DrawnDie(3, 100 + step / 4, 100, 24)) for step in range(30)]) == []


@pytest.mark.parametrize("grain", [3, 10])
def test_sensor_noise_and_flicker_are_not_motion(grain):
    rng, picture = np.random.default_rng(0), mat(DrawnDie(5, 90, 90, 40))
    noises = [rng.standard_normal(picture.shape, np.float32) * grain for _ in range(4)]
    frames = [
        cv2.addWeighted(picture, rng.uniform(0.95, 1.05), noises[at % 4], 1, 0, dtype=cv2.CV_8U) for at in range(20)
    ]

    assert all(motion.still for motion in watch(frames)[6:])


def test_a_new_frame_size_starts_afresh():
    assert rests([mat()] * 8 + [mat(size=(3, 2))] * 8)[1] == (14, (0, 0, 2, 3))
