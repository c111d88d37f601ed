import math
import threading
import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from hardware.camera.reader import BACKLOG_FRAMES, Camera, Capture, Source
from hardware.camera.sources.video import VideoSource
from hardware.camera.timestamps import SenderClock
from tests.hardware.scenes import HEIGHT, WIDTH, Scripted, mat, write_video
from tests.hardware.waiting import until
from vision.pictures import encode_jpeg
from vision.throws.pacing import FramePacer

TABLE = mat(3)


class Replayed(Source):
    """Gives each capture at its time on a made-up clock, as fast as it is asked, and then nothing."""

    noise = "never"

    def __init__(self, arrivals):
        self.now, self.opened, self.done, self._arrivals = 0.0, 0, False, iter(arrivals)

    def open(self):
        self.opened += 1

    def read(self):
        self.now, capture = next(self._arrivals, (self.now, None))
        if capture is None:
            self.done = True
            time.sleep(0.01)
        return capture


def frames_from(source):
    with closing(Camera(source, lambda: source.now)) as camera:
        until(lambda: source.done)
        return list(iter(lambda: camera.next_frame(0), None))


@pytest.mark.parametrize("rate", [10, 15, 17, 25, 30, 60])
def test_ten_frames_a_second_are_taken_whatever_the_camera_sends(rate):
    pacer, rng = FramePacer(), np.random.default_rng(rate)
    times = np.arange(10 * rate) / rate + rng.uniform(-0.01, 0.01, 10 * rate)

    taken = [each for each in times if pacer.takes(each)]

    assert 99 <= len(taken) <= 102
    assert np.diff(taken).max() < 0.155


def test_a_slow_reader_gets_the_last_few_frames_in_order_and_no_long_backlog():
    frames = frames_from(Replayed((number / 10, TABLE) for number in range(1, 31)))

    assert [frame.number for frame in frames] == list(range(31 - BACKLOG_FRAMES, 31))


def test_a_frame_is_stamped_when_it_was_captured_and_not_when_it_came():
    late = [(10.0, Capture(TABLE, timestamp_s=500.0)), (11.2, Capture(TABLE, timestamp_s=500.2))]

    frames = frames_from(Replayed([*late, (11.5, Capture(TABLE, age_s=0.4))]))

    assert [frame.time for frame in frames] == pytest.approx([10.0, 10.2, 11.1], abs=0.001)


@pytest.mark.parametrize("timestamps", [(500, 3), (7, 7), (500, math.nan), (500, 9000)], ids=str)
def test_a_senders_clock_that_restarts_stops_or_leaps_makes_no_frame_older_or_newer(timestamps):
    clock = SenderClock()

    assert [clock.local_time(*each) for each in zip(timestamps, (10, 11), strict=True)] == [10, 11]


@pytest.mark.slow
def test_a_stream_that_stays_behind_is_reopened_to_catch_up():
    source = Replayed((number / 10, Capture(TABLE, timestamp_s=number / 20)) for number in range(70))

    frames = frames_from(source)

    assert source.opened == 2
    assert source.now - frames[-1].time < 1


def test_a_damaged_jpeg_is_skipped_and_a_whole_one_gives_its_pixels():
    jpeg = encode_jpeg(TABLE)
    images = [jpeg[: len(jpeg) // 2], b"not a picture", jpeg]

    (frame,) = frames_from(Replayed((number, Capture(image)) for number, image in enumerate(images)))

    assert frame.size == (WIDTH, HEIGHT)
    assert np.abs(frame.picture.astype(int) - TABLE).mean() < 3


def test_only_the_cameras_own_thread_touches_the_source():
    source = Scripted(mat())
    camera = Camera(source)
    camera.next_frame(60)
    camera.close()
    (thread,) = source.threads
    assert thread is not threading.current_thread()
    assert not thread.is_alive()


@pytest.mark.slow
def test_a_video_plays_no_faster_than_its_rate_and_then_holds_its_last_picture(tmp_path):
    write_video(tmp_path / "game.avi", [np.full_like(TABLE, level) for level in range(60, 260, 20)], rate=20)
    video, clock = VideoSource(tmp_path / "game.avi"), cv2.TickMeter()
    clock.start()
    video.open()
    levels = [round(video.read().image().mean() / 20) * 20 for _ in range(12)]
    clock.stop()
    video.close()
    assert levels == [*range(60, 260, 20), 240, 240]
    assert clock.getTimeSec() >= 10 / 20
    assert video.remark == "ended"
