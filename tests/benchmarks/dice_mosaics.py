"""Rolls among other dice and clutter, in mosaics of real photographs that were kept out of training.

python -m tests.benchmarks.dice_mosaics [COUNT]
"""

import json
import random
import sys
from collections import Counter, defaultdict

import cv2
import numpy as np

from tests.benchmarks.dice_photographs import DATA, count, shares
from vision.dice.reader import read_dice
from vision.pictures import load_picture, shrink

CELL_PX = 200  # A numeral die is then about 50 pixels from face to face.
OTHER_DICE = 5
PIPPED = ("penlington", "damiantab", "piechowiak")


def by_source():
    rows = defaultdict(list)
    for folder in (DATA / "dice", DATA / "more-dice"):
        for row in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
            rows[row["source"]].append(row | {"file": folder / row["file"]})
    return rows


def square(row, side_px):
    """The whole photograph, with grey beside it."""
    picture = shrink(load_picture(row["file"]), side_px)
    height, width = picture.shape[:2]
    return cv2.copyMakeBorder(picture, 0, side_px - height, 0, side_px - width, cv2.BORDER_CONSTANT, value=(128,) * 3)


def mosaic(large, small):
    """Two large photographs above six small ones."""
    return np.vstack([np.hstack([square(row, 6 * CELL_PX // len(rows)) for row in rows]) for rows in (large, small)])


def main():
    cv2.setNumThreads(1)
    rows, rng, tallies = by_source(), random.Random(1), defaultdict(Counter)
    pipped = [row for source in PIPPED for row in rows[source] if row["view"] == "overhead"]
    for _ in range(int(sys.argv[1]) if sys.argv[1:] else 100):
        large = rng.choice(pipped), rng.choice(rows["no-dice"])
        numeral, d10 = rng.choice(rows["lurig-numeral-d6"]), rng.sample(rows["lurig-d10"], 2)
        picture = mosaic(large, [numeral, *d10, *rng.sample(rows["lurig-other"], OTHER_DICE - len(d10))])
        for sides, wanted in ((6, [large[0], numeral]), (10, d10)):
            values, reading = [value for row in wanted for value in row["values"]], read_dice(picture, sides)
            count(tallies[sides], reading, values)
            read = Counter(die.value for die in reading.dice) & Counter(values)
            tallies[sides].update(dice=len(values), dice_right=read.total())
    for sides, tally in tallies.items():
        print(
            f"d{sides:<3}{tally['rolls']} rolls  {shares(tally)}  dice right {tally['dice_right']} of {tally['dice']}"
        )


if __name__ == "__main__":
    main()
