"""Gaps and moves beside a flat homography's, and a survey's time beside the classical dice reader's.

python -m tests.benchmarks.measuring FOLDER        tables with a truth.json each
python -m tests.benchmarks.measuring --drawn 20    that many drawn games
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import cv2
from tqdm import tqdm

from tests.benchmarks import blob_reader
from tests.benchmarks.drawn_games import write_game
from tests.benchmarks.table_scores import Score, flattened, followed
from tests.conftest import SHARED_DATA
from vision.figures.survey import TrackingError


def drawn(seeds):
    for seed in seeds:
        with tempfile.TemporaryDirectory() as scratch:
            write_game(seed, Path(scratch, f"game {seed}"))
            yield Path(scratch, f"game {seed}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("folder", nargs="?", type=Path, default=SHARED_DATA / "tables")
    source.add_argument("--drawn", type=int, metavar="GAMES")
    parser.add_argument("--seed", type=int, default=1000, help="of the first drawn game")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    if not arguments.drawn and not arguments.folder.is_dir():
        print(f"There is no folder {arguments.folder}, so three games are drawn.")
        arguments.drawn = 3
    if arguments.drawn:
        tables = drawn(range(arguments.seed, arguments.seed + arguments.drawn))
    else:
        tables = sorted(path.parent for path in arguments.folder.glob("*/truth.json"))
    ours, flat, survey_s, dice_s = Score(), Score(), [], []
    for table in tqdm(tables, total=arguments.drawn, disable=None, leave=False):
        try:
            for truth, survey, picture, seconds in followed(table):
                ours.add(table, truth, survey)
                flat.add(table, truth, flattened(survey))
                started = time.process_time()
                blob_reader.dice_from(blob_reader.find_pips(picture))
                dice_s.append(time.process_time() - started)
                survey_s.append(seconds)
        except TrackingError as refusal:
            print(f"{table.name} is left out, as a creature could not be enrolled: {refusal}")
    print(f"{'':18}{'ours':>8}{'flat':>8}")
    for (name, figure), baseline in zip(ours.figures().items(), flat.figures().values(), strict=True):
        print(f"{name:18}{figure:8.1f}{baseline:8.1f}")
    survey_ms, dice_ms = (1000 * statistics.median(seconds) for seconds in (survey_s, dice_s))
    print(f"CPU on one thread, median of {len(survey_s)} frames: a survey {survey_ms:.0f} ms", end=" ")
    print(
        f"(slowest {1000 * max(survey_s):.0f}), the classical dice reader {dice_ms:.0f} ms: {survey_ms / dice_ms:.1f}x"
    )


if __name__ == "__main__":
    main()
