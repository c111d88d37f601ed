"""Tells walks from other shifts of the clay, by remembering where each figure was last accounted for."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from vision.figures.survey import Survey

Point = tuple[float, float]

# Turning a creature or pressing it down shifts its centre by about this much.
NUDGE_MM = 15.0


@dataclass(frozen=True)
class Walk:
    """A move that the referee counted, as its step number `step`."""

    step: int
    figure: str
    start_mm: Point
    end_mm: Point


class Tracks:
    """The latest survey, and this turn's walks."""

    def __init__(self) -> None:
        self.survey = Survey({})
        self.walks: list[Walk] = []
        self._anchors: dict[str, Point] = {}
        self._displaced: set[str] = set()
        self._declined: dict[str, Point] = {}

    def see(self, survey: Survey) -> None:
        self.survey = survey
        for figure in survey.figures:
            if (place := self.place(figure)) is not None:
                self._anchors.setdefault(figure, place)

    def forget(self, figure: str) -> None:
        others = {name: sighting for name, sighting in self.survey.figures.items() if name != figure}
        self.survey = replace(self.survey, figures=others)
        self.account_for(figure)

    def place(self, figure: str) -> Point | None:
        """Where a figure stands, if it was seen."""
        sighting = self.survey.figures.get(figure)
        if self.survey.trouble is not None or sighting is None or sighting.status != "seen":
            return None
        return sighting.x_mm, sighting.y_mm

    def travelled_mm(self, figure: str) -> float:
        """How far a figure stands from where it was accounted for; 0 for a nudge, or if it is not seen."""
        return self._distance_mm(figure, self._anchors.get(figure))

    def walker(self, may_walk: Iterable[str]) -> str | None:
        """Which of these figures has walked, if any. Whatever else has shifted was pushed, and is let be."""
        walkers = [figure for figure in may_walk if figure not in self._displaced]
        for figure in self.survey.figures:
            if figure not in walkers and self.travelled_mm(figure):
                self.account_for(figure)
        return next((figure for figure in walkers if self.travelled_mm(figure) and not self.is_declined(figure)), None)

    def account_for(self, figure: str) -> None:
        """Take a figure's place as given. If it is not in sight, the next place it is seen in is."""
        self._displaced.discard(figure)
        self._declined.pop(figure, None)
        self._anchors.pop(figure, None)
        if (place := self.place(figure)) is not None:
            self._anchors[figure] = place

    def count_walk(self, step: int, figure: str) -> None:
        """The referee was told how far a figure went. If it has not been seen to go yet, that move is paid for."""
        end = self.place(figure)
        if end is None or not self.travelled_mm(figure):
            self.expect_displaced([figure])
            return
        self.walks.append(Walk(step, figure, self._anchors[figure], end))
        self.account_for(figure)

    def expect_displaced(self, figures: Iterable[str]) -> None:
        """These were thrown or placed, so their next shift is no walk."""
        self._displaced.update(figures)

    def decline(self, figure: str) -> None:
        """The players do not want this shift counted. It is not offered again until the figure moves on."""
        if (place := self.place(figure)) is not None:
            self._declined[figure] = place

    def is_declined(self, figure: str) -> bool:
        return figure in self._declined and not self._distance_mm(figure, self._declined[figure])

    def take_back(self, steps: int) -> None:
        """Forget the walks that an undo removed. The clay may be put back, or walked on from where it started."""
        while self.walks and self.walks[-1].step >= steps:
            walk = self.walks.pop()
            self._anchors[walk.figure] = walk.start_mm
            self.decline(walk.figure)

    def new_turn(self) -> None:
        self.walks = []
        for figure in {*self._anchors, *self._displaced}:
            self.account_for(figure)

    def _distance_mm(self, figure: str, origin: Point | None) -> float:
        place = self.place(figure)
        if place is None or origin is None:
            return 0.0
        distance_mm = math.dist(place, origin)
        return distance_mm if distance_mm > max(NUDGE_MM, self.survey.figures[figure].plus_minus_mm) else 0.0
