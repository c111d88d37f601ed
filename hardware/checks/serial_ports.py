"""Which serial ports there are, whether this user may open them, and whether the chosen tower answers."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from hardware.checks.finding import Finding
from hardware.sensors.interface import DeviceError
from hardware.sensors.status import DeviceState
from hardware.tower.link import Tower
from hardware.tower.ports import BACKLOG_MOST_S, PROBE_S, Port, check_port, finder_for, list_ports


def check_serial_ports(
    chosen: str | None, baud: int, plugged_in: Callable[[], list[Port]] = list_ports
) -> Iterator[Finding]:
    """Only a chosen port is opened, since opening resets some devices."""
    ports = plugged_in()
    if not ports:
        mend = "A dice tower is optional. If one is plugged in, try another cable: some carry only power."
        yield Finding("serial ports", "note", "No USB serial port is plugged in.", mend)
    for port in ports:
        if os.name != "posix" or os.access(port.device, os.R_OK | os.W_OK):
            yield Finding("serial ports", "ok", f"{port.device} ({port.name}) may be used.")
        else:
            yield Finding("serial ports", "fault", f"You may not use {port.device}.", how_to_get_access(port.device))
    if chosen is not None:
        yield _tower(chosen, baud)


def how_to_get_access(device: str) -> str:
    try:
        group = Path(device).group()
    except (OSError, KeyError, NotImplementedError):
        group = "root"
    if group == "root":
        return f"Ask an administrator for a udev rule that lets you read and write {device}."
    return f"Run `sudo usermod -aG {group} $USER`, then log out and in again."


def _tower(chosen: str, baud: int) -> Finding:
    try:
        check_port(chosen)
    except DeviceError as problem:
        return Finding("tower", "fault", "The chosen tower cannot be used.", str(problem))
    with closing(Tower(finder_for(chosen, baud), lambda _: None)) as tower:
        deadline = time.monotonic() + (BACKLOG_MOST_S + PROBE_S) * max(1, len(list_ports()))
        while tower.name is None and tower.error is None and time.monotonic() < deadline:
            time.sleep(0.02)
        name, status, device, error = tower.name, tower.status, tower.device, tower.error
    if name is not None:
        return Finding("tower", "ok", f"{name} answers at {device}.")
    if device is not None:
        mend = f"That is fine for a sketch that only prints faces. Otherwise, check that it runs at {baud} baud."
        return Finding("tower", "note", f"{device} opens, but nothing answers HELLO.", mend)
    mend = (
        how_to_get_access(chosen) if status == DeviceState.NO_ACCESS and "/" in chosen else error or "Check its cable."
    )
    return Finding("tower", "fault", f"{chosen}: {status}.", mend)
