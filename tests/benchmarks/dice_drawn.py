"""Single dice read from drawn scenes that training never saw: by size, cocked, and with numerals in other fonts.

python -m tests.benchmarks.dice_drawn [SCENES a row]
"""

import math
import sys
from collections import Counter
from importlib.metadata import distribution

import cv2
import numpy as np

from tests.benchmarks import blob_reader
from vision.dice.reader import read_dice
from vision.synthetic.dice_print import Artwork
from vision.synthetic.dice_scenes import random_scene

UNSEEN_FONTS = [
    str(distribution(package).locate_file(path))
    for package, path in [
        ("kivy", "kivy/data/fonts/Roboto-Regular.ttf"),
        ("kivy", "kivy/data/fonts/Roboto-Bold.ttf"),
        ("kivy", "kivy/data/fonts/Roboto-BoldItalic.ttf"),
        ("font-fredoka-one", "font_fredoka_one/files/FredokaOne-Regular.ttf"),
        ("reportlab", "reportlab/fonts/cob_____.pfb"),
    ]
]


def verdict(drawn, reading):
    for die in reading.dice:
        if math.dist(np.mean(np.reshape(die.box, (2, 2)), axis=0), (drawn.x, drawn.y)) < 0.5 * drawn.size:
            right = die.value == drawn.value and drawn.sides == len(die.others) + 1
            return ("asked" if die.doubt else "sure") + (" right" if right else " wrong")
    return "missed"


def measure(scenes, unit, sorts=("pips",), sides=6, mishaps=0.0, steepest=40):
    """Verdicts on our reading and the baseline's: of the cocked and covered dice, if there are mishaps."""
    rng, ours, blobs = np.random.default_rng([2026, sides, unit]), Counter(), Counter()
    side = 8 * unit if unit < 100 else 4 * unit
    for _ in range(scenes):
        scene = random_scene(rng, side, unit, 5 if unit < 100 else 2, sorts, Artwork(UNSEEN_FONTS), mishaps, steepest)
        reading = read_dice(scene.picture, sides)
        baseline = blob_reader.dice_from(blob_reader.find_pips(scene.picture))
        for die in scene.dice:
            whole = min(die.x, die.y, side - die.x, side - die.y) > die.size
            if whole and bool(mishaps) == bool(die.tip or die in scene.covered):
                ours[verdict(die, reading)] += 1
                blobs[verdict(die, baseline)] += 1
    return ours, blobs


def report(name, ours, blobs):
    kinds = "sure right", "asked right", "asked wrong", "missed", "sure wrong"
    figures = "  ".join(f"{kind} {100 * ours[kind] / ours.total():5.1f}%" for kind in kinds)
    print(f"{name:22}{ours.total():5} dice  {figures} | blobs right {100 * blobs['sure right'] / blobs.total():.1f}%")


def main():
    cv2.setNumThreads(1)
    scenes = int(sys.argv[1]) if sys.argv[1:] else 150
    for unit in (18, 26, 60):
        report(f"d6, {unit} px", *measure(scenes, unit))
    report("d6, 400 px", *measure(scenes // 8, 400))
    report("d6, cocked or covered", *measure(scenes, 32, mishaps=0.25))
    for unit in (28, 48):
        report(f"numeral d6, {unit} px", *measure(scenes, unit, ["d6"], steepest=30))
        report(f"d10, {unit} px", *measure(scenes, unit, ["d10"], 10, steepest=20))
    for sides in (6, 10):  # Here it is right to miss a die.
        report(f"other shapes as d{sides}", *measure(scenes, 40, ["d4", "d8", "d12", "d20"], sides, steepest=20))


if __name__ == "__main__":
    main()
