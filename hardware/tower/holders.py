"""Whether another program has a serial port open. Linux and macOS let a second one open it, and disturb the first."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

LOCK_FOLDERS = (Path("/run/lock"), Path("/var/lock"))
LSOF_TIMEOUT_S = 5


def is_held(device: str) -> bool:
    """Another user's program is seen only by its lock file. Windows itself refuses a second opening."""
    if sys.platform == "win32":
        return False
    device = os.path.realpath(device)
    holders = _lsof(device) if sys.platform == "darwin" else _open_in(device) | _locked_by(device)
    return bool(holders - {os.getpid()})


def _open_in(device: str) -> set[int]:
    holders = set()
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            for descriptor in (process / "fd").iterdir():
                with suppress(OSError):
                    if str(descriptor.readlink()) == device:
                        holders.add(int(process.name))
    return holders


def _locked_by(device: str) -> set[int]:
    """minicom and its kin write their process id in a UUCP lock file, which outlives a crash."""
    holders = set()
    for folder in LOCK_FOLDERS:
        with suppress(OSError, ValueError, IndexError):
            holders.add(int((folder / f"LCK..{Path(device).name}").read_bytes().split()[0]))
    return {holder for holder in holders if Path(f"/proc/{holder}").exists()}


def _lsof(device: str) -> set[int]:
    """Each port has two names on a Mac."""
    command = ["/usr/sbin/lsof", "-t", "--", device, device.replace("/cu.", "/tty.")]
    try:
        listed = subprocess.run(command, capture_output=True, timeout=LSOF_TIMEOUT_S, check=False).stdout
    except (OSError, subprocess.SubprocessError):
        return set()
    return {int(word) for word in listed.split() if word.isdigit()}
