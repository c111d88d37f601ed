"""`claymaster`: the touchscreen referee."""

import argparse

from ui.commands.devices import add_device_arguments, add_listen_argument, open_controller
from ui.touch.launch import launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_device_arguments(parser)
    add_listen_argument(parser)
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")


def run(arguments: argparse.Namespace) -> int:
    with open_controller(arguments) as controller:
        launch(controller, arguments.listen, fullscreen=arguments.fullscreen or controller.settings.fullscreen)
    return 0
