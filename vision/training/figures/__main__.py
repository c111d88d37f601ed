"""Rebuilds vision/models/clay.onnx from drawn scenes alone. Run it again to go on from its last checkpoint."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from tqdm import trange

from vision.training.figures.fitting import fit
from vision.training.figures.geometry import SCENE, draw_scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the scenes (0.7 MB each), the checkpoint and clay.onnx")
    parser.add_argument("--scenes", type=int, default=6000)
    parser.add_argument("--minutes", type=float, default=90, help="processor time to train for")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    arguments.work.mkdir(parents=True, exist_ok=True)
    path = arguments.work / "scenes.bin"
    with path.open("ab") as file:
        drawn = file.tell() // SCENE.itemsize
        file.truncate(drawn * SCENE.itemsize)
        for number in trange(drawn, arguments.scenes, desc="Drawing", disable=None):
            file.write(draw_scene(np.random.default_rng([0, number])).tobytes())
    scenes = np.memmap(path, SCENE, "r")
    fit(scenes, arguments.minutes, arguments.work / "checkpoint.pt", arguments.work / "clay.onnx")


if __name__ == "__main__":
    main()
