"""`claymaster doctor`: what works on this machine, and how to mend the rest."""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from hardware.checks.cameras import check_cameras
from hardware.checks.finding import Finding
from hardware.checks.models import check_models
from hardware.checks.save_folder import check_save_folder
from hardware.checks.serial_ports import check_serial_ports
from hardware.checks.voice import check_voice
from hardware.storage.save_folder import save_folder
from hardware.storage.settings import SettingsStore
from ui.commands import CommandError, print_json
from ui.commands.devices import add_device_arguments
from ui.touch.launch import has_display, open_window

WINDOW_TIMEOUT_S = 60
_WINDOW_ONLY = "--window-only"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_device_arguments(parser)
    parser.add_argument(_WINDOW_ONLY, action="store_true", help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> int:
    if arguments.window_only:
        open_window((480, 480))
        return 0
    faults = []
    for finding in _findings(save_folder(), arguments.camera, arguments.tower):
        if arguments.json:
            print_json(asdict(finding))
        else:
            print(f"{finding.status:<6}{finding.check:<14}{finding.found}", flush=True)
            if finding.mend is not None:
                print(f"{'':<20}{finding.mend}", flush=True)
        if finding.status == "fault":
            faults.append(finding.check)
    if faults:
        raise CommandError(f"these need mending: {', '.join(dict.fromkeys(faults))}; the report says how.")
    return 0


def _findings(folder: Path, camera: str | None, tower: str | None) -> Iterator[Finding]:
    store = SettingsStore(folder)
    settings = store.load()
    yield _display()
    for notice in store.notices:
        yield Finding("settings", "fault", "The settings were not sound.", notice)
    yield from check_models()
    yield from check_cameras(folder, camera or settings.camera, (settings.camera_width, settings.camera_height))
    yield from check_serial_ports(tower or settings.tower, settings.tower_baud)
    yield check_voice()
    yield from check_save_folder(folder)


def _display() -> Finding:
    if not has_display():
        mend = "Start the kiosk from a desktop, or set DISPLAY. `claymaster play` works without one."
        return Finding("display", "note", "There is no display for the kiosk.", mend)
    # In a process of its own, because a bad graphics driver takes its process with it.
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "main"]
    command, packages = [*program, "doctor", _WINDOW_ONLY], Path(__file__).parents[2]
    try:
        subprocess.run(command, cwd=packages, capture_output=True, timeout=WINDOW_TIMEOUT_S, check=True)
    except (subprocess.SubprocessError, OSError):
        mend = "Check that the display is yours and has OpenGL 2; on Debian, `sudo apt install libgl1 libegl1`."
        if sys.platform != "linux":
            mend = "The kiosk needs OpenGL 2; update the graphics driver, and do not use a remote desktop."
        return Finding("display", "fault", "A window cannot be opened.", mend)
    return Finding("display", "ok", "A window opens.")
