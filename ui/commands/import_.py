"""`claymaster import`: take in the matches and champions that another kiosk exported."""

import argparse
from functools import partial
from pathlib import Path

from tqdm import tqdm

from hardware.storage.save_folder import save_folder
from hardware.storage.saves import SaveError
from ui.commands import print_json, reported
from ui.controller.transfer import import_


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.json", help="a file that `claymaster export` wrote")


def run(arguments: argparse.Namespace) -> int:
    with reported(SaveError):
        report = import_(save_folder(), arguments.file, partial(tqdm, unit="match", delay=1, disable=None, leave=False))
    if arguments.json:
        print_json({key: getattr(report, key) for key in ("matches", "champions", "already_here", "notices")})
    else:
        skipped = [f"Already here: {report.already_here}."] * bool(report.already_here)
        print(
            *report.notices,
            f"Imported {report.counted}.",
            *(f"  {name}" for name in report.matches),
            *skipped,
            sep="\n",
        )
    return 0
