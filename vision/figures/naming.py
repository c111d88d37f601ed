"""Which figure is in which lump.

A naming costs more for each colour that a lump lacks, for each figure that moved, and for each that is nowhere.
That last costs about 1.
"""

import itertools
import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from vision.figures.figure import Figure
from vision.figures.lumps import Lump, Paints
from vision.figures.matching import likeness
from vision.figures.plan import Floats

STAYED = 0.85  # A figure whose colours still fill this share of its silhouette is where it was.
EXACTLY = 0.94
SMALLEST = 0.72  # A figure's area shrinks this far with the angle that it is seen from.
CLEAR_WIN = 0.12
NOWHERE = -1


class Naming:
    """`covered` is the share of each figure's last silhouette that cannot be seen now."""

    def __init__(self, figures: Sequence[Figure], lumps: Sequence[Lump], paints: Paints, covered: Sequence[float]):
        self._figures, self._lumps, self._covered = figures, lumps, covered
        self._wanted = [paints.by_kind(figure) for figure in figures]
        self._sizes = [float(wanted.sum()) for wanted in self._wanted]
        self._rivals = [
            [b for b, theirs in enumerate(self._wanted) if b != a and self._share(a, theirs) > 0.5]
            for a in range(len(figures))
        ]
        self._going = cache(self._cost_of_going)
        self._holding = cache(self._cost_of_holding)
        self._clay = cache(lambda who, at: lumps[at].showing(self._wanted[who]))
        self._likeness = cache(lambda who, at: likeness(figures[who].blot, self._clay(who, at)))
        self.staying = cache(self._staying)
        self._options = [[NOWHERE, *self._candidates(who)] for who in range(len(figures))]

    def _candidates(self, who: int) -> list[int]:
        """The lumps with enough of a figure's colours; or only one, if that is plainly the figure where it was."""
        found = [at for at, lump in enumerate(self._lumps) if self._share(who, lump.areas) > 0.25]
        most_mm2 = self._figures[who].blot.area / STAYED
        return [at for at in found if self.staying(who, at) > STAYED and self._clay(who, at).area < most_mm2] or found

    def solve(self) -> list[int]:
        """The index of each figure's lump. Figures that could as well be each other are `NOWHERE`."""
        everyone = range(len(self._figures))
        places = [min(self._options[who], key=lambda at: self._alone(who, at)) for who in everyone]
        groups = [(a, b) for a in everyone for b in self._rivals[a]] + [(who,) for who in everyone]
        improved = True
        while improved:
            improved = False
            for group in groups:
                best = min(self._changes(places, group), key=self._cost)
                if self._cost(best) < self._cost(places) - 1e-6:
                    places, improved = best, True
        return [NOWHERE if self._is_doubtful(places, who) else places[who] for who in everyone]

    def _changes(self, places: list[int], group: tuple[int, ...]) -> list[list[int]]:
        choices = itertools.product(*(self._options[who] for who in group))
        return [
            [dict(zip(group, choice, strict=True)).get(who, at) for who, at in enumerate(places)] for choice in choices
        ]

    def _is_doubtful(self, places: list[int], who: int) -> bool:
        for rival in self._rivals[who]:
            traded = list(places)
            traded[who], traded[rival] = places[rival], places[who]
            possible = traded[who] in self._options[who] and traded[rival] in self._options[rival]
            if traded != places and possible and self._cost(traded) < self._cost(places) + CLEAR_WIN:
                return True
        return False

    def _cost(self, places: list[int]) -> float:
        groups = {at: tuple(who for who, there in enumerate(places) if there == at) for at in places if at != NOWHERE}
        going = sum(self._going(who, at) for who, at in enumerate(places))
        return going + sum(self._holding(at, group) for at, group in groups.items())

    def _alone(self, who: int, at: int) -> float:
        return self._going(who, at) + (self._holding(at, (who,)) if at != NOWHERE else 0)

    def _share(self, who: int, areas: Floats) -> float:
        return float(np.minimum(self._wanted[who], areas).sum()) / self._sizes[who]

    def _cost_of_holding(self, at: int, group: tuple[int, ...]) -> float:
        """Colours that the lump lacks count against it, and clay that the figures account for in its favour."""
        shown = np.array([1 - self._covered[who] * (self.staying(who, at) > 0) for who in group])
        wanted, areas = np.array([self._wanted[who] for who in group]), self._lumps[at].areas
        smallest = min(group, key=self._sizes.__getitem__)
        # Were all allowed to shrink, a small figure that has gone could hide in the slack of a large one.
        least = (shown * np.where(np.array(group) == smallest, SMALLEST, STAYED)) @ wanted
        lacking = float(np.maximum(least - areas, 0).sum()) / self._sizes[smallest]
        explained = float(np.minimum(areas, shown @ wanted).sum() / ((shown @ wanted).sum() + 1))
        cost = 3.5 * lacking - 0.25 * len(group) * explained
        if lacking < 0.5:  # A lump with the very shape of one figure has no room for another of its colour.
            alone = [self._likeness(who, at) for who in group if set(self._rivals[who]) & set(group)]
            cost += 3 * max(0.0, max(alone, default=0.0) - 0.62)
        return cost

    def _cost_of_going(self, who: int, at: int) -> float:
        figure = self._figures[who]
        if at == NOWHERE:
            return 0.85 if figure.status != "missing" and self._covered[who] < 0.5 else 0.55
        if self.staying(who, at) > 0:
            return -self.staying(who, at)
        if self._lumps[at].under_arm:
            return math.inf
        clay = self._clay(who, at)
        cost = 0.1 * min(1.0, math.dist(figure.blot.centre, clay.centre) / 600)
        if figure.bound_for is not None:
            cost = 0.1 if abs(complex(*clay.centre) - figure.bound_for) > 3 * figure.girth_mm else -0.15
        if not all(map(self._has_stayed, self._rivals[who])):
            cost += 1.5 * max(0, 0.8 - self._likeness(who, at)) - 0.2
        return cost

    def _has_stayed(self, who: int) -> bool:
        return any(self.staying(who, at) > 0 for at in self._options[who][1:])

    def _staying(self, who: int, at: int) -> float:
        """How surely a figure has not moved, from 0 to 1.

        Its colours fill its silhouette as far as that shows, or they fill most of it and nothing else.
        """
        figure = self._figures[who]
        clay = self._clay(who, at)
        shared = figure.blot.overlap(clay)
        filled, expected = shared / figure.blot.area, 1 - self._covered[who]
        if figure.bound_for is not None:  # A look-alike may be in its place, so only an exact fit will do.
            lump = self._lumps[at]
            there = (lump.patch.solid | lump.blot.on(lump.patch.window))[figure.blot.on(lump.patch.window)]
            if there.sum() < EXACTLY * figure.blot.area:
                return 0.0
        if filled > max(0.25, STAYED * expected) or (filled > 0.6 and shared > EXACTLY * clay.area):
            return 0.5 if figure.status == "missing" else min(1.0, filled + self._covered[who])
        return 0.0
