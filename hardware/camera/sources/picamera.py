"""A Raspberry Pi ribbon camera, through Picamera2. Written from that library's source; untried on hardware."""

from contextlib import suppress
from typing import Any

import numpy as np

from hardware.camera.reader import NoPicture, Source
from vision.pictures import Picture

READ_TIMEOUT_S = 2.0
NOT_INSTALLED = "A ribbon camera needs Picamera2; install the `picamera` extra as docs/cameras.md describes."


class PicameraSource(Source):
    """`picamera`, or `picamera:1` for a Pi's second socket."""

    def __init__(self, source: str, size: tuple[int, int]) -> None:
        self._number, self._size = int(source.partition(":")[2] or 0), size
        self._camera: Any = None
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
            self._camera.configure(self._camera.create_video_configuration(main=stream, buffer_count=4, queue=False))
            self._camera.start()
        except (IndexError, RuntimeError) as problem:
            raise NoPicture(f"{self.name} does not start; switch off, and check both ends of its cable.") from problem

    def read(self) -> Picture:
        try:
            picture = self._camera.capture_array("main", wait=READ_TIMEOUT_S)
        except TimeoutError as problem:
            self._camera.cancel_all_and_flush()  # Closing would otherwise wait for ever behind the lost frame.
            raise NoPicture(f"{self.name} sends no picture; switch off, and check its cable.") from problem
        return np.ascontiguousarray(picture, np.uint8)

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            with suppress(RuntimeError):
                camera.close()
