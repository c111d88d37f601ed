"""A phone whose browser sends its pictures. The web server hands them in, and the camera's thread takes the newest."""

import threading
import time
from dataclasses import replace

from hardware.camera.reader import Capture, NoPicture, Source

READ_TIMEOUT_S = 2.0
UNUSED_S = 10.0
SILENT = "The phone sends no picture; check that it is awake, on the Wi-Fi, and showing the camera page."


class PhoneSource(Source):
    """`identity` stands for one lens of one phone, so each has a calibration of its own."""

    noise = "unknown"  # A phone's noise reduction can make two pictures of a still table equal.

    def __init__(self, identity: str) -> None:
        self.name = f"Phone camera {identity}"
        self._changed = threading.Condition()
        self._newest: tuple[Capture, float] | None = None
        self._interruption: str | None = None
        self._asked_s = time.monotonic()

    @property
    def in_use(self) -> bool:
        """False once the rig has turned to another camera."""
        return time.monotonic() - self._asked_s < UNUSED_S

    def put(self, jpeg: bytes, age_s: float, timestamp_s: float) -> None:
        with self._changed:
            self._newest, self._interruption = (Capture(jpeg, age_s, timestamp_s), time.monotonic()), None
            self._changed.notify()

    def interrupt(self, reason: str) -> None:
        """No picture will come for now, and what comes next does not follow on from the last."""
        with self._changed:
            self._newest, self._interruption = None, reason
            self._changed.notify()

    def read(self) -> Capture:
        self._asked_s = time.monotonic()
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._interruption, READ_TIMEOUT_S)
            if self._newest is None:
                raise NoPicture(self._interruption or SILENT)
            (capture, arrived_s), self._newest = self._newest, None
        return replace(capture, age_s=capture.age_s + time.monotonic() - arrived_s)
