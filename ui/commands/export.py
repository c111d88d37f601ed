"""`claymaster export`: write matches, and the champions they made, to a file for another kiosk."""

import argparse
from contextlib import closing
from pathlib import Path

from hardware.sensors.interface import Sensors
from hardware.storage.save_folder import home_folder
from hardware.storage.saves import SaveError
from hardware.storage.transfer import write_export
from ui.commands import print_json, reported
from ui.controller.transfer import champions_in, chosen_matches, counted
from ui.controller.venue import MatchError, Venue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="OUT.json")
    parser.add_argument("--match", action="append", default=[], metavar="NAME", help="only this match; may be repeated")
    parser.add_argument("--champion", action="append", default=[], metavar="NAME", help="only this champion, likewise")
    parser.add_argument("--force", action="store_true", help="replace the file if there is one")


def run(arguments: argparse.Namespace) -> int:
    with closing(Venue(home_folder(), Sensors())) as venue:
        with reported(SaveError, MatchError):
            names = chosen_matches(venue, arguments.match, arguments.champion)
            matches = map(venue.saves.contents, names)
            files = [str(file) for file in write_export(arguments.file, matches, replace=arguments.force)]
        champions, notices = champions_in(venue, names), venue.take_notices()
    if arguments.json:
        print_json({"files": files, "matches": names, "champions": champions, "notices": notices})
    else:
        print(*notices, f"Wrote {counted(names, champions)} to {', '.join(files)}.", sep="\n")
    return 0
