"""What `targets`, `calibrate` and `measure` share: lengths as arguments, and files that are written with care."""

import argparse
from pathlib import Path

from calibration.errors import CalibrationError
from calibration.units import Hand, hand_of, parse_length_mm
from hardware.storage.files import cause_of, write_whole
from ui.commands import CommandError


def length(text: str) -> float:
    try:
        return parse_length_mm(text)
    except CalibrationError as mistake:
        raise argparse.ArgumentTypeError(str(mistake).removesuffix(".")) from None


def add_hand_arguments(parser: argparse.ArgumentParser, defaults: tuple[str, str]) -> None:
    parser.add_argument("--handspan-mm", type=length, metavar="MM", help=f"a spread hand (default: {defaults[0]})")
    parser.add_argument("--finger-mm", type=length, metavar="MM", help=f"a thumb's width (default: {defaults[1]})")


def hand_from(arguments: argparse.Namespace, otherwise: Hand) -> Hand:
    handspan_mm = otherwise.handspan_mm if arguments.handspan_mm is None else arguments.handspan_mm
    return hand_of(handspan_mm, otherwise.finger_mm if arguments.finger_mm is None else arguments.finger_mm)


def write_file(path: Path, data: bytes, mark: bytes) -> None:
    """Write all or nothing. An existing file is replaced only if `mark` near its start shows it to be of this kind."""
    try:
        if path.exists() and path.stat().st_size:
            with path.open("rb") as existing:
                if mark not in existing.read(200):
                    raise CommandError(f"{path} is another kind of file and was left alone; choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as problem:
        raise CommandError(f"{path} cannot be written, as {cause_of(problem)}; choose another place.") from None
