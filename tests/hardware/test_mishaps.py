"""Camera mishaps. How soon each shows is checked against a made-up clock; recovery, against a real stream."""

import numpy as np
import pytest

from hardware.camera.health import Health
from hardware.camera.sources.webcam import WebcamSource
from hardware.rig import open_rig
from hardware.sensors.interface import DiceWanted, Thrown
from tests.hardware.scenes import Phone, grainy, mat
from tests.hardware.tables import watched
from tests.hardware.waiting import Inbox, faces, until

TABLE = mat(3)


class Clocked:
    def __init__(self, noise="unknown"):
        self.now, self.frames, self.health = 0.0, 0, Health(0.0, noise)

    def shows(self, picture, seconds, noise=True):
        for _ in range(round(seconds * 10)):
            self.now, self.frames = self.now + 0.1, self.frames + 1
            if picture is not None:
                self.health.see(grainy(picture, self.frames) if noise else picture, self.now)
        return self.health.status(self.now)


def with_a_hand(picture, step):
    reached = picture.copy()
    reached[100:160, : 20 + 15 * step] = 220
    return reached


@pytest.mark.parametrize(
    ("word", "picture", "noise"), [("stalled", None, True), ("frozen", TABLE, False), ("dark", TABLE // 12, True)]
)
def test_a_mishap_shows_within_two_seconds_and_clears_with_a_new_take(word, picture, noise):
    camera = Clocked()
    assert (camera.shows(TABLE, 3), camera.health.take) == ("ready", 1)
    assert camera.shows(picture, 1.9, noise) == word
    assert (camera.shows(TABLE, 0.3), camera.health.take) == ("ready", 2)


def test_a_camera_that_never_starts_says_so_within_two_seconds():
    camera = Clocked()
    assert [camera.shows(None, 1), camera.shows(None, 0.9)] == ["starting", "no picture"]


def test_a_black_mat_with_one_white_tag_is_not_dark():
    picture = np.full((1080, 1920, 3), 15, np.uint8)
    picture[50:130, 50:130] = 200
    assert Clocked().shows(picture, 1) == "ready"


def test_a_stream_without_noise_is_ready_while_still_and_loses_no_throw_after_a_long_move():
    camera = Clocked()
    assert camera.shows(TABLE, 9, noise=False) == "ready"
    for step in range(20):
        camera.shows(with_a_hand(TABLE, step), 0.1, noise=False)
    assert camera.shows(TABLE, 9, noise=False) == "ready"
    assert not camera.health.hung(camera.now)
    assert (camera.shows(mat(5), 0.5, noise=False), camera.health.take) == ("ready", 1)


def test_the_key_frames_of_a_smoothed_stream_are_not_taken_for_noise():
    camera = Clocked()
    assert [camera.shows(grainy(TABLE, key), 2, noise=False) for key in range(4)] == ["ready"] * 4


def test_a_noisy_stream_is_known_to_have_frozen_even_if_the_table_never_rested():
    camera, rng = Clocked(), np.random.default_rng(0)
    for step in range(15):
        camera.shows(with_a_hand(TABLE, step) ^ rng.integers(2, size=TABLE.shape, dtype=np.uint8), 0.1, noise=False)
    assert camera.shows(TABLE, 1.9, noise=False) == "frozen"


def test_a_webcam_that_repeats_its_first_picture_is_frozen():
    assert Clocked(WebcamSource.noise).shows(TABLE, 1.9, noise=False) == "frozen"


def test_a_camera_that_stays_frozen_is_reopened_and_still_called_frozen():
    camera = Clocked()
    camera.shows(TABLE, 3)
    camera.shows(TABLE, 6, noise=False)
    assert camera.health.hung(camera.now)
    camera.health.lost()
    assert camera.shows(None, 0.5) == "frozen"
    camera.health.opened(camera.now)
    assert camera.shows(TABLE, 1, noise=False) == "frozen"
    assert not camera.health.hung(camera.now)


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "word"), [("off", "unplugged"), ("stalled", "stalled"), ("frozen", "frozen")])
def test_a_stream_comes_back_unaided_and_dice_thrown_meanwhile_are_not_read(home, closed_later, mode, word):
    phone = closed_later(Phone(mat()))
    rig = closed_later(open_rig(home, phone.address, None))
    until(rig.newest_frame)
    began = rig.newest_frame().time
    until(lambda: rig.newest_frame().time > began + 1.5)
    phone.mode = mode
    until(lambda: rig.status.camera in (word, "unplugged"))
    assert not rig.status.reads_dice
    rig.want(DiceWanted(2, 2, 6))
    phone.picture, phone.mode = mat(6, 6, seed=1), "live"
    watched(rig)
    phone.picture = mat(1, 4, seed=2)
    assert faces(Inbox(rig).next(Thrown)) == [1, 4]


@pytest.mark.slow
def test_a_stream_that_starts_after_the_app_is_found(home, closed_later):
    phone = closed_later(Phone(mat()))
    phone.mode = "off"
    rig = closed_later(open_rig(home, phone.address, None))
    assert "does not answer" in until(lambda: rig.status.camera_error)
    phone.mode = "live"
    until(lambda: rig.status.camera == "ready")
    assert rig.status.camera_error is None
