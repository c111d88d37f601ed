"""Arms over the mat. Skin and sleeves come in every colour of clay, so they are known by size and by their way in."""

from dataclasses import dataclass

import numpy as np

from vision.figures import colours
from vision.figures.blots import Blot, closed, grown, joined_to, opened, parts, whole
from vision.figures.plan import COARSE, Floats, Mask
from vision.figures.scene import Patch, enlarge

PALM_MM2 = 5500
PALM_MM, WRIST_MM = 20, 14  # radii


@dataclass(frozen=True, eq=False)
class Arm:
    """`thick` is surely arm. `reach` also has its fingers, its shadow, and whatever those touch."""

    patch: Patch
    thick: Mask
    reach: Mask

    def hides(self, blot: Blot, palette: Floats) -> int:
        """How much of a silhouette shows the arm instead of clay of these colours."""
        mask = blot.on(self.patch.window)
        costs = colours.clay_costs(self.patch.now[mask & self.reach & ~self.thick], palette).min(axis=0)
        return int(np.count_nonzero(mask & self.thick) + np.count_nonzero(costs > colours.ANYTHING))


def arm_in(patch: Patch, largest_figure_mm2: float) -> Arm | None:
    """Something thick, and larger than any figure, that comes in from outside the picture.

    A sleeve may pass for a shadow and a shadow is no arm, so the way in may be grey but the palm may not.
    """
    every = slice(COARSE // 2, None, COARSE), slice(COARSE // 2, None, COARSE)
    changed, least_mm2 = patch.changed[every].copy(), max(PALM_MM2, 1.4 * largest_figure_mm2)
    if not patch.rim.any() or np.count_nonzero(changed) * COARSE**2 < least_mm2:
        return None
    way_in = joined_to(opened(closed(changed, 1), round(WRIST_MM / COARSE)), patch.rim[every])
    things = closed(changed & unlike_shadow(patch.now[every], patch.bare[every]), 1)
    palms = list(parts(opened(things & way_in, PALM_MM // COARSE), round(least_mm2 / COARSE**2)))
    if not palms:
        return None
    thick = np.logical_or.reduce([palm.on(whole(things)) for palm in palms])
    return Arm(patch, enlarge(thick), enlarge(grown(joined_to(things | way_in, thick), 1)))


def unlike_shadow(now: Floats, bare: Floats) -> Mask:
    """Where the mat has not merely darkened. This is stricter than is safe beside clay, which tints its shadow."""
    shade = colours.dot(now, bare) / (colours.dot(bare, bare) + 1)
    off = now - bare * shade[..., None]
    return (np.sqrt(colours.dot(off, off)) > colours.NOISE + 0.06 * np.sqrt(colours.dot(now, now))) | (shade > 1.1)
