import sys
from types import SimpleNamespace

import numpy as np
import pytest

from hardware.camera.reader import NoPicture
from hardware.camera.sources.picamera import PicameraSource
from hardware.rig import open_rig
from tests.hardware.scenes import mat
from tests.hardware.waiting import until

# Each mode's size, frames a second, and the part of the sensor that it sees.
V1 = [((640, 480), 59, (2560, 1920)), ((1296, 972), 43, (2592, 1944)), ((1920, 1080), 31, (1928, 1080))]
V1 += [((2592, 1944), 15.6, (2592, 1944))]
V2 = [((640, 480), 103, (1280, 960)), ((1640, 1232), 42, (3280, 2464)), ((1920, 1080), 48, (1920, 1080))]
V2 += [((3280, 2464), 21, (3280, 2464))]
V3 = [((1536, 864), 120, (3072, 1728)), ((2304, 1296), 56, (4608, 2592)), ((4608, 2592), 14, (4608, 2592))]


def opened(monkeypatch, modes, size):
    """A source on a stand-in for Picamera2 that has one picture, and the calls that it has had."""
    calls, pictures = [], [mat(3)]

    def capture_array(name, wait):
        if not pictures:
            raise TimeoutError
        return pictures.pop()

    library = SimpleNamespace(
        sensor_modes=[
            {"size": mode, "fps": fps, "bit_depth": 10, "crop_limits": (0, 0, *seen)} for mode, fps, seen in modes
        ],
        camera_controls={"AfMode": None} if modes is V3 else {},
        create_video_configuration=lambda main, sensor, **_: main | sensor,
        configure=calls.append,
        set_controls=calls.append,
        start=lambda: None,
        capture_array=capture_array,
        cancel_all_and_flush=lambda: calls.append("flush"),
        close=lambda: calls.append("close"),
    )
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2={1: library}.get))
    source = PicameraSource("picamera:1", size)
    source.open()
    return source, calls


@pytest.mark.parametrize(
    ("modes", "size", "mode"),
    [
        (V1, (1920, 1080), (2592, 1944)),
        (V2, (1920, 1080), (3280, 2464)),
        (V2, (1280, 720), (1640, 1232)),
        (V3, (1280, 720), (2304, 1296)),
        (V3, (3840, 2160), (2304, 1296)),
    ],
)
def test_the_whole_width_of_the_sensor_is_used(monkeypatch, modes, size, mode):
    _, calls = opened(monkeypatch, modes, size)
    assert calls[0] == {"size": size, "format": "RGB888", "output_size": mode, "bit_depth": 10}


def test_a_camera_that_can_focus_is_told_to(monkeypatch):
    assert opened(monkeypatch, V3, (1920, 1080))[1][1:] == [{"AfMode": 2}]


def test_a_ribbon_camera_that_times_out_is_flushed_before_it_is_closed(monkeypatch):
    source, calls = opened(monkeypatch, V2, (1280, 720))
    assert np.array_equal(source.read(), mat(3))
    with pytest.raises(NoPicture, match="sends no picture"):
        source.read()
    source.close()
    assert calls[1:] == ["flush", "close"]


def test_a_ribbon_camera_without_its_library_says_what_to_install(home, closed_later, monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    rig = closed_later(open_rig(home, "picamera", None))
    assert "needs Picamera2" in until(lambda: rig.status.camera_error)
