"""`claymaster calibrate`: fit the lens and the table, from a blank sheet or from the printed board."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from calibration import verdict
from calibration.blank_pictures import fit_pictures
from calibration.boards import DEFAULT_SPEC, BoardFinder, parse_board
from calibration.bumps import with_reference
from calibration.camera import Lens
from calibration.errors import CalibrationError
from calibration.lens import fit_lens
from calibration.paper import PAPERS
from calibration.record import FORMAT, Calibration, lens_to_json
from calibration.table import fit_flat
from calibration.tags import TAG_MM
from calibration.units import RULER_MM, Hand, print_scale
from calibration.yardsticks import check_on_yardstick
from ui.commands import CommandError, print_json, reported
from ui.commands.calibration_pictures import PictureFiles
from ui.commands.table_options import add_hand_arguments, hand_from, length, write_file
from vision.pictures import PictureError

LEAST_REACH = 0.6


@dataclass(frozen=True)
class Result:
    """With no `calibration`, only the lens was fitted. `paper` is the name of a blank sheet's size."""

    lens: Lens
    rms_px: float
    views_used: int
    calibration: Calibration | None = None
    check: verdict.Check | None = None
    paper: str = ""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, route = parser.add_argument, parser.add_mutually_exclusive_group(required=True).add_argument
    route("--blank", nargs="+", type=Path, metavar="PATH", help="pictures or a video of a blank sheet in five places")
    route("--views", nargs="+", type=Path, metavar="PATH", help="pictures, folders or videos of the printed board")
    add("--paper", type=str.lower, choices=list(PAPERS), help="the blank sheet (default: whichever its shape is)")
    add("--flat", type=Path, metavar="PICTURE", help="the board lying on the mat, with the corner tags in view")
    add("--check", type=Path, metavar="PICTURE", help="a bank card on the table, or the board elsewhere, as a test")
    add("--board", default=DEFAULT_SPEC, metavar="SPEC", help=f"{DEFAULT_SPEC} (default), or like chessboard:9x6:25")
    add("--ruler-mm", type=length, default=RULER_MM, metavar="MM", help=f"the printed ruler, if not {RULER_MM:g}")
    add_hand_arguments(parser, (f"{Hand().handspan_mm:g}", f"{Hand().finger_mm:g}"))
    add("--out", type=Path, required=True, metavar="FILE", help="the calibration to write")


def run(arguments: argparse.Namespace) -> int:
    files = PictureFiles()
    with reported(CalibrationError, PictureError):
        hand = hand_from(arguments, Hand())
        result = _from_blank(arguments, files) if arguments.blank else _from_board(arguments, files)
    notes = files.notes
    if result.calibration is None:
        text = lens_to_json(result.lens)
    else:
        text = replace(result.calibration, hand=hand).to_json()
        notes += [*(result.check.doubts if result.check else ()), *verdict.warnings(result.calibration)]
    write_file(arguments.out, text.encode(), mark=FORMAT.encode())
    if arguments.json:
        print_json(_fields(result, notes))
    else:
        print(*_sentences(result), *notes, f"Wrote {arguments.out}.", sep="\n")
    return 0


def _from_blank(arguments: argparse.Namespace, files: PictureFiles) -> Result:
    if arguments.flat or (arguments.board, arguments.ruler_mm) != (DEFAULT_SPEC, RULER_MM):
        raise CommandError("--flat, --board and --ruler-mm are for the printed board; leave them out with --blank.")
    pictures, size = files.blanks(arguments.blank)
    try:
        fit, bare = fit_pictures(pictures, PAPERS.get(arguments.paper), files.notes)
    except CalibrationError as failure:
        raise CommandError(" ".join([str(failure), *files.notes[:3]])) from None
    files.notes += fit.notes
    calibration, check = with_reference(fit.calibration, bare), fit.check
    if arguments.check:
        check = verdict.together(check, check_on_yardstick(calibration, files.series.load(arguments.check), bare))
        verdict.demand_usable(check)
    elif fit.size_warning:
        files.notes.append(fit.size_warning)
    calibration = calibration.for_size(*size)
    rms_px = fit.rms_px * size[0] / bare.shape[1]
    return Result(calibration.view.lens, rms_px, fit.places, calibration, check, fit.paper.name)


def _from_board(arguments: argparse.Namespace, files: PictureFiles) -> Result:
    if arguments.check and not arguments.flat:
        raise CommandError("--check tests the table's fit, so it needs --flat too.")
    scale = print_scale(arguments.ruler_mm)
    finder = BoardFinder(parse_board(arguments.board).scaled(scale))
    flat, elsewhere = (files.series.load(path) if path else None for path in (arguments.flat, arguments.check))
    fit = fit_lens(files.board_views(arguments.views, finder))
    files.note_unused(fit)
    if fit.reach < LEAST_REACH:
        files.notes.append("The board kept away from the picture's corners, where lengths will be less exact.")
    if flat is None:
        return Result(fit.lens, fit.rms_px, fit.views_used)
    table = fit_flat(fit.lens, flat, finder, TAG_MM * scale)
    calibration, check = table.calibration, verdict.check_print(table, flat, fit.views, TAG_MM * scale)
    if elsewhere is not None:
        if (board := finder.find(elsewhere)) is None:
            check = verdict.together(check, check_on_yardstick(calibration, elsewhere, flat, paper=True))
        elif board.size == calibration.size:
            check = verdict.together(check, verdict.check_on_board(calibration, board, table.backing_mm))
        else:
            raise CommandError("The --check picture must be the size of the others; take it again.")
    verdict.demand_usable(check)
    return Result(fit.lens, fit.rms_px, fit.views_used, with_reference(calibration, flat, table.board), check)


def _fields(result: Result, notes: list[str]) -> dict[str, object]:
    fields: dict[str, object] = {name: round(getattr(result.lens, name), 1) for name in ("fx", "fy", "cx", "cy")}
    fields |= {"rms_px": round(result.rms_px, 3), "views_used": result.views_used, "notes": notes}
    calibration, check = result.calibration, result.check
    if calibration is not None and check is not None:
        fields |= {
            "camera_height_mm": round(calibration.view.height_mm),
            "tags": sorted(calibration.tags),
            "die_px": round(verdict.die_px(calibration), 1),
            "check": {"true_mm": round(check.true_mm, 1), "measured_mm": round(check.measured_mm, 1)},
            "grade": check.grade,
            "paper": result.paper or None,
        }
    return fields


def _sentences(result: Result) -> Iterator[str]:
    yield (
        f"Lens: focal length {result.lens.fx:.0f} pixels, {result.lens.diagonal_degrees:.0f} degrees corner to corner, "
        f"from {result.views_used} views that it fits to {result.rms_px:.2f} pixels."
    )
    if result.calibration is None:
        yield "Measuring also needs the table: add --flat."
        return
    view = result.calibration.view
    yield f"Table: the camera is {view.height_mm:.0f} mm up and {view.tilt_degrees:.0f} degrees from straight down."
    yield str(result.check)
    if result.paper:
        yield f"Every length rests on that being one sheet of {result.paper}; --check with a bank card tests that too."
    yield verdict.dice_advice(result.calibration)
