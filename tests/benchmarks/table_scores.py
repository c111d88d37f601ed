"""Following a table's pictures, and scoring the surveys against its truth."""

import itertools
import json
import math
import time
from collections import Counter

import cv2
import numpy as np

from calibration.boards import BoardFinder
from calibration.lens import fit_lens
from calibration.table import fit_table
from vision.figures.survey import Sighting, Spacing, Survey
from vision.figures.tracker import Tracker
from vision.pictures import list_pictures, load_picture

FINGER_MM, NEAR_MM = 20, 60


def followed(folder):
    """For each frame: its truth, our survey, the picture, and the CPU seconds that the survey took."""
    truth, finder = json.loads((folder / "truth.json").read_text()), BoardFinder()
    views = [finder.find(load_picture(path)) for path in list_pictures(folder / "views")]
    calibration = fit_table(fit_lens(list(filter(None, views))).lens, load_picture(folder / "flat.jpg"), finder)
    tracker = Tracker(calibration, load_picture(folder / "empty.jpg"))
    first = load_picture(folder / truth["frames"][0]["file"])
    for figure in truth["figures"]:
        tracker.enrol(figure["name"], first, *figure["tap"], figure["height_mm"])
    for frame in truth["frames"]:
        picture, started = load_picture(folder / frame["file"]), time.process_time()
        survey = tracker.survey(picture)
        yield frame, survey, picture, time.process_time() - started


def flattened(survey):
    """The baseline: the same outlines, lens and viewpoint, with everything taken to lie on the mat."""
    rims, figures = {}, dict(survey.figures)
    for name, at in survey.figures.items():
        if at.outline_px:
            corners = np.array([*at.outline_px, at.outline_px[0]])
            rims[name] = survey.view.to_mat(np.linspace(corners[:-1], corners[1:], 8).transpose(1, 0, 2))
            moments = cv2.moments(rims[name].astype(np.float32))
            centre = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
            figures[name] = Sighting("seen", *centre, 0, at.centre_px)
    gaps = (
        Spacing(a, b, np.linalg.norm(rims[a][:, None] - rims[b], axis=2).min(), 0)
        for a, b in itertools.combinations(rims, 2)
    )
    return Survey(figures, tuple(gaps))


class Score:
    """Gaps count if they are truly near or are said to be in reach. Figures behind an arm are left out."""

    def __init__(self):
        self.counts, self.gap_errors, self.move_errors, self._last = Counter(), [], [], {}

    def add(self, table, truth, survey):
        for true in truth["gaps"]:
            gap = survey.gap(true["a"], true["b"])
            verdict = gap.within(FINGER_MM) if gap else "unsure"
            if {true["a"], true["b"]} & {*truth["hidden"], *truth["absent"]} or (
                true["mm"] > NEAR_MM and verdict != "yes"
            ):
                continue
            wrong = verdict == ("no" if true["mm"] <= FINGER_MM else "yes")
            self.counts.update(pairs=1, wrong=int(wrong), unsure=int(verdict == "unsure"))
            if gap:
                self.gap_errors.append(abs(gap.mm - true["mm"]))
                self.counts.update(within=int(self.gap_errors[-1] <= gap.plus_minus_mm))
        for name, at in survey.figures.items():
            if name in truth["absent"]:
                self.counts.update(ghosts=int(at.status == "seen"))
            elif name not in truth["hidden"]:
                self.counts.update(visible=1, found=int(at.status == "seen"))
                if at.status == "seen":
                    self._moved((table, name), (at.x_mm, at.y_mm), truth["centres"][name])

    def _moved(self, key, measured, true):
        if key in self._last:
            self.move_errors.append(abs(math.dist(measured, self._last[key][0]) - math.dist(true, self._last[key][1])))
        self._last[key] = measured, true

    def figures(self):
        counts = self.counts
        return {
            "near pairs": counts["pairs"],
            "found %": 100 * counts["found"] / counts["visible"],
            "ghosts": counts["ghosts"],
            "gap median mm": np.quantile(self.gap_errors, 0.5, method="inverted_cdf"),
            "gap p95 mm": np.quantile(self.gap_errors, 0.95, method="inverted_cdf"),
            "within its bar %": 100 * counts["within"] / len(self.gap_errors),
            "reach wrong %": 100 * counts["wrong"] / counts["pairs"],
            "reach unsure %": 100 * counts["unsure"] / counts["pairs"],
            "move p95 mm": np.quantile(self.move_errors, 0.95, method="inverted_cdf"),
        }
