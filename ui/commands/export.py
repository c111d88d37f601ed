"""`claymaster export`: write matches, and the champions they made, to a file for another kiosk."""

import argparse
from pathlib import Path

from hardware.storage.save_folder import save_folder
from hardware.storage.saves import SaveError
from ui.commands import print_json, reported
from ui.controller.transfer import export


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="OUT.json")
    parser.add_argument("--match", action="append", default=[], metavar="NAME", help="only this match; may be repeated")
    parser.add_argument("--champion", action="append", default=[], metavar="NAME", help="only this champion, likewise")
    parser.add_argument("--force", action="store_true", help="replace the file if there is one")


def run(arguments: argparse.Namespace) -> int:
    with reported(SaveError):
        report = export(save_folder(), arguments.file, arguments.match, arguments.champion, force=arguments.force)
    files = [str(file) for file in report.files]
    if arguments.json:
        print_json(
            {"files": files, "matches": report.matches, "champions": report.champions, "notices": report.notices}
        )
    else:
        print(*report.notices, f"Wrote {report.counted} to {', '.join(files)}.", sep="\n")
    return 0
