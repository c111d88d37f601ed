"""`claymaster recap`: a match as a web page."""

import argparse
from contextlib import closing
from pathlib import Path

from hardware.sensors.interface import Sensors
from hardware.storage.save_folder import save_folder
from hardware.storage.saves import SaveError
from ui.commands import CommandError, print_json, reported
from ui.controller.app import Controller
from ui.controller.errors import MatchError
from ui.recap.export import write_recap


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--match", metavar="NAME", help="default: the match that was finished last")
    parser.add_argument("--out", type=Path, default=Path(), metavar="FOLDER", help="default: the current folder")


def run(arguments: argparse.Namespace) -> int:
    with closing(Controller(save_folder(), Sensors(), assume=False)) as controller:
        name = arguments.match or next((match.name for match in controller.matches() if match.over), None)
        if name is None:
            raise CommandError("no match has been finished yet; play one, or name an open one with --match.")
        with reported(MatchError, SaveError):
            path = write_recap(controller.resume(name), arguments.out)
    if arguments.json:
        print_json({"match": name, "file": str(path)})
    else:
        print(f"Wrote {path}")
    return 0
