"""What webcams and video files share: a capture of OpenCV's, kept quiet."""

import os
from pathlib import Path

import cv2
import numpy as np

from hardware.camera.reader import Source
from vision.pictures import Picture

# OpenCV reads these when it first needs them. Without them a hung webcam blocks for 10 s, and every try at an
# absent one writes to the terminal.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
if "OPENCV_LOG_LEVEL" not in os.environ:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def open_video(path: Path) -> cv2.VideoCapture:
    return cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)


class OpenCvSource(Source):
    _capture: cv2.VideoCapture | None = None

    def _next(self) -> Picture | None:
        assert self._capture is not None
        got, picture = self._capture.read()
        if got and picture.ndim == 2:  # DirectShow gives a monochrome camera's pictures as they are.
            picture = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
        return np.asarray(picture, np.uint8) if got else None

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
            self._capture = None
