import threading

import cv2
import numpy as np

from hardware.camera.reader import Camera
from hardware.camera.sources.video import VideoSource
from tests.hardware.scenes import HEIGHT, WIDTH, Scripted, mat
from tests.hardware.waiting import until


def test_a_slow_reader_gets_the_newest_frame_and_not_a_backlog(closed_later):
    source = Scripted(mat())
    camera = closed_later(Camera(source))
    first = camera.after(0, 60)
    until(lambda: source.shown > first.number + 4)
    later = camera.after(first.number, 60)
    assert later.number >= first.number + 4
    assert later.time > first.time


def test_only_the_cameras_own_thread_touches_the_source():
    source = Scripted(mat())
    camera = Camera(source)
    camera.after(0, 60)
    camera.close()
    (thread,) = source.threads
    assert thread is not threading.current_thread()
    assert not thread.is_alive()


def test_a_video_plays_no_faster_than_its_rate_and_then_holds_its_last_picture(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 20, (WIDTH, HEIGHT))
    for level in range(60, 260, 20):
        writer.write(np.full((HEIGHT, WIDTH, 3), level, np.uint8))
    writer.release()
    video, clock = VideoSource(tmp_path / "game.avi"), cv2.TickMeter()
    clock.start()
    video.open()
    levels = [round(video.read().mean() / 20) * 20 for _ in range(12)]
    clock.stop()
    video.close()
    assert levels == [*range(60, 260, 20), 240, 240]
    assert clock.getTimeSec() >= 10 / 20
    assert video.remark == "ended"
