"""A webcam, through OpenCV."""

import os
import time
from collections.abc import Callable

import cv2
import numpy as np

from hardware.camera.reader import NoPicture, Source
from hardware.camera.sources.controls import ControlLock
from hardware.camera.sources.kinds import BY_NAME
from hardware.camera.sources.opencv import open_webcam
from hardware.camera.sources.permission import missing_permission
from hardware.camera.sources.webcam_controls import webcam_controls
from hardware.camera.sources.webcams import BACKEND, Webcam, list_webcams
from vision.pictures import Picture

# Uncompressed 1080p fits through USB 2 only at about 5 frames a second.
MJPG = cv2.VideoWriter.fourcc(*"MJPG")
UNCOMPRESSED = ("YUY2", "YUYV", "UYVY", "NV12", "I420", "YU12")
WAKING_S = 4.0  # DirectShow and AVFoundation give up on a frame after a second, and a first one can take longer.


class WebcamSource(Source):
    """A camera by index, device path or name. Once found it is followed by name, wherever it is plugged in next.

    `uncompressed` says whether its driver is known to have refused MJPG.
    """

    def __init__(
        self,
        source: str,
        size: tuple[int, int],
        plugged_in: Callable[[], list[Webcam]] = list_webcams,
        connect: Callable[[int | str, int], cv2.VideoCapture] = open_webcam,
        backend: int = BACKEND,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.name = source.removeprefix(BY_NAME) if source.startswith(BY_NAME) else ""
        self.uncompressed = False
        self._source, self._size = source, size
        self._plugged_in, self._connect, self._backend, self._clock = plugged_in, connect, backend, clock
        self._capture: cv2.VideoCapture | None = None
        self._lock = ControlLock([])
        self._waking_until = 0.0

    def open(self) -> None:
        webcam = self._find()
        address = webcam.index if webcam is not None else int(self._source) if self._source.isdigit() else self._source
        path = self._source if webcam is None else webcam.path
        # OpenCV would ask macOS for permission from this thread, which cannot show the question.
        if self._backend == cv2.CAP_AVFOUNDATION and (advice := missing_permission()) is not None:
            raise NoPicture(advice)
        capture = self._capture = self._connect(address, self._backend)
        if not capture.isOpened():
            shut = (
                f"Camera {self.name or self._source} does not open; close other apps that use it, and check its cable."
            )
            raise NoPicture(missing_permission(path) or shut)
        self._ask_for_format(capture)
        self._lock = ControlLock(webcam_controls(capture, self._backend, "" if webcam is None else webcam.path))
        self._waking_until = self._clock() + WAKING_S

    def read(self) -> Picture | None:
        picture = self._next()
        if picture is None and self._clock() < self._waking_until:
            time.sleep(0.05)
            return None
        if picture is None:
            silent = f"Camera {self.name or self._source} sends no picture; close other apps, and check its cable."
            raise NoPicture(missing_permission() or silent)
        self._waking_until = 0.0
        # Drivers report sizes that they do not deliver, so only the picture itself is believed.
        height, width = picture.shape[:2]
        self.remark = f"only {width}x{height}" if width * height < self._size[0] * self._size[1] else ""
        self._lock.see(picture, self._clock())
        return picture

    def close(self) -> None:
        self._lock.release()
        if self._capture is not None:
            self._capture.release()
            self._capture = None

    def _next(self) -> Picture | None:
        assert self._capture is not None
        got, picture = self._capture.read()
        if got and picture.ndim == 2:  # DirectShow gives a monochrome camera's pictures as they are.
            picture = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
        return np.asarray(picture, np.uint8) if got else None

    def _ask_for_format(self, capture: cv2.VideoCapture) -> None:
        size = [(cv2.CAP_PROP_FRAME_WIDTH, self._size[0]), (cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])]
        compressed = [(cv2.CAP_PROP_FOURCC, MJPG)]
        # V4L2 offers sizes by format, so the format goes first. DirectShow forgets the format when given a size.
        for setting, value in size + compressed if self._backend == cv2.CAP_DSHOW else compressed + size:
            capture.set(setting, value)
        code = int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF
        self.uncompressed = code.to_bytes(4, "little").decode("latin-1") in UNCOMPRESSED

    def _find(self) -> Webcam | None:
        """None for a camera that the system does not list, which may open all the same."""
        webcams = self._plugged_in()
        if not self.name:
            path = os.path.realpath(self._source)
            self.name = next(
                (each.name for each in webcams if self._source == str(each.index) or each.path == path), ""
            )
        if not self.name:
            return None
        # Another camera may have taken over the old index, so there is no falling back on it.
        for webcam in webcams:
            if webcam.name == self.name:
                return webcam
        raise NoPicture(missing_permission() or f"{self.name} is not plugged in; check its cable.")
