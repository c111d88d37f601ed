"""Whole rolls read from real photographs, and the time taken, beside SimpleBlobDetector.

python -m tests.benchmarks.dice_photographs [FOLDER with labels.jsonl]...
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

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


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
    false = Counter(die.value for die in reading.dice if die.doubt is None) - Counter(values)
    tally.update(rolls=1, right=right, wrong=reading.sure and not right, asked=not reading.sure, false=false.total())


def shares(tally):
    right, wrong, asked = (100 * tally[name] / tally["rolls"] for name in ("right", "wrong", "asked"))
    return f"right {right:5.1f}%  sure and wrong {wrong:5.1f}%  asked {asked:5.1f}%  sure false dice {tally['false']:2}"


def group_of(row):
    """Pipped dice that were kept out are pooled by view, and the rest go by source."""
    if row["source"] in TRAINING_SOURCES:
        return f"trained on, {row['view']}: {row['source']}"
    if row.get("group") in ("d10", "numeral d6", "not a d10"):
        return f"kept out, {row['group']}: {row['source']}"
    return f"kept out, pips, {row['view']}" if row["values"] else "kept out, no dice"


def main():
    cv2.setNumThreads(1)
    ours, blobs, times = defaultdict(Counter), defaultdict(Counter), defaultdict(list)
    for folder in map(Path, sys.argv[1:] or [DATA / "dice", DATA / "more-dice"]):
        for row in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
            picture = load_picture(folder / row["file"])
            our_ms, reading = best_ms(read_dice, picture, row["sides"], repeats=1)
            blob_ms, pips = best_ms(blob_reader.find_pips, picture, repeats=1)
            count(ours[group_of(row)], reading, row["values"])
            count(blobs[group_of(row)], blob_reader.dice_from(pips), row["values"])
            times[f"{folder.name}, d{row['sides']}"].append((our_ms, blob_ms))
    for group, tally in sorted(ours.items()):
        print(
            f"{group:40}{tally['rolls']:4}  {shares(tally)} | blobs right {blobs[group]['right'] / tally['rolls']:.1%}"
        )
    for group, pairs in times.items():
        our_ms, blob_ms = map(statistics.median, zip(*pairs, strict=True))
        print(f"{group:16} median {our_ms:5.1f} ms, blobs {blob_ms:5.1f} ms, ratio {our_ms / blob_ms:.2f}")


if __name__ == "__main__":
    main()
