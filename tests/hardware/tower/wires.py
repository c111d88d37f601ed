"""A pseudo-terminal in place of the tower's USB cable."""

import os
import select
from contextlib import suppress

import pytest

from tests.hardware.waiting import until


class Cable:
    """The host opens `device`; the test plays the tower."""

    def __init__(self):
        tty = pytest.importorskip("tty", reason="needs a pseudo-terminal")
        self.tower_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        self.device, self._heard = os.ttyname(self._host_end), b""

    def send(self, data):
        while data:
            data = data[os.write(self.tower_end, data) :]

    def clog(self):
        """Fill the way to the tower, as all that a sketch never read would."""
        os.set_blocking(self._host_end, False)
        while select.select([], [self._host_end], [], 0.1)[1]:
            with suppress(BlockingIOError):
                os.write(self._host_end, b"x" * 1024)

    def receive(self, wait_s=0.0):
        return os.read(self.tower_end, 4096) if select.select([self.tower_end], [], [], wait_s)[0] else b""

    def expect(self, line):
        """Wait for the host to say this, and forget all up to it."""

        def said():
            self._heard += self.receive()
            return line + b"\n" in self._heard

        until(said)
        self._heard = self._heard.partition(line + b"\n")[2]

    def close(self):
        ends, self.tower_end, self._host_end = (self.tower_end, self._host_end), -1, -1
        for end in ends:
            with suppress(OSError):
                os.close(end)
