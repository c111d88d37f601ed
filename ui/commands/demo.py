"""`claymaster demo`: the kiosk on a drawn table."""

import argparse

from ui.commands.devices import add_listen_argument, open_demo_controller
from ui.touch.launch import launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_listen_argument(parser)
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")


def run(arguments: argparse.Namespace) -> int:
    with open_demo_controller() as controller:
        launch(controller, arguments.listen, fullscreen=arguments.fullscreen)
    return 0
