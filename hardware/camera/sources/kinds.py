"""What the text after `--camera` means."""

import os
import re
from pathlib import Path
from typing import Literal

from hardware.camera.sources.address import AddressError, looks_like_address, parse_address

Kind = Literal["webcam", "ribbon", "stream", "file"]

BY_NAME = "name:"
MAX_SHOWN = 300


def kind_of(source: str) -> Kind:
    if looks_like_address(source) and not exists(source):
        return "stream"
    if re.fullmatch(r"[0-9]{1,3}|/dev/(video|v4l/).*|name:.+", source):
        return "webcam"
    if re.fullmatch(r"picamera(:[0-9])?", source):
        return "ribbon"
    return "file"


def path_of(source: str) -> Path:
    return Path(os.path.expanduser(source))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def exists(source: str) -> bool:
    return bool(source) and os.path.exists(path_of(source))  # noqa: PTH110 (Path.exists raises on a long name)


def is_image_folder(source: str) -> bool:
    from vision.pictures import SUFFIXES  # It loads OpenCV.

    return kind_of(source) == "file" and (path_of(source).suffix.lower() in SUFFIXES or path_of(source).is_dir())


def shown(source: str) -> str:
    """The source as it may be printed or put on a screen, without any password."""
    if kind_of(source) != "stream":
        return source if exists(source) else re.sub(r"^\S*:.*@", "…@", source[:MAX_SHOWN])
    try:
        return parse_address(source).location
    except AddressError:
        return "A stream"
