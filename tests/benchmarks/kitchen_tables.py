"""Drawn tables of many kinds with a camera on a stand, and the photographs that a host would take of them."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.paper import PAPERS
from vision.synthetic.sheets import Sheet, with_sheet
from vision.synthetic.sprites import Lamp
from vision.synthetic.table import DrawnTable, Setting, photographed

SURFACES = {
    "dark wood": ("wood", (50, 80, 120)),
    "pine": ("wood", (165, 205, 228)),
    "felt": ("felt", (92, 122, 52)),
    "black cloth": ("felt", (34, 32, 30)),
    "cream": ("felt", (205, 222, 230)),
    "white": ("felt", (228, 231, 232)),
    "white grid": ("vinyl", (222, 226, 228)),
    "gingham": ("gingham", (60, 50, 200)),
    "map": ("map", (80, 165, 120)),
}
PLACES = (0, 0), (-1, 1), (1, 1), (1, -1), (-1, -1)


@dataclass
class Kitchen:
    surface: str
    table: DrawnTable
    rng: np.random.Generator
    noise: float
    exposure: float

    @classmethod
    def of(cls, seed):
        rng, surface = np.random.default_rng(seed), list(SURFACES)[seed % len(SURFACES)]
        tilt = rng.choice([rng.uniform(0, 8), rng.uniform(8, 25), rng.uniform(25, 42)])
        lamp = Lamp(slant=tuple(rng.uniform(-0.5, 0.5, 2)), glare=rng.choice([0, 0, rng.uniform(0.05, 0.25)]))
        setting = Setting(
            *SURFACES[surface],
            size=((1920, 1080), (1920, 1080), (1280, 720), (1440, 1080))[rng.integers(4)],
            diagonal_degrees=rng.uniform(62, 88),
            barrel=rng.uniform(-0.2, 0.04),
            height_mm=rng.uniform(750, 1150),
            tilt_degrees=tilt,
            lamp=lamp,
            bump=(0, rng.uniform(-2, 2), rng.uniform(-4, 4), 0, 0, 0),
            tags=(),
            seed=seed,
        )
        return cls(surface, DrawnTable(setting), rng, rng.uniform(1.5, 5), rng.uniform(0.85, 1.12))

    def bumped(self, degrees, mm):
        """The same table after a knock of this size, in some direction."""
        turn, shift = self.rng.normal(size=3), self.rng.normal(size=3) * (1, 1, 0.3)
        knock = np.concatenate([degrees * turn / np.linalg.norm(turn), mm * shift / np.linalg.norm(shift)])
        return DrawnTable(replace(self.table.setting, bump=tuple(self.table.setting.bump + knock)))

    def sheets(self, paper=PAPERS["a4"], **changes):
        """In the middle and towards each corner, a little crooked, a little curled, and not cut quite to size."""
        rng, reach = self.rng, np.maximum(np.array(self.table.mat_mm) / 2 - (185, 150), 60)
        cut = paper._replace(long_mm=paper.long_mm + rng.normal(0, 0.3), short_mm=paper.short_mm + rng.normal(0, 0.3))
        sheets = [
            Sheet(*(place * reach + rng.uniform(-12, 12, 2)), rng.uniform(-14, 14), cut, curl_mm=rng.uniform(0, 1.5))
            for place in PLACES
        ]
        return [replace(sheet, **changes) for sheet in sheets]

    def shot(self, picture):
        """Automatic exposure gives each picture its own brightness."""
        exposed = cv2.convertScaleAbs(picture, alpha=self.exposure * self.rng.uniform(0.93, 1.07))
        return photographed(exposed, self.rng, self.noise, int(self.rng.integers(70, 93)))

    def shot_of(self, sheet, table=None):
        table = table or self.table
        return self.shot(with_sheet(table.empty(), table.view, sheet))

    def worst_error(self, view):
        """The 95th percentile of the error in lengths of a handspan or so, anywhere on the mat, as a share."""
        rng = np.random.default_rng(0)
        starts = rng.uniform(-0.45, 0.45, (400, 2)) * self.table.mat_mm
        ends = starts - 200 * starts / np.linalg.norm(starts, axis=1, keepdims=True)
        a, b = (view.to_mat(self.table.view.to_pixels(each)) for each in (starts, ends))
        return float(np.quantile(np.abs(np.linalg.norm(a - b, axis=1) / 200 - 1), 0.95))

    def worst_lean_mm(self, view, height_mm=50):
        """How far a point this high is misplaced from the spot under it, at worst."""
        true, places = self.table.view, np.array(PLACES) * self.table.mat_mm * 0.4
        above, under = view.to_mat(true.to_pixels(places, height_mm), height_mm), view.to_mat(true.to_pixels(places))
        return max(map(math.dist, above, under))
