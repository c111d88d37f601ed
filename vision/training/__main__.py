"""Train the dice networks: `python -m vision.training --photographs FOLDER --work FOLDER`."""

import argparse
import shutil
from pathlib import Path

import cv2
import torch

from vision.training.artwork import font_files
from vision.training.drawing import drawn
from vision.training.examples import photographs
from vision.training.plan import SHIPPED, STEPS, Run

SCENES = 12_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description="Train the dice networks.")
    parser.add_argument("--photographs", type=Path, required=True, help="a folder with labels.jsonl in or under it")
    parser.add_argument("--work", type=Path, required=True, help="for scenes and checkpoints; a run resumes from it")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"), help="where the fonts lie")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="for the new weights (default: the shipped ones)")
    parser.add_argument("--only", nargs="+", choices=list(STEPS), default=list(STEPS), help="the networks to train")
    parser.add_argument("--afresh", action="store_true", help="start from nothing, not from the shipped weights")
    parser.add_argument("--effort", type=float, default=1.0, help="a multiple of the usual length of training")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not 0.001 <= arguments.effort <= 100:
        parser.error("--effort must be from 0.001 to 100")
    try:
        font_files(arguments.fonts)
    except FileNotFoundError as error:
        parser.error(str(error))
    if not (real := photographs(arguments.photographs)):
        parser.error(f"no labels.jsonl under {arguments.photographs} lists a photograph that may be trained on")
    for folder in (arguments.work, arguments.out):
        folder.mkdir(parents=True, exist_ok=True)

    cv2.setNumThreads(1)
    torch.manual_seed(arguments.seed)
    start = None if arguments.afresh else _copy_of_shipped(arguments.work)
    scenes = drawn(round(SCENES * arguments.effort**0.5), arguments.seed, real, arguments.fonts, arguments.work)
    run = Run(scenes, real, start, arguments.work, arguments.out, arguments.seed, arguments.effort)
    # The finder comes first, because its mistakes are what the face readers must learn to refuse.
    for name, train in {"finder": run.finder, "numerals": run.numerals, "d10": run.d10, "d6": run.d6}.items():
        if name in arguments.only:
            train()


def _copy_of_shipped(work: Path) -> Path:
    """A run overwrites the shipped weights, so those that it started from are kept with its work."""
    if not (work / "start").exists():
        shutil.copytree(SHIPPED, work / "start")
    return work / "start"


if __name__ == "__main__":
    main()
