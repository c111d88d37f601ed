"""A running camera: one thread owns the source, passes on ten frames a second, and reconnects by itself."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hardware.camera.health import Health, Noise
from hardware.camera.timestamps import SenderClock
from hardware.sensors.clock import Clock
from hardware.sensors.status import DeviceState
from vision.throws.pacing import FramePacer

if TYPE_CHECKING:
    from vision.pictures import Picture
    from vision.throws.jpeg import Jpeg

RETRY_S = 0.5
CLOSE_S = 5.0
BACKLOG_FRAMES = 8  # Dice may lie for only 0.4 s, so a watcher that is busy for a moment must not miss their frames.
BEHIND_S = 2.0  # A source whose frames stay this late for this long is reopened, which drops all that it has queued.

FROZEN = "The picture has frozen; unplug the camera or restart its app."
BEHIND = "The picture has fallen behind; choose a smaller size in the camera's app, or move nearer to the Wi-Fi."

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture, which nobody may change. `time` is when it was captured, by the camera's clock.

    `number` counts all that the source gave. `take` goes up after every gap in what the camera saw: nobody knows what
    happened between two takes.
    """

    image: "Picture | Jpeg"
    number: int
    time: float
    take: int = 0

    @property
    def picture(self) -> "Picture":
        """The pixels, which a JPEG frame decodes when they are first wanted."""
        from vision.throws.jpeg import pixels  # It loads OpenCV, which play without a camera does without.

        return pixels(self.image)

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.image.shape[1], self.image.shape[0]


@dataclass(frozen=True, eq=False)
class Capture:
    """A picture, or the bytes of a JPEG, with what its source knows of when it was taken.

    `age_s` is how long it is known to have been on its way when `read` returns. `timestamp_s` is the time of capture
    by the sender's own clock, which may start anywhere. A picture that is costly to make may be given as a function,
    which is called before the next `read` or not at all.
    """

    image: "Picture | bytes | Callable[[], Picture]"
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

    def __init__(self, source: Source, clock: Clock = time.monotonic) -> None:
        self.source, self._clock = source, clock
        self.error: str | None = None
        self._health = Health(self._clock(), source.noise)
        self._newest: Frame | None = None
        self._backlog: deque[Frame] = deque(maxlen=BACKLOG_FRAMES)
        self._count = 0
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

    def next_frame(self, timeout_s: float) -> Frame | None:
        """Each frame in turn, for one reader. If that falls far behind, the oldest are dropped."""
        with self._arrived:
            return self._backlog.popleft() if self._arrived.wait_for(lambda: self._backlog, timeout_s) else None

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
        sender, pacer, on_time = SenderClock(), FramePacer(), self._clock()
        while not self._stopping.is_set():
            read, now = self.source.read(), self._clock()
            if read is None:
                continue
            self._count += 1
            capture = read if isinstance(read, Capture) else Capture(read)
            captured = now - capture.age_s
            if capture.timestamp_s is not None:
                captured = sender.local_time(capture.timestamp_s, captured)
            if now - captured < BEHIND_S:
                on_time = now
            elif now - on_time > BEHIND_S:
                raise NoPicture(BEHIND)
            if pacer.takes(captured):
                self._pass_on(capture, captured, now)
            if self._health.hung(now):
                raise NoPicture(FROZEN)

    def _pass_on(self, capture: Capture, captured: float, now: float) -> None:
        from vision.pictures import PictureError  # These load OpenCV, which must wait for the camera's own thread.
        from vision.throws.jpeg import Jpeg, preview

        given = capture.image
        try:
            image = Jpeg(given) if isinstance(given, bytes) else given() if callable(given) else given
        except PictureError as error:
            self.error = str(error)
            return
        self._health.see(preview(image), now)
        with self._arrived:
            self._newest, self.error = Frame(image, self._count, captured, self._health.take), None
            self._backlog.append(self._newest)
            self._arrived.notify_all()
