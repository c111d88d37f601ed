"""Webcams, on stand-ins that follow what OpenCV's source does for each system."""

import itertools
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware.camera.reader import NoPicture
from hardware.camera.sources import permission
from hardware.camera.sources.opening import check_source
from hardware.camera.sources.webcam import MJPG, WebcamSource
from hardware.camera.sources.webcams import Webcam
from tests.hardware.scenes import mat

YUY2 = cv2.VideoWriter.fourcc(*"YUY2")
AUTOMATIC = {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_AUTO_EXPOSURE: 3, cv2.CAP_PROP_AUTO_WB: 1}
LOCKED = {cv2.CAP_PROP_AUTOFOCUS: 0, cv2.CAP_PROP_AUTO_EXPOSURE: 1, cv2.CAP_PROP_AUTO_WB: 0}


class Driver:
    """A webcam that agrees to any size and then gives 640x480."""

    def __init__(self, index=0, backend=cv2.CAP_V4L2):
        self.backend, self.picture = backend, np.full((480, 640, 3), index, np.uint8)
        self.values = {**AUTOMATIC, cv2.CAP_PROP_FOURCC: YUY2}

    def isOpened(self):
        return True

    def get(self, setting):
        return self.values.get(setting, -1)

    def set(self, setting, value):
        self.values[setting] = value
        if self.backend == cv2.CAP_DSHOW and setting == cv2.CAP_PROP_FRAME_HEIGHT:
            self.values[cv2.CAP_PROP_FOURCC] = YUY2
        return True

    def read(self):
        return self.picture is not None, self.picture

    def release(self):
        pass

    @property
    def switches(self):
        return {switch: self.values[switch] for switch in AUTOMATIC}


class Running:
    """An open webcam that gives ten frames in a made-up second."""

    def __init__(self, driver):
        self.driver, self.now = driver, 0.0
        self.source = WebcamSource("0", (640, 480), list, lambda *_: driver, driver.backend, lambda: self.now)
        self.source.open()

    def shows(self, seconds, *pictures):
        for picture in itertools.islice(itertools.cycle(pictures), seconds * 10):
            self.driver.picture, self.now = picture, self.now + 0.1
            self.source.read()
        return self.driver.switches


@pytest.mark.parametrize("backend", [cv2.CAP_V4L2, cv2.CAP_DSHOW])
def test_a_webcam_ends_up_in_mjpg_on_each_system(backend):
    camera = Running(Driver(backend=backend))
    assert (camera.driver.get(cv2.CAP_PROP_FOURCC), camera.source.uncompressed) == (MJPG, False)


def test_a_refused_resolution_is_told_from_the_picture_itself():
    source = WebcamSource("0", (1920, 1080), list, Driver, cv2.CAP_V4L2)
    source.open()
    source.read()
    assert source.remark == "only 640x480"


def test_a_webcam_may_be_slow_to_wake_but_not_stop_once_awake():
    camera = Running(Driver())
    camera.driver.picture, camera.now = None, 3.5
    assert camera.source.read() is None
    camera.shows(1, mat())
    with pytest.raises(NoPicture, match="sends no picture"):
        camera.shows(1, None)


def test_a_monochrome_webcam_gives_three_channels():
    camera = Running(Driver())
    camera.driver.picture = mat()[..., 0]
    assert camera.source.read().shape == mat().shape


@pytest.mark.slow
def test_controls_are_locked_on_a_still_lit_table_and_given_back_at_the_end():
    camera = Running(Driver())
    assert camera.shows(9, mat() // 12) == AUTOMATIC
    assert camera.shows(9, *(mat(6, 6, seed=seed) for seed in range(7))) == AUTOMATIC
    assert camera.shows(7, mat(3)) == LOCKED
    assert camera.shows(7, mat(1, 2, 5, seed=3)) == LOCKED
    camera.source.close()
    assert camera.driver.switches == AUTOMATIC


def test_a_camera_that_is_aimed_elsewhere_focuses_afresh_and_is_locked_again():
    camera = Running(Driver())
    assert camera.shows(7, np.full_like(mat(), 200)) == LOCKED
    assert camera.shows(3, mat(3)) == AUTOMATIC
    assert camera.shows(7, mat(3)) == LOCKED


@pytest.mark.parametrize(
    ("switch", "spoil"),
    [
        (cv2.CAP_PROP_AUTOFOCUS, lambda picture: cv2.blur(picture, (7, 7))),
        (cv2.CAP_PROP_AUTO_EXPOSURE, lambda picture: picture // 2),
    ],
)
def test_a_control_whose_lock_spoils_the_picture_stays_automatic(switch, spoil):
    class Jumpy(Driver):
        def read(self):
            return True, self.picture if self.values[switch] == AUTOMATIC[switch] else spoil(self.picture)

    assert Running(Jumpy()).shows(15, mat(3, 4, 5, 6)) == LOCKED | {switch: AUTOMATIC[switch]}


def test_a_focus_that_the_owner_set_by_hand_is_left_alone():
    driver = Driver()
    driver.values[cv2.CAP_PROP_AUTOFOCUS] = 0
    camera = Running(driver)
    camera.shows(7, mat(3))
    camera.source.close()
    assert driver.switches == AUTOMATIC | {cv2.CAP_PROP_AUTOFOCUS: 0}


def test_directshow_is_given_the_present_white_balance_since_switching_would_reset_it():
    driver, written = Driver(backend=cv2.CAP_DSHOW), {}
    driver.values[cv2.CAP_PROP_WHITE_BALANCE_BLUE_U] = 4200
    camera = Running(driver)
    driver.set = lambda setting, value: written.update({setting: value}) or True
    camera.shows(7, mat(3))
    assert written == {
        cv2.CAP_PROP_AUTOFOCUS: 0,
        cv2.CAP_PROP_AUTO_EXPOSURE: 0,
        cv2.CAP_PROP_WHITE_BALANCE_BLUE_U: 4200,
    }


@pytest.mark.parametrize(("status", "advice", "asked"), [(0, "choose Allow", 1), (2, "Privacy & Security", 0)])
def test_a_mac_without_permission_says_so_and_asks_only_once(monkeypatch, status, advice, asked):
    requests = []
    device = SimpleNamespace(
        authorizationStatusForMediaType_=lambda _: status,
        requestAccessForMediaType_completionHandler_=lambda *each: requests.append(each),
    )
    monkeypatch.setitem(sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide"))
    monkeypatch.setattr(permission, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(permission, "_asked", permission.threading.Event())
    check_source("0")
    check_source("0")
    assert len(requests) == asked
    with pytest.raises(NoPicture, match=advice):
        Running(Driver(backend=cv2.CAP_AVFOUNDATION))


@pytest.mark.parametrize("chosen", ["1", "name:C920", *["/dev/video1"] * (sys.platform != "win32")])
def test_a_webcam_is_followed_to_another_index_and_no_other_camera_takes_its_place(chosen):
    plugged_in = [Webcam("Laptop", 0), Webcam("C920", 1, "/dev/video1")]
    source = WebcamSource(chosen, (640, 480), lambda: plugged_in, Driver, cv2.CAP_V4L2)
    source.open()
    assert (source.read()[0, 0, 0], source.name) == (1, "C920")
    plugged_in[:] = [Webcam("Laptop", 1, "/dev/video1")]
    with pytest.raises(NoPicture, match="C920 is not plugged in"):
        source.open()
    plugged_in.append(Webcam("C920", 4, "/dev/video4"))
    source.open()
    assert source.read()[0, 0, 0] == 4
