"""Sorting what lies on the mat into lumps of the figures' colours, and arms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.figures import colours
from vision.figures.arms import Arm, arm_in
from vision.figures.blots import Blot, closed, opened, parts
from vision.figures.figure import Figure
from vision.figures.plan import Floats, Mask
from vision.figures.scene import Patch, Scene

LEAST_LUMP_MM2 = 120


class Paints:
    """Every figure's colours in this light. Colours that could be one clay share a kind."""

    def __init__(self, figures: Sequence[Figure], tint: Floats) -> None:
        self.colours = np.vstack([figure.colours for figure in figures]) * tint
        ends = np.cumsum([len(figure.colours) for figure in figures]).tolist()
        self.rows = {figure: slice(end - len(figure.colours), end) for figure, end in zip(figures, ends, strict=True)}
        self.kinds = np.arange(len(self.colours))
        for later, colour in enumerate(self.colours):
            for earlier in range(later):
                if colours.alike(colour, self.colours[earlier]):
                    self.kinds[self.kinds == self.kinds[later]] = self.kinds[earlier]

    def by_kind(self, figure: Figure) -> Floats:
        """The area of each kind that a figure is expected to show."""
        return np.bincount(self.kinds[self.rows[figure]], figure.areas, len(self.kinds)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Lump:
    """Clay that hangs together: one figure, several that touch, or something else of their colours.

    `costs` are those of every paint for the patch's changed pixels, and `kinds` the kind of each pixel of `blot`.
    """

    patch: Patch
    costs: Floats
    blot: Blot
    kinds: Floats
    areas: Floats
    under_arm: bool

    def showing(self, wanted: Floats) -> Blot:
        """The part that is of the kinds with some area in `wanted`."""
        return Blot(self.blot.left, self.blot.top, self.blot.mask & np.isin(self.kinds, np.flatnonzero(wanted)))


def sort_out(scene: Scene, paints: Paints) -> tuple[list[Lump], list[Arm]]:
    """The lumps, and the arms."""
    lumps, arms = [], []
    largest_mm2 = max(float(figure.areas.sum()) for figure in paints.rows)
    for patch in scene.patches:
        costs = colours.clay_costs(patch.pixels, paints.colours)
        cheapest = costs.min(axis=0)
        if (arm := arm_in(patch, largest_mm2)) is not None:
            arms.append(arm)
        clay = patch.favours(cheapest, patch.mat_cost) & ~strangers(patch, cheapest)
        kinds = patch.spread(paints.kinds[costs.argmin(axis=0)], -1)
        for part in parts(closed(clay, 2), LEAST_LUMP_MM2):
            mask, own = part.mask & clay[part.window], kinds[part.window]
            areas = np.bincount(own[mask & (own >= 0)].astype(int), minlength=len(paints.kinds)).astype(np.float32)
            blot = Blot(patch.window[1].start + part.left, patch.window[0].start + part.top, mask)
            lumps.append(
                Lump(patch, costs, blot, own, areas, arm is not None and bool(arm.reach[part.window][mask].any()))
            )
    return lumps, arms


def strangers(patch: Patch, clay_cost: Floats) -> Mask:
    """What is neither mat nor that clay. The blur between two colours is too thin to count."""
    return opened(patch.favours(colours.ANYTHING + 2, np.minimum(clay_cost, patch.mat_cost)), 2)
