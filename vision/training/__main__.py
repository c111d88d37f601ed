"""Rebuild the shipped weights: `python -m vision.training --photographs FOLDER --work FOLDER`."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch

from vision.dice.closeups import CLOSEUP_PX
from vision.dice.finder import find_spots
from vision.dice.network import load_network
from vision.training.batches import Closeups, Tiles
from vision.training.examples import drawn, photographs
from vision.training.fitting import LEARNING_RATE, export, finder_loss, fit, reader_loss
from vision.training.networks import FaceReader, Finder

SCENES = 16_000
BOLD_SCENES = 2_000
STEPS = {"finder": 10_000, "d6": 15_000, "d10": 7_000, "d6-last": 7_000}
TILES_A_STEP = 32
CLOSEUPS_A_STEP = 128


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description="Train the dice networks.")
    parser.add_argument("--photographs", type=Path, required=True, help="a folder with labels.jsonl")
    parser.add_argument("--work", type=Path, required=True, help="for scenes and checkpoints; a run resumes from it")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "models")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not (arguments.photographs / "labels.jsonl").is_file():
        parser.error(f"{arguments.photographs} has no labels.jsonl")
    for folder in (arguments.work, arguments.out):
        folder.mkdir(parents=True, exist_ok=True)
    train(arguments.photographs, arguments.work, arguments.out, arguments.seed)


def train(folder: Path, work: Path, out: Path, seed: int) -> None:
    """The finder comes first, because its mistakes are what the face readers must learn to refuse."""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    real, scenes = photographs(folder), drawn(SCENES, seed, work)

    torch.manual_seed(seed)
    finder, tiles = Finder(), Tiles(scenes, real, seed)
    fit(finder, lambda: tiles.batch(TILES_A_STEP), finder_loss, STEPS["finder"], work / "finder.pt")
    export(finder, tiles.batch(1)[0], out / "finder.onnx", any_size=True)

    finding = load_network((out / "finder.onnx").read_bytes())
    found = [(each, spot) for each in [*scenes, *real] for spot in find_spots(each.picture, finding)]

    torch.manual_seed(seed)
    pips, numerals = FaceReader(6), FaceReader(10)
    blank = np.zeros((2, CLOSEUP_PX, CLOSEUP_PX, 3), np.uint8)
    _train_reader(pips, Closeups(scenes, real, found, 6, seed), "d6", work)
    numerals.layers.load_state_dict(pips.layers.state_dict())  # Knowing what a die looks like is a head start.
    _train_reader(numerals, Closeups(scenes, real, found, 10, seed), "d10", work)
    export(numerals, blank, out / "d10.onnx", any_size=False)

    # A last round for what the random makes have too little of: large pips, long sixes, and real glints and swirls.
    bold = drawn(BOLD_SCENES, seed, work, bold=True)
    closeups = Closeups(scenes + 3 * bold, real, found, 6, seed + 1, photograph_share=0.25)
    _train_reader(pips, closeups, "d6-last", work, LEARNING_RATE / 2)
    export(pips, blank, out / "d6.onnx", any_size=False)


def _train_reader(reader: FaceReader, closeups: Closeups, name: str, work: Path, rate: float = LEARNING_RATE) -> None:
    def loss_of(outputs: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
        closeups.note(outputs.detach().numpy())
        return reader_loss(outputs, targets)

    fit(reader, lambda: closeups.batch(CLOSEUPS_A_STEP), loss_of, STEPS[name], work / f"{name}.pt", rate)


if __name__ == "__main__":
    main()
