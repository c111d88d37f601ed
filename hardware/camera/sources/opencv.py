"""What webcams and video files share: opening a capture of OpenCV's, which is kept quiet."""

import os
from pathlib import Path

import cv2

# OpenCV reads these when it first needs them. Without them a hung webcam blocks for 10 s, and every try at an
# absent one writes to the terminal.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
if "OPENCV_LOG_LEVEL" not in os.environ:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def open_video(path: Path) -> cv2.VideoCapture:
    return cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)


def open_webcam(address: int | str, backend: int) -> cv2.VideoCapture:
    return cv2.VideoCapture(address, backend)
