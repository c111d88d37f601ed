"""A running camera: one thread owns the source, keeps only the newest frame, and reconnects by itself."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hardware.camera.health import Health, Noise
from hardware.camera.timestamps import SenderClock
from hardware.sensors.status import DeviceState

if TYPE_CHECKING:
    from vision.pictures import Picture

RETRY_S = 0.5
CLOSE_S = 5.0

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture, which nobody may change. `time` is when it was captured, by the camera's clock.

    `take` goes up after every gap in what the camera saw: nobody knows what happened between two takes.
    """

    picture: "Picture"
    number: int
    time: float
    take: int = 0


@dataclass(frozen=True, eq=False)
class Capture:
    """A picture, or the bytes of a JPEG, with what its source knows of when it was taken.

    `age_s` is how long it is known to have been on its way when `read` returns. `timestamp_s` is the time of capture
    by the sender's own clock, which may start anywhere.
    """

    image: "Picture | bytes"
    age_s: float = 0.0
    timestamp_s: float | None = None


class NoPicture(Exception):
    """The source cannot be opened, or has stopped. The message is a sentence for the user."""


class Source:
    """Something that gives pictures at its own pace. Only the camera's thread calls its methods.

    `name` is what a calibration is filed under. `remark` is a word or two to show in place of "ready". `noise`
    says whether a sensor makes every picture differ, so that a repeated one means that it has frozen.
    """

    name = ""
    remark = ""
    noise: Noise = "always"

    def open(self) -> None:
        """Raises NoPicture."""

    def read(self) -> "Picture | Capture | None":
        """Wait a moment for the next picture, or give None. A bare one was taken just now. Raises NoPicture."""
        raise NotImplementedError

    def close(self) -> None:
        """Called after every `open`, whether or not it worked."""


class Camera:
    """Starts at once and never blocks its caller. `error` is why the source last failed, if it is down."""

    def __init__(self, source: Source, clock: Callable[[], float] = time.monotonic) -> None:
        self.source, self._clock = source, clock
        self.error: str | None = None
        self._health = Health(self._clock(), source.noise)
        self._newest: Frame | None = None
        self._arrived = threading.Condition()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    @property
    def status(self) -> DeviceState:
        """The status, worked out when asked, because a stalled source leaves its thread blocked."""
        return self._health.status(self._clock())

    @property
    def sees(self) -> bool:
        """Whether the newest frame shows the table as it is now."""
        return self._health.status(self._clock()) == DeviceState.READY

    def newest(self) -> Frame | None:
        return self._newest

    def after(self, number: int, timeout_s: float) -> Frame | None:
        """The newest frame once there is one later than `number`, or None if none comes in time."""
        with self._arrived:
            fresh = self._arrived.wait_for(lambda: self._newest is not None and self._newest.number > number, timeout_s)
            return self._newest if fresh else None

    def close(self) -> None:
        """Stop the thread, which releases the source itself: OpenCV crashes if another thread does."""
        self._stopping.set()
        self._thread.join(CLOSE_S)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self.source.open()
                self._read_on()
            except Exception as problem:
                if not isinstance(problem, NoPicture) and str(problem) != self.error:
                    log.exception("The camera failed")
                self.error = str(problem)
                self._health.lost()
            finally:
                self.source.close()
            self._stopping.wait(RETRY_S)

    def _read_on(self) -> None:
        self._health.opened(self._clock())
        sender = SenderClock()
        while not self._stopping.is_set():
            read, now = self.source.read(), self._clock()
            if read is None:
                continue
            capture = read if isinstance(read, Capture) else Capture(read)
            captured = now - capture.age_s
            if capture.timestamp_s is not None:
                captured = sender.local_time(capture.timestamp_s, captured)
            if (picture := _decoded(capture.image)) is None:
                continue
            self._health.see(picture, now)
            with self._arrived:
                number = 1 if self._newest is None else self._newest.number + 1
                self._newest, self.error = Frame(picture, number, captured, self._health.take), None
                self._arrived.notify_all()
            if self._health.hung(now):
                raise NoPicture("The picture has frozen; unplug the camera or restart its app.")


def _decoded(image: "Picture | bytes") -> "Picture | None":
    from vision.pictures import PictureError, decode_picture

    try:
        return decode_picture(image) if isinstance(image, bytes) else image
    except PictureError:
        return None
