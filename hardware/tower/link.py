"""The thread that owns the tower's port, and gets it back whenever it is lost."""

import logging
import threading
import time
from collections.abc import Callable

from hardware.sensors.interface import DiceWanted
from hardware.sensors.status import DeviceState
from hardware.tower.conversation import Conversation, Report
from hardware.tower.heartbeat import SILENT_S
from hardware.tower.ports import Connection, Finder
from hardware.tower.wire import NoTower, hang_up, is_network, receive, send

RETRY_S = 0.25
CLOSE_S = 1.0
FLOOD_BYTES = 256
FLOOD_REST = 7  # Times as long as the work took.

STOPPED = "The tower has stopped answering; check its cable, or its power and its network."

log = logging.getLogger(__name__)


class Tower:
    """Starts at once and never blocks its caller. `error` says how to mend a `status` such as "no access"."""

    def __init__(self, finder: Finder, report: Callable[[Report], None]) -> None:
        self._error: str | None = None
        self.device: str | None = None
        self._finder, self._report = finder, report
        self._status = DeviceState.SEARCHING
        self._talk = Conversation()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="tower", daemon=True)
        self._thread.start()

    @property
    def status(self) -> DeviceState:
        now = time.monotonic()
        if self._status != DeviceState.READY:
            return self._status
        if self._talk.heartbeat.silent(now):
            return DeviceState.STALLED
        return DeviceState.NOISY if self._talk.flooded(now) else DeviceState.READY

    @property
    def error(self) -> str | None:
        return STOPPED if self.status == DeviceState.STALLED else self._error

    @property
    def name(self) -> str | None:
        """What the tower calls itself, if it has said."""
        return self._talk.name

    def want(self, wanted: DiceWanted | None, since: float) -> None:
        self._talk.want(wanted, since)

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(CLOSE_S)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._converse(self._finder.connect(self._stopping.is_set))
            except NoTower as problem:
                self._status, self._error = problem.status, str(problem)
            except Exception as problem:  # A pulled cable raises SerialException, OSError or termios.error.
                log.info("The tower was lost: %r", problem)
                self._status, self._error = DeviceState.UNPLUGGED, STOPPED
            self._stopping.wait(RETRY_S)

    def _converse(self, connection: Connection) -> None:
        self._talk.begin(began := time.monotonic(), connection.backlog)
        self._status, self._error, self.device = DeviceState.READY, None, connection.device
        try:
            while not self._stopping.is_set():
                worked = time.thread_time()
                data, now = receive(connection.wire), time.monotonic()
                lines = connection.lines.feed(data, now)
                for report in self._talk.hear(lines, now):
                    self._report(report)
                send(connection.wire, self._talk.say(now))
                # Reopening a serial port would reset its board, which may only be busy.
                if is_network(connection.device) and self._talk.heartbeat.silent(now) and now - began > SILENT_S:
                    raise NoTower(DeviceState.STALLED, STOPPED)
                if len(data) > FLOOD_BYTES:  # Parsing holds the interpreter, so leave the screen most of it.
                    self._stopping.wait(min(FLOOD_REST * (time.thread_time() - worked), 0.2))
        finally:
            self.device = None
            hang_up(connection.wire)
