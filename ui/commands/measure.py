"""`claymaster measure`: follow figures through pictures, and measure their moves and gaps."""

import argparse
import math
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from calibration.errors import CalibrationError
from calibration.record import Calibration
from calibration.units import Hand, parse_length_mm
from hardware.storage.files import cause_of
from ui.commands import CommandError, print_json, reported
from ui.commands.table_options import add_hand_arguments, hand_from
from vision.figures.survey import Point, Sighting, Spacing, Survey, TrackingError
from vision.figures.tracker import Tracker
from vision.pictures import Picture, PictureError, list_pictures
from vision.series import Series

MOST_CALIBRATION_BYTES = 1_000_000
NEAR_FINGERS = 5  # People are shown only the gaps that they might argue about.
VERDICTS = {"yes": "in reach", "no": "out of reach", "unsure": "too close to call, use a thumb"}


class Tap(NamedTuple):
    name: str
    x_px: float
    y_px: float
    height_mm: float | None


def tap(text: str) -> Tap:
    name, _, numbers = text.rpartition("=")
    try:
        x, y, *height = numbers.split(",")
        if name.strip() and len(height) <= 1:
            return Tap(name.strip(), float(x), float(y), parse_length_mm(height[0]) if height else None)
    except (ValueError, CalibrationError):
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not NAME=X,Y or NAME=X,Y,HEIGHT_MM, such as Crab=412,96,60")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pictures", nargs="+", metavar="PICTURE", help="pictures in order, or a folder of them")
    add(
        "--calibration",
        type=Path,
        required=True,
        metavar="FILE",
        help="from `claymaster calibrate --blank` or `--flat`",
    )
    add("--empty", type=Path, required=True, metavar="PICTURE", help="the bare mat")
    add(
        "--figure",
        type=tap,
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME=X,Y[,HEIGHT_MM]",
        help="a pixel on a creature in the first picture, and its height if you know it",
    )
    add_hand_arguments(parser, ("the calibration's", "the calibration's"))


def run(arguments: argparse.Namespace) -> int:
    names = [figure.name for figure in arguments.figure]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise CommandError(f"Two figures are called {twice}; give each its own name.")
    with reported(CalibrationError, PictureError):
        calibration = _load_calibration(arguments.calibration)
        hand = hand_from(arguments, calibration.hand)
        files, series = list(_files(arguments.pictures)), Series()
        first = series.load(files[0])
        tracker = Tracker(calibration, series.load(arguments.empty))
        refused = _enrol(tracker, first, arguments.figure, calibration)
        places: dict[str, Point] = {}
        for file in files:
            picture = series.load(file)
            started = time.perf_counter()
            survey = tracker.survey(picture)
            ms = 1000 * (time.perf_counter() - started)
            survey = replace(survey, figures={name: (refused | dict(survey.figures))[name] for name in names})
            now = {name: (at.x_mm, at.y_mm) for name, at in survey.figures.items()}
            moves = {name: math.dist(place, places.get(name, place)) for name, place in now.items()}
            places = now
            if arguments.json:
                print_json({"file": file, "ms": round(ms, 1), **_fields(survey, moves, hand)})
            else:
                print("\n  ".join([f"{file}:", *_sentences(survey, moves, hand)]))
    return 0


def _load_calibration(path: Path) -> Calibration:
    try:
        with path.open("rb") as file:
            return Calibration.from_json(file.read(MOST_CALIBRATION_BYTES))
    except OSError as problem:
        raise CommandError(f"{path} cannot be read, as {cause_of(problem)}; check the name.") from None
    except CalibrationError as problem:
        raise CommandError(f"{path}: {problem}") from None


def _files(names: list[str]) -> Iterator[str]:
    for name in names:
        if not Path(name).is_dir():
            yield name
        elif inside := list_pictures(name):
            yield from map(str, inside)
        else:
            raise CommandError(f"The folder {name} has no pictures; check the name.")


def _enrol(tracker: Tracker, picture: Picture, figures: list[Tap], calibration: Calibration) -> dict[str, Sighting]:
    """Those that cannot be followed are missing, where they were tapped. That fails only if it is all of them."""
    refused, problems = {}, []
    for figure in figures:
        try:
            tracker.enrol(figure.name, picture, figure.x_px, figure.y_px, figure.height_mm)
        except TrackingError as problem:
            problems.append(f"{figure.name} at {figure.x_px:g},{figure.y_px:g}: {problem}")
            x_px, y_px = np.clip(np.nan_to_num([figure.x_px, figure.y_px]), 0, picture.shape[1::-1]).tolist()
            x_mm, y_mm = calibration.for_size(*picture.shape[1::-1]).view.to_mat([(x_px, y_px)])[0].tolist()
            refused[figure.name] = Sighting("missing", x_mm, y_mm, 0.0, (x_px, y_px))
    if problems and len(problems) == len(figures):
        raise CommandError(problems[0])
    for sentence in problems:
        print(f"claymaster: {sentence}", file=sys.stderr)
    return refused


def _fields(survey: Survey, moves: dict[str, float], hand: Hand) -> dict[str, object]:
    figures = {
        name: {
            "status": at.status,
            "x_mm": round(at.x_mm, 1),
            "y_mm": round(at.y_mm, 1),
            "moved_mm": round(moves[name], 1),
            "moved_handspans": round(hand.handspans(moves[name]), 2),
        }
        for name, at in survey.figures.items()
    }
    gaps = [
        {
            "a": gap.a,
            "b": gap.b,
            "mm": round(gap.mm, 1),
            "plus_minus_mm": round(gap.plus_minus_mm, 1),
            "fingers": round(hand.fingers(gap.mm), 2),
            "reach": gap.within(hand.finger_mm),
        }
        for gap in survey.gaps
    ]
    unnamed = [
        {"x_mm": round(at.x_mm, 1), "y_mm": round(at.y_mm, 1), "pixel": [round(part) for part in at.centre_px]}
        for at in survey.unnamed
    ]
    return {"figures": figures, "gaps": gaps, "unnamed": unnamed, "trouble": survey.error}


def _sentences(survey: Survey, moves: dict[str, float], hand: Hand) -> Iterator[str]:
    if survey.error:
        yield survey.error
        return
    for name, at in survey.figures.items():
        if at.status != "seen":
            yield f"{name} is {at.status}"
        elif moves[name]:
            yield f"{name} moved {hand.handspans(moves[name]):.2f} handspans ({moves[name]:.0f} mm)"
        else:
            yield f"{name} is at {at.x_mm:.0f}, {at.y_mm:.0f} mm"
    yield from ("Clay with no name is at pixel {:.0f},{:.0f}".format(*at.centre_px) for at in survey.unnamed)
    yield from (_gap_sentence(gap, hand) for gap in survey.gaps if hand.fingers(gap.mm) <= NEAR_FINGERS)


def _gap_sentence(gap: Spacing, hand: Hand) -> str:
    size = f"{hand.fingers(gap.mm):.1f} fingers ({gap.mm:.0f} ± {gap.plus_minus_mm:.0f} mm)"
    return f"{gap.a} to {gap.b}: {size}, {VERDICTS[gap.within(hand.finger_mm)]}"
