"""The cameras plugged into this machine, by name."""

import sys
from dataclasses import dataclass

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from hardware.camera.sources.kinds import BY_NAME

# DirectShow opens in a moment, where Media Foundation can take many seconds.
BACKEND = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_ANY)

# A Raspberry Pi lists its codecs and image processors as if they were cameras.
_NOT_CAMERAS = ("bcm2835-", "pispbe", "rpivid", "rpi-hevc", "rp1-cfe", "unicam")


@dataclass(frozen=True)
class Webcam:
    """`source` is the text to give `--camera` or the settings: unlike the index, it survives replugging."""

    name: str
    index: int
    path: str = ""

    @property
    def source(self) -> str:
        return BY_NAME + self.name


def list_webcams() -> list[Webcam]:
    """Opens none of them. A second camera of the same model is called "NAME (2)"."""
    found = sorted(enumerate_cameras(BACKEND), key=lambda camera: camera.index)
    names = [str(camera.name or f"Camera {camera.index}").strip() for camera in found]
    webcams = []
    for position, (camera, name) in enumerate(zip(found, names, strict=True)):
        twins = names[:position].count(name)
        if not name.startswith(_NOT_CAMERAS):
            webcams.append(Webcam(f"{name} ({twins + 1})" if twins else name, camera.index, camera.path or ""))
    return webcams
