"""`claymaster dice` over the photographs as a whole process, beside a script that runs SimpleBlobDetector over them.

python -m tests.benchmarks.dice_command [FOLDER with labels.jsonl]
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.dice_photographs import DATA

BLOBS = (
    "import sys, cv2; from tests.benchmarks.blob_reader import dice_from, find_pips\n"
    "for name in sys.argv[1:]: print(len(dice_from(find_pips(cv2.imread(name))).dice))"
)
REPEATS = 2


def seconds(arguments):
    """On the clock, and of the processor."""
    started, before = time.perf_counter(), os.times()
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True, cwd=Path(__file__).parents[2])
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - started, used


def main():
    folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else DATA / "dice"
    files = [str(folder / json.loads(line)["file"]) for line in (folder / "labels.jsonl").read_text().splitlines()]
    runs = [(seconds(["main.py", "dice", "--json", *files]), seconds(["-c", BLOBS, *files])) for _ in range(REPEATS)]
    for at, name in enumerate(("clock", "processor")):
        ours, blobs = (min(run[who][at] for run in runs) for who in (0, 1))
        if blobs:  # Windows does not count a child's processor time.
            print(f"{len(files)} photographs, {name} time: {ours:.1f} s, blobs {blobs:.1f} s, ratio {ours / blobs:.2f}")


if __name__ == "__main__":
    main()
