"""A network camera, such as a phone. A thread takes in all that it sends, so the picture is never behind."""

import logging
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import numpy as np

from hardware.camera.reader import Capture, NoPicture, Source
from hardware.camera.sources import stream_errors as errors
from hardware.camera.sources.address import Address
from hardware.camera.sources.http_stream import NotJpeg, jpegs_from
from hardware.camera.sources.mjpeg import StreamedJpeg

if TYPE_CHECKING:
    from av import VideoFrame

WAIT_S = 0.25
SILENCE_S = 3.0
LOGIN_RETRY_S = 60.0  # Some cameras lock an account after a few wrong passwords in a row.

log = logging.getLogger(__name__)


class StreamSource(Source):
    """Of its address, only the host and port are ever shown or filed."""

    noise = "unknown"

    def __init__(self, address: Address, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = f"Network camera {address.location}"
        self._address, self._clock = address, clock
        self._receiver: _Receiver | None = None
        self._refused_at: float | None = None

    def open(self) -> None:
        if self._refused_at is not None and self._clock() - self._refused_at < LOGIN_RETRY_S:
            raise errors.LoginRefused(self._address)
        self._receiver = _Receiver(self._address, self._clock)

    def read(self) -> Capture | None:
        assert self._receiver is not None
        try:
            frame, age_s = self._receiver.newest()
        except errors.LoginRefused:
            self._refused_at = self._clock() if self._address.user is not None else None
            raise
        if frame is None:
            return None
        if isinstance(frame, StreamedJpeg):
            return Capture(frame.encoded, age_s, frame.timestamp_s)
        return Capture(lambda: np.ascontiguousarray(frame.to_ndarray(format="bgr24"), np.uint8), age_s, frame.time)

    def close(self) -> None:
        receiver, self._receiver = self._receiver, None
        if receiver is not None:
            receiver.close()


class _Receiver:
    """One connection, and its thread. It keeps only the newest frame."""

    def __init__(self, address: Address, clock: Callable[[], float]) -> None:
        self._address, self._clock = address, clock
        self._changed = threading.Condition()
        self._frame: StreamedJpeg | VideoFrame | None = None
        self._error: NoPicture | None = None
        self._arrived, self._started, self._closed = clock(), False, False
        self._thread = threading.Thread(target=self._run, name="stream", daemon=True)
        self._thread.start()

    def newest(self) -> "tuple[StreamedJpeg | VideoFrame | None, float]":
        """A frame not given before, or None after a short wait, and the seconds since it came. Raises NoPicture."""
        with self._changed:
            self._changed.wait_for(lambda: self._frame is not None or self._error is not None, WAIT_S)
            frame, self._frame, age_s = self._frame, None, self._clock() - self._arrived
        if frame is None and self._error is not None:
            raise self._error
        if frame is None and self._started and age_s > SILENCE_S:
            raise NoPicture(errors.STOPPED)
        # A little later than the connection's own timeouts, which know more of the cause.
        if frame is None and age_s > errors.FIRST_PICTURE_S + 1:
            raise errors.silent(self._address)
        return frame, age_s

    def close(self) -> None:
        """The thread ends at its next frame or timeout."""
        self._closed = True
        self._thread.join(WAIT_S)

    def _run(self) -> None:
        try:
            with closing(_frames(self._address)) as frames:
                for frame in frames:
                    if self._closed:
                        return
                    with self._changed:
                        self._frame, self._arrived, self._started = frame, self._clock(), True
                        self._changed.notify()
        except NoPicture as error:
            self._error = error
        except Exception as error:
            log.error("The stream failed with %s", type(error).__name__)  # Its message may hold the address.
            self._error = NoPicture(errors.STOPPED)
        with self._changed:
            self._changed.notify()


def _frames(address: Address) -> "Generator[StreamedJpeg | VideoFrame, None, None]":
    if address.scheme in ("http", "https"):
        with suppress(NotJpeg):
            yield from jpegs_from(address)
    from hardware.camera.sources.video_stream import frames_from  # It loads a second FFmpeg, which MJPEG does without.

    yield from frames_from(address)
