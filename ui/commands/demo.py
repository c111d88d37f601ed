"""`claymaster demo`: the kiosk on a drawn table."""

import argparse
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from hardware.simulated.table import open_demo
from ui.controller.app import Controller
from ui.controller.demo import Demo
from ui.touch.launch import launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")


def run(arguments: argparse.Namespace) -> int:
    # The drawn creatures last only as long as the window, and so do their matches: real saves are left alone.
    with TemporaryDirectory(prefix="claymaster-demo-") as folder:
        rig, table = open_demo(Path(folder))
        with closing(Controller(Path(folder), rig, demo=Demo(table))) as controller:
            launch(controller, fullscreen=arguments.fullscreen)
    return 0
