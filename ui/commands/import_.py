"""`claymaster import`: take in the matches and champions that another kiosk exported."""

import argparse
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from hardware.sensors.interface import Sensors
from hardware.storage.save_folder import home_folder
from hardware.storage.saves import SaveError
from hardware.storage.transfer import add_matches, read_export
from ui.commands import print_json, reported
from ui.controller.transfer import champions_in, counted, vet
from ui.controller.venue import MatchError, Venue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.json", help="a file that `claymaster export` wrote")


def run(arguments: argparse.Namespace) -> int:
    with closing(Venue(home_folder(), Sensors())) as venue:
        with reported(SaveError, MatchError):
            matches = read_export(arguments.file)
            for match in tqdm(matches, unit="match", delay=1, disable=None, leave=False):
                vet(match)
            outcome = add_matches(venue.saves, matches)
        names, skipped = [name for name in outcome if name is not None], outcome.count(None)
        champions, notices = champions_in(venue, names), venue.take_notices()
    if arguments.json:
        print_json({"matches": names, "champions": champions, "already_here": skipped, "notices": notices})
    else:
        listed = [f"  {name}" for name in names] + [f"Already here: {skipped}."] * bool(skipped)
        print(*notices, f"Imported {counted(names, champions)}.", *listed, sep="\n")
    return 0
