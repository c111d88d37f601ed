"""The `--camera` and `--tower` arguments, which the kiosk and terminal play share."""

import argparse

from hardware.rig import Rig, open_rig
from hardware.sensors.interface import DeviceError
from hardware.storage.save_folder import home_folder
from ui.commands import reported


def add_device_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", metavar="SRC", help="an index, device, stream URL, video, picture or folder")
    parser.add_argument("--tower", metavar="PORT", help="a serial device, a pyserial URL, or auto")
    parser.add_argument("--record", action="store_true", help="keep the camera's frames around each throw, to replay")


def open_devices(camera: str | None, tower: str | None, *, remembered: bool = False, record: bool = False) -> Rig:
    with reported(DeviceError):
        return open_rig(home_folder(), camera, tower, remembered=remembered, record=record)
