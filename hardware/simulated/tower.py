"""A tower with no hardware: the reference firmware, on a wire that the real host code reads."""

import threading
import time
from collections.abc import Callable

from hardware.tower.firmware.pico_tower import REARM_MS, Firmware
from hardware.tower.ports import Connection, Finder
from hardware.tower.protocol import Lines
from hardware.tower.wire import READ_WAIT_S


class SimulatedTower(Finder):
    """Give it to `Rig.use_tower`, and call `drop` for each throw."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._sent = bytearray()
        self._firmware = Firmware(self._say)

    def drop(self) -> None:
        """Dice cut the beam."""
        with self._changed:
            self._firmware.tick(REARM_MS, cut=False)
            self._firmware.tick(1, cut=True)

    def connect(self, stopping: Callable[[], bool]) -> Connection:
        return Connection(self, "simulated", Lines(time.monotonic()))

    @property
    def in_waiting(self) -> int:
        return len(self._sent)

    def read(self, size: int) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: self.in_waiting, READ_WAIT_S)
            data, self._sent = self._sent[:size], self._sent[size:]
        return bytes(data)

    def write(self, data: bytes) -> int:
        with self._changed:
            for byte in data:
                self._firmware.hear(bytes([byte]))
        return len(data)

    def close(self) -> None:
        self._sent.clear()

    def _say(self, line: str) -> None:
        with self._changed:
            self._sent += f"{line}\r\n".encode()
            self._changed.notify()
