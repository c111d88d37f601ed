"""Finding and opening the tower's port, wherever it is plugged in."""

import errno
import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

import serial
from serial.tools.list_ports import comports

from hardware.sensors.interface import DeviceError
from hardware.sensors.status import DeviceState
from hardware.tower.conversation import Conversation
from hardware.tower.protocol import Lines

AUTO = "auto"
READ_WAIT_S = 0.03
MOST_READ_BYTES = 1024
PROBE_S = 4.0


class Wire(Protocol):
    """What is used of an open port."""

    @property
    def in_waiting(self) -> int: ...

    def read(self, size: int, /) -> bytes: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


class NoTower(Exception):
    """`status` is for the status line, and the message says how to mend it."""

    def __init__(self, status: DeviceState, advice: str) -> None:
        super().__init__(advice)
        self.status = status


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


def open_port(device: str, baud: int) -> Wire:
    """Raises NoTower."""
    try:
        return serial.serial_for_url(device, baud, timeout=READ_WAIT_S, write_timeout=READ_WAIT_S, exclusive=True)
    except Exception as problem:  # Drivers raise OSError, ValueError and termios.error, which share no base.
        code = getattr(problem, "errno", None)
        if code in (errno.EACCES, errno.EPERM):
            raise NoTower(
                DeviceState.NO_ACCESS, f"You may not use {device}; join its group, often dialout."
            ) from problem
        if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(problem):  # The last is Windows.
            raise NoTower(DeviceState.IN_USE, f"Another program has {device}; close any serial monitor.") from problem
        raise NoTower(DeviceState.UNPLUGGED, f"No tower can be opened at {device}; check its cable.") from problem


def receive(wire: Wire) -> bytes:
    """What has come, after a short wait for the first byte."""
    data = wire.read(1)
    # On a socket, `in_waiting` says only whether there is anything.
    while data and len(data) < MOST_READ_BYTES and (waiting := wire.in_waiting):
        data += wire.read(min(waiting, MOST_READ_BYTES - len(data)))
    return data


def send(wire: Wire, data: bytes) -> None:
    """A sketch that never reads lets the buffer fill, and is no worse a tower for it."""
    if data:
        with suppress(serial.SerialTimeoutException):
            wire.write(data)


def hang_up(wire: Wire) -> None:
    with suppress(Exception):  # Closing a port that has been pulled out fails in driver-specific ways.
        wire.close()


@dataclass(frozen=True)
class Connection:
    """`name` is set if the tower has introduced itself already, and `lines` holds any half line since."""

    wire: Wire
    device: str
    lines: Lines
    name: str | None = None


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
        wire, lines = open_port(device, self._baud), Lines(time.monotonic())
        self._known = next((port for port in ports if port.device in names), self._known)
        self._strangers = ports - {self._known}
        return Connection(wire, device, lines)

    def _wherever_it_is(self, known: Port) -> str:
        """Cheap adapters have no serial number, so a twin that was there all along is not taken for the tower."""
        for port in self._plugged_in():
            if port.usb == known.usb and port not in self._strangers:
                return port.device
        raise NoTower(
            DeviceState.UNPLUGGED, f"The tower that was at {known.device} is not plugged in; check its cable."
        )


class AnyPort(Finder):
    """The first USB port that answers HELLO. Opening resets some devices, so a silent one is not asked again."""

    def __init__(
        self, baud: int, plugged_in: Callable[[], list[Port]] = list_ports, patience_s: float = PROBE_S
    ) -> None:
        self._baud, self._plugged_in, self.patience_s = baud, plugged_in, patience_s
        self._silent: set[Port] = set()

    def connect(self, stopping: Callable[[], bool]) -> Connection:
        ports = self._plugged_in()
        self._silent &= set(ports)
        failure = NoTower(DeviceState.SEARCHING, "No USB port answers as a tower; plug it in, or name its port.")
        for port in ports:
            try:
                if port not in self._silent and (found := self._probe(port, stopping)) is not None:
                    return found
            except NoTower as problem:
                failure = problem if problem.status == DeviceState.NO_ACCESS else failure
        raise failure

    def _probe(self, port: Port, stopping: Callable[[], bool]) -> Connection | None:
        wire, opened = open_port(port.device, self._baud), time.monotonic()
        lines, talk = Lines(opened), Conversation()
        talk.begin()
        with suppress(OSError):
            while not stopping() and (now := time.monotonic()) < opened + self.patience_s:
                send(wire, talk.say(now))
                talk.hear(lines.feed(receive(wire), time.monotonic()), now)
                if talk.name is not None:
                    return Connection(wire, port.device, lines, talk.name)
            self._silent.add(port)
        hang_up(wire)
        return None


def finder_for(port: str, baud: int) -> Finder:
    return AnyPort(baud) if port.lower() == AUTO else NamedPort(port, baud)
