"""Which figure is in which lump.

A naming costs more for each colour that a lump lacks or has to spare, for each figure that moved, and for each that is
nowhere. Costs are in units of one figure gone missing.
"""

import itertools
import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from vision.figures.blots import Blot
from vision.figures.figure import Figure
from vision.figures.lumps import Lump, Paints
from vision.figures.matching import likeness
from vision.figures.plan import Floats

STAYED = 0.85  # A figure whose colours still fill this share of its silhouette is where it was.
SMALLEST, LARGEST = 0.72, 1.35  # how much a figure's area changes with the angle it is seen from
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
        self._options = [
            [NOWHERE, *(at for at, lump in enumerate(lumps) if self._share(who, lump.areas) > 0.25)]
            for who in range(len(figures))
        ]
        self._going = cache(self._cost_of_going)
        self._holding = cache(self._cost_of_holding)
        self.staying = cache(self._staying)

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
        """Colours that the lump lacks count against it; clay that the figures account for counts in its favour."""
        wanted = np.sum(
            [self._wanted[who] * (1 - self._covered[who] * (self.staying(who, at) > 0)) for who in group], 0
        )
        areas, smallest = self._lumps[at].areas, min(self._sizes[who] for who in group)
        lacking = float(np.maximum(SMALLEST * wanted - areas, 0).sum()) / smallest
        spare = float(np.maximum(areas - LARGEST * wanted, 0)[wanted > 0.1 * smallest].sum()) / smallest
        return 3 * lacking + 0.4 * min(spare, 1.0)

    def _cost_of_going(self, who: int, at: int) -> float:
        figure = self._figures[who]
        if at == NOWHERE:
            return 1.0 if figure.status != "missing" and self._covered[who] < 0.5 else 0.7
        lump = self._lumps[at]
        if self.staying(who, at) > 0:
            return -self.staying(who, at)
        if lump.under_arm:
            return math.inf
        cost = 0.1 * min(1.0, math.dist(figure.blot.centre, lump.blot.centre) / 600)
        if figure.expected and figure.blot.overlap(lump.blot):
            cost -= 0.12
        if self._rivals[who] and not any(self._is_plain(rival, at) for rival in self._rivals[who]):
            cost += 1.5 * max(0, 0.85 - likeness(figure.blot, lump.showing(self._wanted[who]))) - 0.2
        return cost

    def _is_plain(self, rival: int, at: int) -> bool:
        """Whether a figure of the same colour stayed where it was, so that shapes need not be compared."""
        return len(self._rivals[rival]) == 1 and any(
            self.staying(rival, there) > 0 for there in self._options[rival][1:]
        )

    def _staying(self, who: int, at: int) -> float:
        """How surely a figure has not moved, from 0 to 1: its colours fill its silhouette as far as that shows."""
        figure = self._figures[who]
        if figure.expected or figure.status == "missing":
            return 0.0
        clay: Blot = self._lumps[at].showing(self._wanted[who])
        filled = figure.blot.overlap(clay) / figure.blot.area
        if filled < 0.25 or filled < STAYED * (1 - self._covered[who]):
            return 0.0
        return min(1.0, filled + self._covered[who])
