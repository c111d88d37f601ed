"""One open link to a tower: a serial port, or a pyserial URL."""

import errno
import os
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, Protocol

import serial

from hardware.sensors.status import DeviceState

READ_WAIT_S = 0.03
MOST_READ_BYTES = 1024
NETWORK_SCHEMES = ("socket://", "rfc2217://")
KEEPALIVE_IDLE_S, KEEPALIVE_PROBES = 3, 3  # The probes are a second apart.
DEAD_S = KEEPALIVE_IDLE_S + KEEPALIVE_PROBES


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


def is_network(device: str) -> bool:
    return device.lower().startswith(NETWORK_SCHEMES)


def open_port(device: str, baud: int) -> Wire:
    """Raises NoTower."""
    write_wait_s = None if device.lower().startswith("rfc2217://") else READ_WAIT_S  # That handler refuses one.
    try:
        wire = serial.serial_for_url(device, baud, timeout=READ_WAIT_S, write_timeout=write_wait_s, exclusive=True)
    except Exception as problem:  # Drivers raise OSError, ValueError and termios.error, which share no base.
        raise _explained(problem, device) from problem
    if isinstance(connection := getattr(wire, "_socket", None), socket.socket):
        _keep_alive(connection)
    return wire


def _explained(problem: Exception, device: str) -> NoTower:
    code = getattr(problem, "errno", None)
    if is_network(device):
        return NoTower(DeviceState.UNPLUGGED, f"No tower answers at {device}; check its power and its network.")
    if code in (errno.EACCES, errno.EPERM):
        return NoTower(DeviceState.NO_ACCESS, f"You may not use {device}; join its group, often dialout.")
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(problem):  # The last is Windows.
        return NoTower(DeviceState.IN_USE, f"Another program has {device}; close any serial monitor.")
    return NoTower(DeviceState.UNPLUGGED, f"No tower can be opened at {device}; check its cable.")


def _keep_alive(connection: socket.socket) -> None:
    """A tower that loses power or Wi-Fi says no goodbye, and TCP would take hours to notice."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    named = {
        "TCP_KEEPIDLE": KEEPALIVE_IDLE_S,
        "TCP_KEEPALIVE": KEEPALIVE_IDLE_S,
        "TCP_KEEPINTVL": 1,
        "TCP_KEEPCNT": KEEPALIVE_PROBES,
    }
    options = {getattr(socket, name): value for name, value in named.items() if hasattr(socket, name)}
    # No probe is sent while data waits to be acknowledged, so that wait needs a limit too: TCP_USER_TIMEOUT,
    # TCP_MAXRT and TCP_RXT_CONNDROPTIME. Python names only the first.
    options |= {"linux": {18: DEAD_S * 1000}, "win32": {5: DEAD_S}, "darwin": {0x80: DEAD_S}}.get(sys.platform, {})
    for option, value in options.items():
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, option, value)


@contextmanager
def settings_restored(device: str) -> Iterator[Callable[[], object]]:
    """Put a port's speed and modes back afterwards, unless what is yielded has been called. They outlast a closing."""
    with ExitStack() as opened, ExitStack() as undo:
        if sys.platform != "win32":
            import termios

            def restore(descriptor: int, settings: list[Any]) -> None:
                with suppress(termios.error):
                    termios.tcsetattr(descriptor, termios.TCSANOW, settings)

            with suppress(OSError, termios.error):  # Opening it in earnest will say why.
                descriptor = os.open(device, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
                opened.callback(os.close, descriptor)
                undo.callback(restore, descriptor, termios.tcgetattr(descriptor))
        yield undo.pop_all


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
