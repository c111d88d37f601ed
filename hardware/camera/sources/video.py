"""Video files, through OpenCV."""

import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from hardware.camera.reader import Capture, NoPicture, Source
from hardware.camera.sources.opencv import open_video
from hardware.sensors.clock import Clock
from vision.pictures import Picture, PictureError
from vision.throws.pacing import FRAME_S

USUAL_RATE = 30


class VideoFile:
    """A video's frames in order. Raises NoPicture if it has none.

    Its clock is the frame's number over the mean rate, as the files' own timestamps are often missing or uneven.
    """

    def __init__(self, path: Path) -> None:
        self._capture = open_video(path)
        self._unreadable = f"{path} is not a video or picture that can be read; use MP4, AVI, JPEG or PNG."
        if not self._capture.isOpened():
            raise NoPicture(self._unreadable)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self.frame_s = 1 / (rate if 1 <= rate <= 240 else USUAL_RATE)
        self._number = -1

    @property
    def time_s(self) -> float:
        return self._number * self.frame_s

    def advance(self) -> bool:
        """Go on to the next frame, if there is one."""
        more = self._capture.grab()
        if not more and self._number < 0:
            raise NoPicture(self._unreadable)
        self._number += more
        return more

    def picture(self) -> Picture:
        got, picture = self._capture.retrieve()
        if not got:
            raise NoPicture(self._unreadable)
        return np.asarray(picture, np.uint8)

    def close(self) -> None:
        self._capture.release()


class VideoSource(Source):
    """A video, played once at its own pace. Its last picture then stays, so that dice in it can come to rest."""

    name = "Video"
    noise = "never"

    def __init__(self, path: Path, clock: Clock = time.monotonic) -> None:
        self._path, self._clock = path, clock
        self._video: VideoFile | None = None
        self._last: Picture | None = None
        self._due = 0.0

    def open(self) -> None:
        self._video, self._due = VideoFile(self._path), self._clock()

    def read(self) -> Capture:
        assert self._video is not None
        if not self.remark and not self._video.advance():
            self.remark = "ended"
        # A slow machine plays the video slowly rather than rushing through the moments when the dice lie still.
        self._due = max(self._due + (FRAME_S if self.remark else self._video.frame_s), self._clock())
        time.sleep(max(0.0, self._due - self._clock()))
        return Capture(self._picture)

    def _picture(self) -> Picture:
        assert self._video is not None
        if not self.remark or self._last is None:
            self._last = self._video.picture()
        return self._last

    def close(self) -> None:
        if self._video is not None:
            self._video.close()
            self._video = None


def sample_video(file: Path, most: int) -> Iterator[Picture]:
    """Up to `most` frames, taken evenly and at once. Raises PictureError."""
    video = open_video(file)
    try:
        stride = max(1, -(-int(video.get(cv2.CAP_PROP_FRAME_COUNT)) // most))
        count = 0
        while video.grab():
            if count % stride == 0 and (frame := video.retrieve())[0]:
                yield np.asarray(frame[1], np.uint8)
            count += 1
        if not count:
            raise PictureError(f"{file} is neither a picture nor a video that can be read; use JPEG, PNG or MP4.")
    finally:
        video.release()
