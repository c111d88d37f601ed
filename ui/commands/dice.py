"""`claymaster dice`: read the dice in pictures."""

import argparse
import sys
from pathlib import Path

import cv2

from hardware.camera.stills import read_stills
from ui.commands import CommandError, print_json, reported
from vision.dice.reading import DiceReading, Die
from vision.pictures import Picture, PictureError, encode_jpeg, list_pictures

SURE_BGR = (80, 200, 40)
DOUBTFUL_BGR = (0, 140, 255)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pictures", nargs="+", metavar="PICTURE", help="a picture, or a folder of them")
    parser.add_argument("--sides", type=int, choices=(6, 10), default=6, help="6 for pips or numerals (default), or 10")
    parser.add_argument("--annotate", type=Path, metavar="DIR", help="save copies there with each die marked")


def run(arguments: argparse.Namespace) -> int:
    """Read every picture that can be read, and fail at the end if one could not."""
    cv2.setNumThreads(1)  # Whole pictures side by side use the cores better than parts of one.
    status = 0
    for name, pending in read_stills(_expand(arguments.pictures), arguments.sides):
        try:
            still = pending.result()
        except PictureError as error:
            status = 1
            print(f"claymaster: {error}", file=sys.stderr)
            if arguments.json:
                print_json({"file": name, "sure": False, "ms": 0.0, "dice": [], "error": str(error)})
            continue
        reading, ms = still.reading, round(still.ms, 1)
        if arguments.json:
            print_json(
                {"file": name, "sure": reading.sure, "ms": ms, "dice": [die_fields(die) for die in reading.dice]}
            )
        else:
            print(f"{name}: {_describe(reading)}")
        if arguments.annotate:
            _save(_marked(still.picture, reading), arguments.annotate, Path(name).stem)
    return status


def _expand(names: list[str]) -> list[str]:
    """The names, with each folder replaced by its pictures. A folder with none stays, to be reported in its turn."""
    with reported(PictureError):
        return [each for name in names for each in _pictures_in(name) or [name]]


def _pictures_in(name: str) -> list[str]:
    return [str(path) for path in list_pictures(name)] if Path(name).is_dir() else []


def die_fields(die: Die) -> dict[str, object]:
    return {"value": die.value, "confidence": round(die.confidence, 3), "box": die.box, "doubt": die.doubt}


def _label(die: Die) -> str:
    return f"{die.value}?" if die.doubt else str(die.value)


def _describe(reading: DiceReading) -> str:
    if not reading.dice:
        return "no dice" if reading.sure else "no dice, but not sure"
    faces = " ".join(_label(die) for die in sorted(reading.dice, key=lambda die: die.value))
    text = f"{faces} = {sum(die.value for die in reading.dice)}"
    doubts = ", ".join(sorted({die.doubt for die in reading.dice if die.doubt}))
    return text if reading.sure else f"{text} (please check: {doubts or 'there may be more dice'})"


def _marked(picture: Picture, reading: DiceReading) -> Picture:
    marked = picture.copy()
    for die in reading.dice:
        left, top, right, bottom = die.box
        scale = max(0.5, (right - left) / 80)
        line = max(1, round(2 * scale))
        colour = DOUBTFUL_BGR if die.doubt else SURE_BGR
        cv2.rectangle(marked, (left, top), (right, bottom), colour, line)
        corner = left, max(top - 2 * line, round(24 * scale))
        cv2.putText(marked, _label(die), corner, cv2.FONT_HERSHEY_SIMPLEX, scale, colour, line, cv2.LINE_AA)
    return marked


def _save(picture: Picture, folder: Path, stem: str) -> None:
    """Write under a name that is free, so that neither an original nor another copy is ever replaced."""
    path, copies = folder / f"{stem}.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copies += 1
            path = folder / f"{stem}-{copies}.jpg"
        path.write_bytes(encode_jpeg(picture, 92))
    except OSError as error:
        raise CommandError(f"{path} cannot be written ({error.strerror}); give --annotate another folder.") from None
