"""Webcams, streams and videos, through OpenCV."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from hardware.camera.reader import NoPicture, Source
from hardware.camera.sources.kinds import BY_NAME
from hardware.camera.sources.webcams import BACKEND, Webcam, list_webcams
from vision.pictures import Picture, PictureError

OPEN_TIMEOUT_MS = 3000
READ_TIMEOUT_MS = 2000
HELD_FRAME_S = 0.1

# OpenCV reads these when it first needs them. Without them a hung webcam blocks for 10 s, and every try at an
# absent one writes to the terminal.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
if "OPENCV_LOG_LEVEL" not in os.environ:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class _Captured(Source):
    _capture: cv2.VideoCapture | None = None

    def _start(self, capture: cv2.VideoCapture, otherwise: str) -> None:
        self._capture = capture
        if not capture.isOpened():
            raise NoPicture(otherwise)

    def _next(self) -> Picture | None:
        assert self._capture is not None
        got, picture = self._capture.read()
        return np.asarray(picture, np.uint8) if got else None

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
            self._capture = None


class WebcamSource(_Captured):
    """A camera by index, device path or name. Once found it is followed by name, wherever it is plugged in next."""

    def __init__(
        self,
        source: str,
        size: tuple[int, int],
        plugged_in: Callable[[], list[Webcam]] = list_webcams,
        connect: Callable[..., cv2.VideoCapture] = cv2.VideoCapture,
    ) -> None:
        self.name = source.removeprefix(BY_NAME) if source.startswith(BY_NAME) else ""
        self._source, self._size = source, size
        self._plugged_in, self._connect = plugged_in, connect

    def open(self) -> None:
        capture = self._connect(self._address(), BACKEND)
        self._start(
            capture, f"Camera {self.name or self._source} does not open; check its cable, and close other apps."
        )
        # Uncompressed 1080p does not fit through USB 2 at full rate, and the format must be asked for first.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])

    def read(self) -> Picture:
        picture = self._next()
        if picture is None:
            raise NoPicture(f"Camera {self.name or self._source} sends no picture; check its cable.")
        # Drivers report sizes that they do not deliver, so only the picture itself is believed.
        height, width = picture.shape[:2]
        self.remark = f"only {width}x{height}" if width * height < self._size[0] * self._size[1] else ""
        return picture

    def _address(self) -> int | str:
        webcams = self._plugged_in()
        if not self.name:
            path = os.path.realpath(self._source)
            self.name = next(
                (each.name for each in webcams if self._source == str(each.index) or each.path == path), ""
            )
        if not self.name:
            return int(self._source) if self._source.isdigit() else self._source
        # Another camera may have taken over the old index, so there is no falling back on it.
        for webcam in webcams:
            if webcam.name == self.name:
                return webcam.index
        raise NoPicture(f"{self.name} is not plugged in; check its cable.")


class StreamSource(_Captured):
    """A network camera, such as a phone. Its address may hold a password, so it is never shown or filed."""

    name = "Network camera"
    noise = "unknown"

    def __init__(self, address: str) -> None:
        scheme, _, rest = address.partition("://")
        self._address = f"{scheme.lower()}://{rest}"

    def open(self) -> None:
        # Timeouts are honoured only here. Each further decoding thread would hold back a frame.
        options = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, OPEN_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, READ_TIMEOUT_MS]
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, [*options, cv2.CAP_PROP_N_THREADS, 1])
        self._start(capture, "The stream does not answer; check its address, and that its app is running.")

    def read(self) -> Picture:
        picture = self._next()
        if picture is None:
            raise NoPicture("The stream has stopped; check the network, and that its app is running.")
        return picture


class VideoSource(_Captured):
    """A recording, played once at its own pace. Its last picture then stays, so that dice in it can come to rest."""

    name = "Video"
    noise = "never"

    def __init__(self, path: Path) -> None:
        self._path = path
        self._last: Picture | None = None
        self._due = self._frame_s = 0.0

    def open(self) -> None:
        capture = cv2.VideoCapture(str(self._path.absolute()), cv2.CAP_FFMPEG)
        self._start(capture, f"{self._path} is not a video or picture that can be read; use MP4, AVI, JPEG or PNG.")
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
