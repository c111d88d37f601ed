"""Setting up from a blank sheet, and following a bump with no tags, on drawn tables and on real video.

python -m tests.benchmarks.set_up [--tables 27] [--first 1000] [sheets] [bumps] [videos]
"""

import argparse
import time
from collections import Counter, defaultdict
from dataclasses import replace

import cv2
import numpy as np

from calibration.blank_pictures import fit_pictures
from calibration.bumps import CameraFollower, area_of
from calibration.camera import Viewpoint
from calibration.errors import CalibrationError
from calibration.paper import PAPERS
from calibration.record import Calibration
from calibration.relocation import moved_mm
from calibration.sheet_fit import usual_view
from calibration.tags import find_tags
from hardware.camera.sources.video import sample_video
from tests.benchmarks.kitchen_tables import Kitchen
from tests.conftest import SHARED_DATA
from vision.synthetic.creatures import CLAY_COLOURS, sculpt
from vision.synthetic.table import DrawnTable

KNOCKS = {"none": (0, 0), "0.3° and 2 mm": (0.3, 2), "2° and 15 mm": (2, 15), "6° and 50 mm": (6, 50)}
WRONG_MM = 3.0


def spread(values, form):
    return " / ".join(format(value, form) for value in np.quantile(values, [0.5, 0.95, 1])) if values else "-"


def sheets(seeds):
    tally, errors, leans, board_errors = Counter(), [], [], []
    for seed in seeds:
        kitchen, paper = Kitchen.of(seed), list(PAPERS.values())[seed % 2]
        pictures = [(str(number), kitchen.shot_of(sheet)) for number, sheet in enumerate(kitchen.sheets(paper))]
        try:
            fit = fit_pictures(pictures, None, [])[0]
        except CalibrationError as refusal:
            tally["refused"] += 1
            print(f"  table {seed}, {kitchen.surface}: {refusal}")
            continue
        errors.append(kitchen.worst_error(fit.calibration.view))
        leans.append(kitchen.worst_lean_mm(fit.calibration.view))
        tally.update([fit.check.grade])
        tally["wrong paper"] += fit.paper != paper
        tally["good but over 1% out"] += fit.check.grade == "good" and errors[-1] > 0.01
        if seed % 5 == 0:
            board_errors.append(kitchen.worst_error(kitchen.table.calibrate().view))
    print(f"{len(seeds)} drawn tables: {dict(tally)}. Median / 95th percentile / worst table:")
    print(f"  a handspan is out by {spread(errors, '.2%')}; with the printed board {spread(board_errors, '.2%')}")
    print(f"  a point 50 mm up is misplaced by {spread(leans, '.1f')} mm")


class Bumps:
    def __init__(self):
        self.outcomes, self.errors, self.seconds = defaultdict(Counter), defaultdict(list), defaultdict(list)
        self.tag_seconds = []

    def trial(self, what, knock, calibration, empty, picture, true):
        follower, started = CameraFollower(calibration, empty), time.process_time()
        try:
            error_mm = moved_mm(follower.follow(picture), true, area_of(calibration))
        except CalibrationError as refusal:
            self.outcomes[knock]["stopped"] += 1
            print(f"  {what}, knock {knock}: {refusal}")
            return
        self.seconds[knock].append(time.process_time() - started)
        self.errors[knock].append(error_mm)
        self.outcomes[knock]["followed" if error_mm <= WRONG_MM else "wrong"] += 1
        if error_mm > WRONG_MM:
            print(f"  {what}, knock {knock}: {error_mm:.1f} mm out")
        started = time.process_time()
        find_tags(picture)
        self.tag_seconds.append(time.process_time() - started)

    def report(self):
        for knock, outcomes in self.outcomes.items():
            ratio = np.median(self.seconds[knock] or [np.nan]) / np.median(self.tag_seconds)
            print(
                f"  {knock}: {dict(outcomes)}, {spread(self.errors[knock], '.1f')} mm, {ratio:.1f} x a search for tags"
            )


def bumps(seeds):
    """Each later picture has creatures in it, and a lamp that has moved."""
    score = Bumps()
    for seed in seeds:
        kitchen = Kitchen.of(seed)
        rng, table = kitchen.rng, kitchen.table
        area = tuple(map(tuple, np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) * table.mat_mm * 0.45))
        creatures = [
            sculpt(number, colour).at(*rng.uniform(-0.42, 0.42, 2) * table.mat_mm, 0)
            for number, colour in enumerate(list(CLAY_COLOURS.values())[:6])
        ]
        empty = kitchen.shot(table.empty())
        for knock, size in KNOCKS.items():
            setting = kitchen.bumped(*size).setting
            now = DrawnTable(replace(setting, lamp=replace(setting.lamp, slant=tuple(rng.uniform(-0.5, 0.5, 2)))))
            picture = kitchen.shot(now.picture(creatures))
            score.trial(
                f"table {seed}, {kitchen.surface}", knock, Calibration(table.view, area=area), empty, picture, now.view
            )
    print(f"{len(seeds)} drawn tables. The worst place of the play area: median / 95th percentile / worst")
    score.report()


def videos():
    """Real tables, noise, hands and dice. A turn of the camera is drawn in, which warps a picture exactly."""
    score, rng = Bumps(), np.random.default_rng(0)
    for file in sorted((SHARED_DATA / "throws").glob("*.mp4")):
        first, *frames = sample_video(file, 9)
        view = usual_view(first.shape[1::-1])
        for number, frame in enumerate(frames):
            try:
                before = CameraFollower(Calibration(view), first).follow(frame)  # These cameras do wobble.
            except CalibrationError as refusal:
                print(f"  {file.name} {number}, not turned: {refusal}")
                score.outcomes["not turned"]["stopped"] += 1
                continue
            for degrees in (0.3, 2, 6):
                axis = rng.normal(size=3)
                turn = cv2.Rodrigues(np.radians(degrees) * axis / np.linalg.norm(axis))[0]
                true = Viewpoint.of(view.lens, cv2.Rodrigues(turn @ before.axes)[0], turn @ before.translation)
                warp = view.lens.matrix @ turn @ np.linalg.inv(view.lens.matrix)
                picture = cv2.warpPerspective(frame, warp, first.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
                score.trial(f"{file.name} {number}", f"{degrees}°", Calibration(view), first, picture, true)
    print("Real video, as if from a metre up:" if score.outcomes else f"No videos in {SHARED_DATA / 'throws'}.")
    score.report()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.set_up", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="sheets, bumps or videos; default: all")
    parser.add_argument("--tables", type=int, default=27)
    parser.add_argument("--first", type=int, default=1000, help="the first table's seed")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    seeds = range(arguments.first, arguments.first + arguments.tables)
    parts = {"sheets": lambda: sheets(seeds), "bumps": lambda: bumps(seeds), "videos": videos}
    for part in arguments.parts or parts:
        parts[part]()


if __name__ == "__main__":
    main()
