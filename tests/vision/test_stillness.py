import cv2
import numpy as np
import pytest

from tests.vision.webcam import Webcam
from vision.pictures import encode_jpeg
from vision.synthetic.dice import DrawnDie, paint_dice
from vision.synthetic.dice_styles import RED
from vision.throws.jpeg import Jpeg
from vision.throws.stillness import Stillness, differing, differing_at_any_focus, thumbnail


def mat(*dice, size=(540, 960)):
    picture = np.full((*size, 3), (60, 110, 50), np.uint8)
    paint_dice(picture, dice)
    return picture


def watch(frames):
    stillness = Stillness()
    return [stillness.see(frame, index / 30) for index, frame in enumerate(frames)]


def rests(frames):
    return [index for index, motion in enumerate(watch(frames)) if motion.settled]


def test_a_still_picture_settles_once_after_a_fifth_of_a_second():
    assert rests([mat()] * 20) == [6]


def test_the_smallest_die_on_the_widest_picture_is_noticed():
    size = (1080, 1920)

    assert rests([mat(size=size)] * 8 + [mat(DrawnDie(1, 700, 300, 18, style=RED), size=size)] * 8) == [6, 14]


def test_the_smallest_die_is_noticed_in_a_jpeg_that_is_not_decoded_in_full():
    pictures = [mat(*dice, size=(1080, 1920)) for dice in ([], [DrawnDie(1, 700, 300, 18, style=RED)])]
    bare, with_a_die = (Jpeg(encode_jpeg(picture)) for picture in pictures)

    assert rests([bare] * 8 + [with_a_die] * 8) == [6, 14]
    assert "picture" not in vars(with_a_die)


@pytest.mark.slow
def test_a_slow_creep_is_not_rest():
    assert rests([mat(DrawnDie(3, 100 + step / 4, 100, 24)) for step in range(30)]) == []


@pytest.mark.slow
@pytest.mark.parametrize("grain", [3, 10])
def test_sensor_noise_and_flicker_are_not_motion(grain):
    rng, picture = np.random.default_rng(0), mat(DrawnDie(5, 90, 90, 40))
    noises = [rng.standard_normal(picture.shape, np.float32) * grain for _ in range(4)]
    frames = [
        cv2.addWeighted(picture, rng.uniform(0.95, 1.05), noises[at % 4], 1, 0, dtype=cv2.CV_8U) for at in range(20)
    ]

    assert all(motion.still for motion in watch(frames)[6:])


def patchwork():
    return np.random.default_rng(0).integers(0, 256, (45, 80, 3), np.uint8).repeat(6, axis=0).repeat(6, axis=1)


@pytest.mark.parametrize("fault", [{"flicker": 0.07}, {"quality": 50}], ids=["bands of flicker", "compression"])
def test_a_cheap_webcam_shows_a_still_table_as_still(fault):
    camera, picture = Webcam(**fault), patchwork()

    assert all(motion.still for motion in watch([camera.take(picture) for _ in range(16)])[6:])


def test_a_blur_is_told_from_a_die_that_lands_during_it():
    before, landed = patchwork(), patchwork()
    paint_dice(landed, [DrawnDie(1, 100, 100, 30)])
    now = thumbnail(cv2.GaussianBlur(landed, (0, 0), 3))

    changed = differing_at_any_focus(now, thumbnail(before))

    assert differing(now, thumbnail(before)).mean() > 0.05
    assert changed[22:28, 22:28].mean() > 0.7
    assert changed.mean() < 0.03


def test_what_was_burnt_out_may_stay_white_when_the_exposure_falls():
    picture = mat(DrawnDie(1, 90, 90, 60))
    bright, dimmer = (thumbnail(cv2.convertScaleAbs(picture, alpha=gain)) for gain in (1.8, 1.5))

    assert differing(dimmer, bright)[18:27, 18:27].mean() < 0.1


def test_a_stream_that_repeats_a_still_picture_comes_to_rest_all_the_same():
    camera = Webcam()
    frames = [camera.take(mat()) for _ in range(8)] + [camera.take(mat(DrawnDie(1, 90, 90, 60)))] * 20

    assert rests(frames) == [6, 24]


def test_a_new_frame_size_starts_afresh():
    assert rests([mat()] * 8 + [mat(size=(3, 2))] * 8) == [6, 14]


def test_a_black_mat_beside_a_bright_table_is_still_under_a_flickering_lamp():
    scene = np.full((360, 640, 3), 8, np.uint8)
    scene[:, 520:] = 220
    camera, stillness = Webcam(flicker=0.06, quality=70), Stillness()

    motions = [stillness.see(camera.take(scene), frame / 30) for frame in range(30)]

    assert all(motion.still for motion in motions[8:])
