"""Video files, through OpenCV."""

import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from hardware.camera.reader import NoPicture
from hardware.camera.sources.opencv import OpenCvSource
from vision.pictures import Picture, PictureError

HELD_FRAME_S = 0.1


class VideoSource(OpenCvSource):
    """A recording, played once at its own pace. Its last picture then stays, so that dice in it can come to rest."""

    name = "Video"
    noise = "never"

    def __init__(self, path: Path) -> None:
        self._path = path
        self._last: Picture | None = None
        self._due = self._frame_s = 0.0

    def open(self) -> None:
        capture = self._capture = cv2.VideoCapture(str(self._path.absolute()), cv2.CAP_FFMPEG)
        if not capture.isOpened():
            raise NoPicture(f"{self._path} is not a video or picture that can be read; use MP4, AVI, JPEG or PNG.")
        rate = capture.get(cv2.CAP_PROP_FPS)
        self._frame_s, self._due = 1 / (rate if 1 <= rate <= 240 else 30), time.monotonic()

    def read(self) -> Picture:
        picture = None if self.remark else self._next()
        if picture is not None:
            self._last = picture
        elif self._last is None:
            raise NoPicture(f"{self._path} has no pictures in it; choose another video.")
        else:
            self.remark, self._frame_s = "ended", HELD_FRAME_S
        # A slow machine plays the video slowly rather than rushing through the moments when the dice lie still.
        self._due = max(self._due + self._frame_s, time.monotonic())
        time.sleep(max(0.0, self._due - time.monotonic()))
        return self._last


def sample_video(file: Path, most: int) -> Iterator[Picture]:
    """Up to `most` frames, taken evenly and at once. Raises PictureError."""
    video = cv2.VideoCapture(str(file.absolute()), cv2.CAP_FFMPEG)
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
