"""What the text after `--camera` means. OpenCV is loaded only to look into a file or folder."""

import os
import re
from pathlib import Path
from typing import Literal

from hardware.sensors.interface import DeviceError

Kind = Literal["webcam", "ribbon", "stream", "file"]

BY_NAME = "name:"
STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "udp", "tcp")


def kind_of(source: str) -> Kind:
    if re.fullmatch(r"[0-9]{1,3}|/dev/(video|v4l/).*|name:.+", source):
        return "webcam"
    if re.fullmatch(r"picamera(:[0-9])?", source):
        return "ribbon"
    return "stream" if "://" in source else "file"


def path_of(source: str) -> Path:
    return Path(os.path.expanduser(source))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def is_image_folder(source: str) -> bool:
    from vision.pictures import SUFFIXES

    return kind_of(source) == "file" and (path_of(source).suffix.lower() in SUFFIXES or path_of(source).is_dir())


def check_source(source: str) -> None:
    """Raise DeviceError for what can never work. A camera that is merely unplugged passes."""
    if kind_of(source) == "stream" and source.partition("://")[0].lower() not in STREAM_SCHEMES:
        raise DeviceError(f"A stream's address must start with one of {', '.join(STREAM_SCHEMES)}; check it.")
    if kind_of(source) == "file":
        if not source or not os.path.exists(path_of(source)):  # noqa: PTH110 (Path.exists raises on a long name)
            raise DeviceError(
                f"There is no camera, file or folder called {source!r}; give a camera's number, "
                "an address that starts with http://, or a path."
            )
        _check_contents(source)


def _check_contents(source: str) -> None:
    from hardware.camera.reader import NoPicture
    from hardware.camera.sources.capture import VideoSource
    from hardware.camera.sources.image_folder import ImageFolder
    from vision.pictures import PictureError

    video, complaints = VideoSource(path_of(source)), list[str]()
    try:
        if not is_image_folder(source):
            video.open()
        elif ImageFolder(path_of(source)).take(complaints.append) is None:
            raise DeviceError(complaints[0] if complaints else f"{source} has no pictures in it; use JPEG or PNG.")
    except (NoPicture, PictureError) as problem:
        raise DeviceError(str(problem)) from problem
    finally:
        video.close()
