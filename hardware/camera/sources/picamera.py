"""A Raspberry Pi ribbon camera, through Picamera2. Written from that library's source; untried on hardware."""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from hardware.camera.reader import NoPicture, Source
from hardware.camera.sources.controls import ControlLock
from vision.pictures import Picture

READ_TIMEOUT_S = 2.0
LEAST_RATE = 15
WIDEST_SHARE = 0.97  # Binned modes leave out a few columns at the edges.
NOT_INSTALLED = "A ribbon camera needs Picamera2; install the `picamera` extra as docs/cameras.md describes."

# libcamera's controls, each with its automatic and its held value. AfMode's are Continuous and Manual.
CONTROLS = (("AfMode", 2, 0), ("AeEnable", True, False), ("AwbEnable", True, False))


class PicameraSource(Source):
    """`picamera`, or `picamera:1` for a Pi's second socket."""

    def __init__(self, source: str, size: tuple[int, int]) -> None:
        self._number, self._size = int(source.partition(":")[2] or 0), size
        self._camera: Any = None
        self._lock = ControlLock([])
        self.name = f"Ribbon camera {self._number}"

    def open(self) -> None:
        try:
            from picamera2 import Picamera2
        except ImportError as problem:
            raise NoPicture(NOT_INSTALLED) from problem
        try:
            self._camera = Picamera2(self._number)
            # Picamera2's RGB888 puts blue first in memory, as OpenCV does. Without a queue, no frame is old.
            stream = {"size": self._size, "format": "RGB888"}
            sensor = _widest_mode(self._camera.sensor_modes, self._size)
            self._camera.configure(
                self._camera.create_video_configuration(main=stream, sensor=sensor, buffer_count=4, queue=False)
            )
            controls = [_Control(self._camera, *each) for each in CONTROLS if each[0] in self._camera.camera_controls]
            for control in controls:
                control.release()  # A Camera Module 3 does not focus until it is told to.
            self._lock = ControlLock(controls)
            self._camera.start()
        except (IndexError, RuntimeError) as problem:
            raise NoPicture(f"{self.name} does not start; switch off, and check both ends of its cable.") from problem

    def read(self) -> Picture:
        try:
            picture = self._camera.capture_array("main", wait=READ_TIMEOUT_S)
        except TimeoutError as problem:
            self._camera.cancel_all_and_flush()  # Closing would otherwise wait for ever behind the lost frame.
            raise NoPicture(f"{self.name} sends no picture; switch off, and check its cable.") from problem
        self._lock.see(picture, time.monotonic())
        return np.ascontiguousarray(picture, np.uint8)

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            with suppress(RuntimeError):
                camera.close()


def _widest_mode(modes: list[dict[str, Any]], size: tuple[int, int]) -> dict[str, Any]:
    """Of the sensor modes that see the most of the table, the smallest with enough pixels, or else the largest.

    Left to itself, Picamera2 takes the mode nearest in size, which at 1080p is only the middle of a v1 or v2 sensor.
    """

    def view_px(mode: dict[str, Any]) -> float:
        _, _, width, height = mode["crop_limits"]
        return float(min(width, height * size[0] / size[1]))

    quick = [mode for mode in modes if mode.get("fps", 0) >= LEAST_RATE]
    if not quick:
        return {}
    widest = [mode for mode in quick if view_px(mode) >= WIDEST_SHARE * max(map(view_px, quick))]
    widest.sort(key=lambda mode: (mode["size"], -mode["bit_depth"]))
    width = next((mode["size"][0] for mode in widest if mode["size"][0] >= size[0]), widest[-1]["size"][0])
    best = next(mode for mode in widest if mode["size"][0] == width)
    return {"output_size": best["size"], "bit_depth": best["bit_depth"]}


@dataclass(frozen=True)
class _Control:
    camera: Any
    name: str
    automatic: int
    held: int

    def lock(self) -> bool:
        self.camera.set_controls({self.name: self.held})
        return True

    def release(self) -> None:
        self.camera.set_controls({self.name: self.automatic})
