"""Cuts JPEG pictures out of a stream of bytes by their own markers.

Small cameras leave out multipart boundaries, misspell them and give wrong lengths, so none of those is believed.
"""

import re
from dataclasses import dataclass

from hardware.camera.reader import NoPicture

MAX_JPEG_BYTES = 32_000_000
MAX_HEADER_BYTES = 1024

START = b"\xff\xd8\xff"
_END_CODE, _START_CODE = 0xD9, 0xD8
# Inside the compressed data, FF is followed only by a stuffed zero, a restart code or more padding.
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
# Seconds and microseconds, as mjpg-streamer, uStreamer and the ESP32 camera example write them.
_TIMESTAMP = re.compile(rb"X-Timestamp: *([0-9]{1,12}\.[0-9]{6})\s", re.IGNORECASE)


@dataclass(frozen=True)
class StreamedJpeg:
    encoded: bytes
    timestamp_s: float | None = None


class JpegSplitter:
    """Gives each picture as soon as its last byte has come. One that is cut short is dropped."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._scanned: int | None = None  # How far the picture at the buffer's start has been followed.
        self._timestamp_s: float | None = None
        self._last_timestamp_s = 0.0

    def feed(self, data: bytes) -> list[StreamedJpeg]:
        """Raises NoPicture if a picture is over the size limit."""
        self._buffer += data
        pictures = []
        while self._scanned is not None or self._find_start():
            end = self._find_end()
            if end is None:
                break
            if end:
                pictures.append(StreamedJpeg(bytes(self._buffer[:end]), self._timestamp_s))
                del self._buffer[:end]
            self._scanned = None
        if len(self._buffer) > MAX_JPEG_BYTES:
            raise NoPicture(f"The stream's pictures are over {MAX_JPEG_BYTES // 10**6} MB; lower its resolution.")
        return pictures

    def _find_start(self) -> bool:
        start = self._buffer.find(START)
        if start < 0:
            del self._buffer[:-MAX_HEADER_BYTES]
            return False
        stamp = _TIMESTAMP.search(self._buffer, max(0, start - MAX_HEADER_BYTES), start)
        # A sender with no clock writes the same time on every picture.
        timestamp_s = float(stamp[1]) if stamp else self._last_timestamp_s
        self._timestamp_s = timestamp_s if timestamp_s != self._last_timestamp_s else None
        self._last_timestamp_s = timestamp_s
        del self._buffer[:start]
        self._scanned = 2
        return True

    def _find_end(self) -> int | None:
        """The picture's length, 0 if it was cut short and has been dropped, or None if more must come."""
        assert self._scanned is not None
        while marker := _MARKER.search(self._buffer, self._scanned):
            at, code = marker.start(), self._buffer[marker.start() + 1]
            if code == _END_CODE:
                return at + 2
            if code == _START_CODE:
                del self._buffer[:at]
                return 0
            if at + 4 > len(self._buffer):
                self._scanned = at
                return None
            # A segment is stepped over whole, because it may hold a thumbnail with markers of its own.
            self._scanned = at + 2 + int.from_bytes(self._buffer[at + 2 : at + 4])
        self._scanned = max(self._scanned, len(self._buffer) - 1)
        return None
