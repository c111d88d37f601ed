"""`claymaster targets`: the printable board and corner tags."""

import argparse
from pathlib import Path

from calibration.paper import PAPERS
from calibration.targets import PRINT_ADVICE, targets_pdf
from ui.commands import print_json
from ui.commands.table_options import write_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT.pdf", help="the file to write")
    parser.add_argument("--paper", type=str.lower, choices=list(PAPERS), default="a4", help="default: a4")


def run(arguments: argparse.Namespace) -> int:
    write_file(arguments.out, targets_pdf(arguments.paper), mark=b"%PDF")
    if arguments.json:
        print_json({"file": str(arguments.out), "paper": arguments.paper})
    else:
        print(f"Wrote {arguments.out}: the board, and four corner tags. {PRINT_ADVICE}")
    return 0
