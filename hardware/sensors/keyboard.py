"""Lines typed or piped in, read on their own thread so that a camera can answer meanwhile."""

import codecs
import queue
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from hardware.storage.text import decoded

LONGEST_LINE_BYTES = 64 * 1024


class LineTooLong(Exception):
    """The line was dropped; the next one is read as usual."""


class Keyboard:
    """Give it an unbuffered stream: Python aborts at exit if a thread is still waiting on a buffered one."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._lines: queue.Queue[bytes] = queue.Queue(maxsize=64)
        threading.Thread(target=self._read, args=(stream,), name="keyboard", daemon=True).start()

    def line(self, wait_s: float) -> str | None:
        """The next line, or None if none came in time. Raises EOFError at the end of the input."""
        try:
            data = self._lines.get(timeout=wait_s)
        except queue.Empty:
            return None
        if not data:
            raise EOFError
        if len(data) > LONGEST_LINE_BYTES:
            raise LineTooLong(f"That line is over {LONGEST_LINE_BYTES // 1024} kB; send a shorter one.")
        return decoded(data).rstrip("\n")

    def _read(self, stream: IO[bytes]) -> None:
        started = b""
        try:
            for chunk in _chunks(stream):
                *whole, started = (started + chunk).split(b"\n")
                started = started[: LONGEST_LINE_BYTES + 1]
                for data in whole:
                    self._lines.put(data + b"\n")
            if started:
                self._lines.put(started)
        finally:
            self._lines.put(b"")


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """A file that Windows PowerShell wrote is UTF-16, and is recoded. A terminal that hangs up ends the input."""
    with suppress(OSError):
        chunk = stream.read(LONGEST_LINE_BYTES)
        wide = bool(chunk) and chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        decoder = codecs.getincrementaldecoder("utf-16")("replace")
        while chunk:
            yield decoder.decode(chunk).encode() if wide else chunk
            chunk = stream.read(LONGEST_LINE_BYTES)
