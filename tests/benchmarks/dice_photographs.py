"""Whole rolls read from real photographs, and the time taken, beside SimpleBlobDetector.

python -m tests.benchmarks.dice_photographs [FOLDER with labels.jsonl]
"""

import json
import statistics
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import cv2

from tests.benchmarks import blob_reader
from vision.dice.reader import read_dice
from vision.pictures import load_picture
from vision.training.examples import TRAINING_SOURCES

PHOTOGRAPHS = Path(__file__).resolve().parents[3] / "shared" / "data" / "dice"


def best_ms(work, *arguments, repeats=2):
    """The least CPU time of a few tries, and the result."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        result = work(*arguments)
        times.append(1000 * (time.process_time() - started))
    return min(times), result


def count(tally, reading, values):
    right = sorted(die.value for die in reading.dice) == sorted(values)
    tally.update(rolls=1, right=right, wrong=reading.sure and not right, asked=not reading.sure)


def shares(tally):
    right, wrong, asked = (100 * tally[name] / tally["rolls"] for name in ("right", "wrong", "asked"))
    return f"right {right:5.1f}%  sure and wrong {wrong:5.1f}%  asked {asked:5.1f}%"


def groups_of(row):
    if not row["values"]:
        return ["no dice"]
    known = "trained on" if row["source"] in TRAINING_SOURCES else "kept out"
    return [f"{known}, {row['view']}", *([f"{known}, overhead: {row['source']}"] if row["view"] == "overhead" else [])]


def main():
    cv2.setNumThreads(1)
    folder = Path(sys.argv[1]) if sys.argv[1:] else PHOTOGRAPHS
    ours, blobs, times, ghosts = defaultdict(Counter), defaultdict(Counter), defaultdict(list), 0
    for row in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        picture = load_picture(folder / row["file"])
        (our_ms, reading), (blob_ms, pips) = best_ms(read_dice, picture), best_ms(blob_reader.find_pips, picture)
        ghosts += 0 if row["values"] else sum(die.doubt is None for die in reading.dice)
        for group in groups_of(row):
            count(ours[group], reading, row["values"])
            count(blobs[group], blob_reader.dice_from(pips), row["values"])
        for group in ("all", row["source"]):
            times[group].append((our_ms, blob_ms))
    for group in sorted(ours):
        print(f"{group:34}{ours[group]['rolls']:4} rolls  {shares(ours[group])} | blobs: {shares(blobs[group])}")
    print(f"sure dice in pictures without any: {ghosts}")
    for group, pairs in times.items():
        for name, summary in (("median", statistics.median), ("mean", statistics.mean)):
            our_ms, blob_ms = map(summary, zip(*pairs, strict=True))
            print(f"{group:12}{name:7}{our_ms:6.1f} ms, blobs {blob_ms:6.1f} ms, ratio {our_ms / blob_ms:.2f}")


if __name__ == "__main__":
    main()
