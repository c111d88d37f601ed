"""The arguments that name devices, which several commands share, and the controller that they lead to."""

import argparse
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hardware.rig import Rig, open_rig
from hardware.sensors.interface import DeviceError
from hardware.storage.save_folder import save_folder
from ui.commands import reported
from ui.controller.app import Controller
from ui.web.addresses import USUAL_PORT, Listen


def add_device_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", metavar="SRC", help="an index, device, stream URL, video, picture or folder")
    parser.add_argument("--tower", metavar="PORT", help="a serial device, a pyserial URL, or auto")
    parser.add_argument("--record", action="store_true", help="keep the camera's frames around each throw, to replay")


def add_listen_argument(parser: argparse.ArgumentParser) -> None:
    def parsed(text: str) -> Listen:
        try:
            return Listen.parse(text)
        except ValueError as problem:
            raise argparse.ArgumentTypeError(str(problem)) from None

    words = f"where tablets and phones connect (default: every network, port {USUAL_PORT}); port 0 picks a free one"
    parser.add_argument("--listen", metavar="HOST:PORT", type=parsed, default=Listen(), help=words)


def open_controller(arguments: argparse.Namespace) -> closing[Controller]:
    """On the save folder. A device that is not named is the one in the settings."""
    rig = open_devices(arguments.camera, arguments.tower, remembered=True, record=arguments.record)
    return closing(Controller(save_folder(), rig))


@contextmanager
def open_demo_controller() -> Iterator[Controller]:
    """The drawn creatures last only as long as the app, and so do their matches: real saves are left alone."""
    from hardware.simulated.table import open_demo  # It loads OpenCV.
    from ui.controller.demo import Demo

    with TemporaryDirectory(prefix="claymaster-demo-") as folder:
        rig, table = open_demo(Path(folder))
        with closing(Controller(Path(folder), rig, demo=Demo(table, guided=True))) as controller:
            yield controller


def open_devices(camera: str | None, tower: str | None, *, remembered: bool = False, record: bool = False) -> Rig:
    with reported(DeviceError):
        return open_rig(save_folder(), camera, tower, remembered=remembered, record=record)
