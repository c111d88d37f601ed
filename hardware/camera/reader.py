"""A running camera: one thread owns the source, keeps only the newest frame, and reconnects by itself."""

import logging
import threading
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hardware.camera.health import Health, Noise

if TYPE_CHECKING:
    from vision.pictures import Picture

RETRY_S = 0.5
CLOSE_S = 5.0

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture, which nobody may change. `time` is when it arrived, by `time.monotonic`.

    `take` goes up after every gap in what the camera saw: nobody knows what happened between two takes.
    """

    picture: "Picture"
    number: int
    time: float
    take: int = 0


class NoPicture(Exception):
    """The source cannot be opened, or has stopped. The message is a sentence for the user."""


class Source:
    """Something that gives pictures at its own pace. Only the camera's thread calls its methods.

    `name` is what a calibration is filed under. `remark` is a status word to show in place of "ready". `noise`
    says whether a sensor makes every picture differ, so that a repeated one means that it has frozen.
    """

    name = ""
    remark = ""
    noise: Noise = "always"

    def open(self) -> None:
        """Raises NoPicture."""

    def read(self) -> "Picture":
        """Wait for the next picture, for a few seconds at most. Raises NoPicture."""
        raise NotImplementedError

    def close(self) -> None:
        """Called after every `open`, whether or not it worked."""


class Camera:
    """Starts at once and never blocks its caller. `error` is why the source last failed, if it is down."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.error: str | None = None
        self._health = Health(time.monotonic(), source.noise)
        self._newest: Frame | None = None
        self._arrived = threading.Condition()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    @property
    def status(self) -> str:
        """The status, worked out when asked, because a stalled source leaves its thread blocked."""
        status = self._health.status(time.monotonic())
        return (self.source.remark or status) if status == "ready" else status

    @property
    def sees(self) -> bool:
        """Whether the newest frame shows the table as it is now."""
        return self._health.status(time.monotonic()) == "ready"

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
        self._health.opened(time.monotonic())
        while not self._stopping.is_set():
            picture, now = self.source.read(), time.monotonic()
            self._health.see(picture, now)
            with self._arrived:
                number = 1 if self._newest is None else self._newest.number + 1
                self._newest, self.error = Frame(picture, number, now, self._health.take), None
                self._arrived.notify_all()
            if self._health.hung(now):
                raise NoPicture("The picture has frozen; unplug the camera or restart its app.")
