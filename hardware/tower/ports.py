"""Finding and opening the tower's port, wherever it is plugged in."""

import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import serial
from serial.tools.list_ports import comports

from hardware.sensors.interface import DeviceError
from hardware.sensors.status import DeviceState
from hardware.tower.conversation import Conversation
from hardware.tower.holders import is_held
from hardware.tower.protocol import Line, Lines
from hardware.tower.wire import NoTower, Wire, hang_up, is_network, open_port, receive, send, settings_restored

AUTO = "auto"
PROBE_S = 4.0
HELD_RETRY_S = 2.0
# A board or a network bridge keeps what it said while nobody listened, and sends it all as the port opens.
BACKLOG_QUIET_S, BACKLOG_MOST_S = 0.25, 1.0


@dataclass(frozen=True)
class Port:
    """`usb` is the maker, product and serial number, which stay the same on any socket; None if it is not USB."""

    device: str
    name: str
    usb: tuple[int, int | None, str | None] | None = None


def list_ports() -> list[Port]:
    """The USB serial ports. Opens none of them."""
    return [
        Port(port.device, port.description, (port.vid, port.pid, port.serial_number))
        for port in sorted(comports())
        if port.vid is not None
    ]


def check_port(port: str) -> None:
    """Raise DeviceError for what can never work. A tower that is merely unplugged passes."""
    advice = "give a device such as /dev/ttyACM0 or COM3, a pyserial URL, or auto"
    if "://" in port:
        try:
            serial.serial_for_url(port, do_not_open=True)
            if is_network(port) and urlsplit(port).port is None:
                raise ValueError("it has no port number")
        except ValueError as problem:
            raise DeviceError(f"{port!r} is not an address of a tower ({problem}); {advice}.") from problem
        except OSError:
            pass
        return
    try:
        mistaken = not stat.S_ISCHR(os.stat(port).st_mode)  # noqa: PTH116 (an empty Path is the current folder)
    except (OSError, ValueError):
        mistaken = os.name == "posix" and "/" not in port
    if mistaken and port.lower() != AUTO:
        raise DeviceError(f"{port!r} is not a serial port; {advice}.")


@dataclass(frozen=True)
class Connection:
    """`backlog` is what the tower has said so far, none of which is a new throw. `lines` holds any half line since."""

    wire: Wire
    device: str
    lines: Lines
    backlog: list[Line] = field(default_factory=list)


def _connect(device: str, baud: int) -> Connection:
    """Open the port, and take in its backlog. Raises NoTower."""
    wire = open_port(device, baud)
    opened = heard = time.monotonic()
    connection = Connection(wire, device, Lines(opened))
    with suppress(OSError):  # The next read fails too, and is reported.
        while (now := time.monotonic()) < min(heard + BACKLOG_QUIET_S, opened + BACKLOG_MOST_S):
            if data := receive(wire):
                heard = time.monotonic()
                connection.backlog.extend(connection.lines.feed(data, now))
    return connection


class Finder:
    """Knows where one tower is to be found."""

    def connect(self, stopping: Callable[[], bool]) -> Connection:
        """Try once. Raises NoTower."""
        raise NotImplementedError


class NamedPort(Finder):
    """A device or URL. A USB device is followed when it comes back under another name."""

    def __init__(self, device: str, baud: int, plugged_in: Callable[[], list[Port]] = list_ports) -> None:
        self._device, self._baud, self._plugged_in = device, baud, plugged_in
        self._known: Port | None = None
        self._strangers: set[Port] = set()

    def connect(self, stopping: Callable[[], bool]) -> Connection:
        device = self._device if self._known is None else self._wherever_it_is(self._known)
        ports, names = set(self._plugged_in()), (device, os.path.realpath(device))
        connection = _connect(device, self._baud)
        self._known = next((port for port in ports if port.device in names), self._known)
        self._strangers = ports - {self._known}
        return connection

    def _wherever_it_is(self, known: Port) -> str:
        """Cheap adapters have no serial number, so a twin that was there all along is not taken for the tower."""
        for port in self._plugged_in():
            if port.usb == known.usb and port not in self._strangers:
                return port.device
        raise NoTower(
            DeviceState.UNPLUGGED, f"The tower that was at {known.device} is not plugged in; check its cable."
        )


class AnyPort(Finder):
    """The first USB port that answers HELLO.

    Opening resets some devices, so a silent one is not asked again, and one that another program holds is not opened.
    """

    def __init__(
        self, baud: int, plugged_in: Callable[[], list[Port]] = list_ports, patience_s: float = PROBE_S
    ) -> None:
        self._baud, self._plugged_in, self.patience_s = baud, plugged_in, patience_s
        self._silent: set[Port] = set()
        self._held: dict[Port, float] = {}  # When each was last found to be held.

    def connect(self, stopping: Callable[[], bool]) -> Connection:
        ports = self._plugged_in()
        self._silent &= set(ports)
        failure = NoTower(DeviceState.SEARCHING, "No USB port answers as a tower; plug it in, or name its port.")
        for port in ports:
            try:
                if port not in self._silent and (found := self._probe(port, stopping)) is not None:
                    return found
            except NoTower as problem:
                if problem.status == DeviceState.NO_ACCESS:
                    failure = problem
                elif problem.status == DeviceState.IN_USE and failure.status == DeviceState.SEARCHING:
                    advice = f"No free port answers as a tower; if it is at {port.device}, close the program using it."
                    failure = NoTower(DeviceState.SEARCHING, advice)
        raise failure

    def _probe(self, port: Port, stopping: Callable[[], bool]) -> Connection | None:
        if self._is_held(port):
            raise NoTower(DeviceState.IN_USE, f"Another program has {port.device}.")
        with settings_restored(port.device) as keep_settings:
            connection, talk = _connect(port.device, self._baud), Conversation()
            talk.begin(opened := time.monotonic(), connection.backlog)
            with suppress(OSError):
                while talk.name is None and not stopping() and (now := time.monotonic()) < opened + self.patience_s:
                    send(connection.wire, talk.say(now))
                    lines = connection.lines.feed(receive(connection.wire), time.monotonic())
                    connection.backlog[:] = lines
                    talk.hear(lines, now)
                if talk.name is not None:
                    keep_settings()
                    return connection
                self._silent.add(port)
            hang_up(connection.wire)
        return None

    def _is_held(self, port: Port) -> bool:
        now = time.monotonic()
        self._held = {each: seen for each, seen in self._held.items() if now - seen < HELD_RETRY_S}
        if port not in self._held and is_held(port.device):
            self._held[port] = now
        return port in self._held


def finder_for(port: str, baud: int) -> Finder:
    return AnyPort(baud) if port.lower() == AUTO else NamedPort(port, baud)
