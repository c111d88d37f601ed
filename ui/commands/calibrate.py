"""`claymaster calibrate`: fit the lens from views of the board, and the table from the board lying on it."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from calibration import verdict
from calibration.boards import DEFAULT_SPEC, MIRRORED, BoardFinder, BoardView, parse_board
from calibration.errors import CalibrationError
from calibration.lens import FEWEST_VIEWS, LensFit, fit_lens
from calibration.record import FORMAT, Calibration, lens_to_json
from calibration.table import fit_table
from calibration.tags import TAG_MM
from calibration.units import RULER_MM, Hand, print_scale
from hardware.camera.sources.video import sample_video
from ui.commands import CommandError, print_json, reported
from ui.commands.table_options import add_hand_arguments, hand_from, length, write_file
from vision.pictures import Picture, PictureError, is_picture, list_pictures, load_picture

MOST_PICTURES = 1000
MOST_FRAMES = 120  # taken evenly from a video
LEAST_REACH = 0.6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--views", nargs="+", type=Path, required=True, metavar="PATH", help="pictures, folders or videos of the board")
    add("--flat", type=Path, metavar="PICTURE", help="the board lying on the mat, with the corner tags in view")
    add("--check", type=Path, metavar="PICTURE", help="the board lying somewhere else, to test the fit on")
    add("--board", default=DEFAULT_SPEC, metavar="SPEC", help=f"{DEFAULT_SPEC} (default), or like chessboard:9x6:25")
    add("--ruler-mm", type=length, default=RULER_MM, metavar="MM", help=f"the printed ruler, if not {RULER_MM:g}")
    add_hand_arguments(parser, (f"{Hand().handspan_mm:g}", f"{Hand().finger_mm:g}"))
    add("--out", type=Path, required=True, metavar="FILE", help="the calibration to write")


def run(arguments: argparse.Namespace) -> int:
    if arguments.check and not arguments.flat:
        raise CommandError("--check tests the table's fit, so it needs --flat too.")
    with reported(CalibrationError, PictureError):
        hand, scale = hand_from(arguments, Hand()), print_scale(arguments.ruler_mm)
        finder = BoardFinder(parse_board(arguments.board).scaled(scale))
        flat, elsewhere = (load_picture(path) if path else None for path in (arguments.flat, arguments.check))
        views, notes = _find_views(arguments.views, finder)
        fit = fit_lens(views)
        if fit.reach < LEAST_REACH:
            notes.append("The board kept away from the picture's corners, where lengths will be less exact.")
        calibration = check = None
        if flat is not None:
            calibration = replace(fit_table(fit.lens, flat, finder, TAG_MM * scale), hand=hand)
            check = verdict.check_on_tags(calibration, TAG_MM * scale)
            if elsewhere is not None:
                check = verdict.check_on_board(calibration, _lying(elsewhere, finder, calibration))
            verdict.demand_usable(check)
            notes += verdict.warnings(calibration)
    text = lens_to_json(fit.lens) if calibration is None else calibration.to_json()
    write_file(arguments.out, text.encode(), mark=FORMAT.encode())
    if arguments.json:
        print_json(_fields(fit, calibration, check, notes))
    else:
        print(*_sentences(fit, calibration, check), *notes, f"Wrote {arguments.out}.", sep="\n")
    return 0


def _lying(picture: Picture, finder: BoardFinder, calibration: Calibration) -> BoardView:
    view = finder.find(picture)
    if view is None or view.size != calibration.size:
        raise CommandError("The --check picture must show the board, at the size of the others; take it again.")
    return view


def _find_views(paths: list[Path], finder: BoardFinder) -> tuple[list[BoardView], list[str]]:
    """The views, and a note for each file that could not be read."""
    files = [file for path in paths for file in (list_pictures(path) if path.is_dir() else [path])]
    if missing := next((file for file in files if not file.exists()), None):
        raise CommandError(f"{missing} does not exist; check the name.")
    if not 0 < len(files) <= MOST_PICTURES:
        raise CommandError(f"--views names {len(files)} pictures; give {FEWEST_VIEWS} to {MOST_PICTURES}, or a video.")
    views: list[BoardView] = []
    notes: list[str] = []
    mirrored = 0
    for picture in tqdm(_pictures(files, notes), "Finding the board", unit=" pictures", disable=None, leave=False):
        if view := finder.find(picture):
            views.append(view)
        elif not views:
            mirrored += finder.is_mirrored(picture)
            if mirrored >= 2:
                raise CommandError(MIRRORED)
    if not views and len(notes) == len(files):
        raise CommandError(notes[0].removeprefix("Left out: "))
    return views, notes


def _pictures(files: list[Path], notes: list[str]) -> Iterator[Picture]:
    for file in files:
        try:
            yield from [load_picture(file)] if is_picture(file) else sample_video(file, MOST_FRAMES)
        except PictureError as failure:
            notes.append(f"Left out: {failure}")


def _fields(
    fit: LensFit, calibration: Calibration | None, check: verdict.Check | None, notes: list[str]
) -> dict[str, object]:
    fields: dict[str, object] = {name: round(getattr(fit.lens, name), 1) for name in ("fx", "fy", "cx", "cy")}
    fields |= {"rms_px": round(fit.rms_px, 3), "views_used": fit.views_used, "notes": notes}
    if calibration is not None:
        fields |= {
            "camera_height_mm": round(calibration.view.height_mm),
            "tags": sorted(calibration.tags),
            "die_px": round(verdict.die_px(calibration), 1),
            "check": check and {"true_mm": round(check.true_mm, 1), "measured_mm": round(check.measured_mm, 1)},
        }
    return fields


def _sentences(fit: LensFit, calibration: Calibration | None, check: verdict.Check | None) -> Iterator[str]:
    yield (
        f"Lens: focal length {fit.lens.fx:.0f} pixels, {fit.lens.diagonal_degrees:.0f} degrees corner to corner, "
        f"from {fit.views_used} views that it fits to {fit.rms_px:.2f} pixels."
    )
    if calibration is None:
        yield "Measuring also needs the table: add --flat."
        return
    view = calibration.view
    yield f"Table: the camera is {view.height_mm:.0f} mm up and {view.tilt_degrees:.0f} degrees from straight down."
    yield str(check or "Nothing was left to test the fit on; add --check.")
    yield verdict.dice_advice(calibration)
