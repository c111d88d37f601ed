"""`claymaster throws`: the live watcher over a video or a recording."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from hardware.camera.reader import NoPicture
from hardware.camera.recording.format import RecordingError, ReportedDie, is_recording
from hardware.camera.replay import Report, replay_recording, replay_video
from ui.commands import CommandError, print_json, reported
from ui.commands.dice import die_fields
from vision.dice.reading import Die
from vision.pictures import is_picture


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", type=Path, metavar="VIDEO", help="a video, or a recording made with --record")
    parser.add_argument("--sides", type=int, choices=(6, 10), default=6, help="of the dice in a video (default: 6)")


def run(arguments: argparse.Namespace) -> int:
    throws = 0
    with reported(NoPicture, RecordingError):
        for report in _reports(arguments.video, arguments.sides):
            if report.dice:
                throws += 1
                _print(report, as_json=arguments.json)
            if report.originally is not None:
                then = _faces(report.originally) or "nothing"
                print(f"claymaster: at {report.at_s:.2f} s, the table itself reported {then}.", file=sys.stderr)
    if not throws and not arguments.json:
        print("No dice were thrown.")
    return 0


def _reports(path: Path, sides: int) -> Iterator[Report]:
    try:
        if path.is_dir() or (path.exists() and is_picture(path) and path.suffix.lower() != ".gif"):
            raise CommandError(f"{path} is not a video; use `claymaster dice` for pictures.")
        return replay_recording(path) if is_recording(path) else replay_video(path, sides)
    except FileNotFoundError:
        raise CommandError(f"{path} does not exist; check the name.") from None
    except OSError as error:
        raise CommandError(f"{path} cannot be opened ({error.strerror}); check the file.") from None


def _print(report: Report, *, as_json: bool) -> None:
    if as_json:
        question = {} if report.serial is None else {"serial": report.serial}
        print_json({"at_s": round(report.at_s, 3), "dice": [die_fields(die) for die in report.dice], **question})
        return
    doubts = ", ".join(sorted({die.doubt for die in report.dice if die.doubt}))
    check = f" (please check: {doubts})" if doubts else ""
    print(f"{report.at_s:.2f} s: {_faces(report.dice)} = {sum(die.value for die in report.dice)}{check}", flush=True)


def _faces(dice: Iterable[Die | ReportedDie]) -> str:
    return " ".join(f"{die.value}{'?' if die.doubt else ''}" for die in sorted(dice, key=lambda die: die.value))
