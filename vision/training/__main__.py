"""Rebuild the shipped weights: `python -m vision.training --photographs FOLDER --work FOLDER`."""

import argparse
import math
from functools import partial
from pathlib import Path

import cv2
import torch

from vision.training.batches import Closeups, Tiles
from vision.training.drawing import drawn
from vision.training.examples import photographs
from vision.training.export import export
from vision.training.fitting import fit
from vision.training.losses import finder_loss, lesson_loss, reader_loss
from vision.training.mistakes import found_in
from vision.training.networks import FaceReader, Finder, Lesson

SCENES = 36_000
STEPS = {"finder": 6_000, "d6": 8_000, "d10": 1_000}
TILES_A_STEP = 384
CLOSEUPS_A_STEP = 1536
SAMPLES = 1024  # For `export`.


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description="Train the dice networks.")
    parser.add_argument("--photographs", type=Path, required=True, help="a folder with labels.jsonl")
    parser.add_argument("--work", type=Path, required=True, help="for scenes and checkpoints; a run resumes from it")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "models")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="a share of the shipped weights' training")
    arguments = parser.parse_args()
    if not (arguments.photographs / "labels.jsonl").is_file():
        parser.error(f"{arguments.photographs} has no labels.jsonl")
    if not 0.0001 <= arguments.effort <= 10:
        parser.error("--effort must be from 0.0001 to 10")
    for folder in (arguments.work, arguments.out):
        folder.mkdir(parents=True, exist_ok=True)
    train(arguments.photographs, arguments.work, arguments.out, arguments.seed, arguments.effort)


def train(folder: Path, work: Path, out: Path, seed: int, effort: float) -> None:
    """The finder comes first, because its mistakes are what the face readers must learn to refuse."""

    def scaled(count: int) -> int:
        """Less effort is shared between fewer steps and smaller ones."""
        return math.ceil(count * math.sqrt(effort))

    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    finder, pips, numerals = Finder(), Lesson(), FaceReader(10)
    real, scenes = photographs(folder), drawn(scaled(SCENES), seed, folder, work)

    tiles = Tiles(scenes, real, seed)
    fit(finder, partial(tiles.batch, scaled(TILES_A_STEP)), finder_loss, scaled(STEPS["finder"]), work / "finder.pt")
    export(finder, tiles.batch(SAMPLES)[0], out / "finder.onnx", any_size=True)
    found = found_in([*scenes, *real], out / "finder.onnx")

    d6 = Closeups(scenes, real, found, 6, seed)
    fit(pips, partial(d6.batch, scaled(CLOSEUPS_A_STEP)), lesson_loss, scaled(STEPS["d6"]), work / "d6.pt")
    samples, _ = d6.batch(SAMPLES)
    export(pips.careful, samples, out / "d6.onnx")
    export(pips.quick, samples, out / "d6-quick.onnx")

    d10 = Closeups(scenes, real, found, 10, seed)
    numerals.layers.load_state_dict(pips.careful.layers.state_dict())  # Knowing what a die looks like is a head start.
    fit(numerals, partial(d10.batch, scaled(CLOSEUPS_A_STEP)), reader_loss, scaled(STEPS["d10"]), work / "d10.pt")
    export(numerals, d10.batch(SAMPLES)[0], out / "d10.onnx")


if __name__ == "__main__":
    main()
