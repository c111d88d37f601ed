"""`claymaster`: the touchscreen referee."""

import argparse
from contextlib import closing

from hardware.storage.save_folder import home_folder
from ui.commands.devices import add_device_arguments, open_devices
from ui.controller.app import Controller
from ui.touch.launch import launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_device_arguments(parser)
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")


def run(arguments: argparse.Namespace) -> int:
    rig = open_devices(arguments.camera, arguments.tower, remembered=True, record=arguments.record)
    with closing(Controller(home_folder(), rig)) as controller:
        launch(controller, fullscreen=arguments.fullscreen or controller.settings.fullscreen)
    return 0
