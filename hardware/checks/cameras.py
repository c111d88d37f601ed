"""Whether a camera gives pictures, how fast, and whether the stored calibration fits them."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from calibration.errors import CalibrationError
from hardware.camera.reader import Camera, Frame
from hardware.camera.sources.kinds import is_image_folder
from hardware.camera.sources.opening import check_source, source_for
from hardware.camera.sources.stream import StreamSource
from hardware.camera.sources.stream_errors import FIRST_PICTURE_S
from hardware.camera.sources.webcam import WebcamSource
from hardware.camera.sources.webcams import Webcam, list_webcams
from hardware.checks.finding import Finding
from hardware.checks.serial_ports import how_to_get_access
from hardware.sensors.interface import DeviceError
from hardware.sensors.status import DeviceState
from hardware.storage.table_setup import TableSetupStore
from vision.figures.tracker import Tracker

START_S, WARM_UP_S, WATCH_S = FIRST_PICTURE_S + 2, 0.5, 2.0
# Dice are taken to be at rest after three still frames, which must fit in the 0.4 s allowed for showing a roll.
LEAST_RATE = 10

SET_UP = "Choose Set up table on the kiosk's home screen."
_MENDS = {
    DeviceState.DARK: "Take off any lens cap, and light the table.",
    DeviceState.FROZEN: "Unplug the camera and plug it in again, or restart its app.",
    DeviceState.STALLED: "Try another cable or socket, or bring the phone nearer the router.",
}


def check_cameras(
    folder: Path, chosen: str | None, size: tuple[int, int], plugged_in: Callable[[], list[Webcam]] = list_webcams
) -> Iterator[Finding]:
    """Tries the chosen camera, or with none chosen, every webcam."""
    webcams = plugged_in()
    if webcams:
        yield Finding("cameras", "ok", ", ".join(f"{webcam.index}: {webcam.name}" for webcam in webcams))
    else:
        mend = "Plug one in, or give a phone's stream to --camera. Every roll can also be entered by hand."
        yield Finding("cameras", "note", "No webcam is plugged in.", mend)
    for webcam in webcams:
        if sys.platform == "linux" and not os.access(webcam.path, os.R_OK | os.W_OK):
            yield Finding("cameras", "fault", f"You may not use {webcam.path}.", how_to_get_access(webcam.path))
    pictures: dict[str, Frame] = {}
    sources = [webcam.source for webcam in webcams] if chosen is None else [chosen]
    for source in sources:
        yield from _try(source, size, pictures)
    if not pictures:
        yield Finding("frame rate", "note", "There is no running camera to time.", "Connect one and run this again.")
    yield from _calibration(folder, pictures)


def _try(source: str, size: tuple[int, int], pictures: dict[str, Frame]) -> Iterator[Finding]:
    try:
        check_source(source)
    except DeviceError as problem:
        yield Finding("camera", "fault", "The chosen camera cannot be used.", str(problem))
        return
    if is_image_folder(source):
        yield Finding("camera", "ok", f"{source} gives photographs, one for each roll.")
        return
    with closing(Camera(source_for(source, size))) as camera:
        deadline = time.monotonic() + START_S
        while camera.newest() is None and camera.error is None and time.monotonic() < deadline:
            camera.next_frame(0.05)
        rate = 0.0 if camera.newest() is None else _rate(camera)
        frame, name, status, error = camera.newest(), camera.source.name or source, camera.status, camera.error
        if frame is None or not camera.sees:
            mend = error or _MENDS.get(status, "Close other apps that use it, and allow this one to use cameras.")
            yield Finding("camera", "fault", f"{name}: {'no picture' if frame is None else status}.", mend)
            return
    pictures[name] = frame
    height, width = frame.picture.shape[:2]
    if width * height < size[0] * size[1] and isinstance(camera.source, WebcamSource):
        mend = "Hang it lower so that dice look bigger, try a socket without a hub, or use a 1080p camera."
        yield Finding("camera", "note", f"{name} refuses {size[0]}x{size[1]} and gives {width}x{height}.", mend)
    else:
        yield Finding("camera", "ok", f"{name} gives {width}x{height}.")
    slow = "Add light, since cameras slow down in the dark; avoid USB hubs; or lower the resolution."
    if isinstance(camera.source, WebcamSource) and camera.source.uncompressed:
        slow = "It sends uncompressed pictures, which USB carries slowly; lower the resolution, or use a USB 3 socket."
    elif isinstance(camera.source, StreamSource):
        slow = "Raise the frame rate or lower the quality in its app, bring it nearer the router, or add light."
    found = f"{name} gives {rate:.0f} frames a second."
    yield Finding("frame rate", "ok", found) if rate >= LEAST_RATE else Finding("frame rate", "note", found, slow)


def _rate(camera: Camera) -> float:
    """Counted, because a stream of 30 frames a second reports 25. The first frames come in a rush and are left out."""
    time.sleep(WARM_UP_S)
    first = camera.newest()
    time.sleep(WATCH_S)
    last = camera.newest()
    assert first is not None
    assert last is not None
    return (last.number - first.number) / (last.time - first.time) if last is not first else 0.0


def _calibration(folder: Path, pictures: dict[str, Frame]) -> Iterator[Finding]:
    store = TableSetupStore(folder)
    table = store.load(next(iter(pictures), ""))
    for notice in store.notices:
        yield Finding("calibration", "fault" if table is None else "note", "The stored set-up was not sound.", notice)
    if table is None:
        yield Finding("calibration", "note", "The table is not set up, so distances are judged by hand.", SET_UP)
        return
    name, (width, height) = table.calibration.camera, table.calibration.size
    stored = f"The table was set up with {name or 'a camera'} at {width}x{height}"
    frame = next((frame for camera, frame in pictures.items() if table.calibration.belongs_to(camera)), None)
    if frame is None:
        yield Finding("calibration", "note", f"{stored}, which is not running.", f"Connect it. Or: {SET_UP}")
        return
    try:
        error = Tracker(table.calibration, table.empty).survey(frame.picture).error
    except CalibrationError as problem:
        error = str(problem)
    if error is None:
        yield Finding("calibration", "ok", f"{stored}, and it fits the present picture.")
    else:
        yield Finding("calibration", "fault", f"{stored}, but it does not fit the present picture.", error)
