"""Tells walks from other shifts of the clay, by remembering where each figure was last accounted for."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from vision.figures.survey import Point, Survey

# Turning a creature or pressing it down shifts its centre by about this much.
NUDGE_MM = 15.0


@dataclass(frozen=True)
class Walk:
    """A move that the referee counted, as its step number `step`. An end is None unless the camera saw it."""

    step: int
    figure: str
    start_mm: Point | None
    end_mm: Point | None


class Tracks:
    """The latest survey, and this turn's walks."""

    def __init__(self) -> None:
        self.survey = Survey({})
        self._counted: list[Walk] = []
        self._anchors: dict[str, Point] = {}
        self._displaced: set[str] = set()
        self._declined: dict[str, Point] = {}

    @property
    def paths(self) -> list[tuple[Point, Point]]:
        """From where to where figures were seen to walk this turn."""
        return [(walk.start_mm, walk.end_mm) for walk in self._counted if walk.start_mm and walk.end_mm]

    def see(self, survey: Survey) -> None:
        self.survey = survey
        for figure in survey.figures:
            if (place := self.place(figure)) is not None:
                self._anchors.setdefault(figure, place)
            if figure in self._displaced and self.travelled_mm(figure):
                self.account_for(figure)

    def forget(self, figure: str) -> None:
        others = {name: sighting for name, sighting in self.survey.figures.items() if name != figure}
        self.survey = replace(self.survey, figures=others)
        self.account_for(figure)

    def place(self, figure: str) -> Point | None:
        """Where a figure stands, if it was seen."""
        sighting = self.survey.figures.get(figure)
        if self.survey.error is not None or sighting is None or sighting.status != "seen":
            return None
        return sighting.x_mm, sighting.y_mm

    def travelled_mm(self, figure: str) -> float:
        """How far a figure stands from where it was accounted for; 0 for a nudge, or if it is not seen."""
        return self._distance_mm(figure, self._anchors.get(figure))

    def walker(self, walkers: Collection[str]) -> str | None:
        """Which of these figures has walked, if any. Whatever else has shifted was pushed, and is let be."""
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

    def count_walk(self, step: int, figure: str, *, paid: bool) -> None:
        """The referee was told how far a figure went. If it has not been seen to go yet, it may if it has `paid`."""
        end = self.place(figure) if self.travelled_mm(figure) else None
        if paid or end is not None:
            self._counted.append(Walk(step, figure, self.expect_displaced(figure), end))

    def expect_displaced(self, figure: str) -> Point | None:
        """The figure's shift is no walk: the one just seen, or else the next. Returns where it was accounted for."""
        start = self._anchors.get(figure)
        if self.travelled_mm(figure):
            self.account_for(figure)
        else:
            self._displaced.add(figure)
        return start

    def put_back(self, figure: str, start: Point | None) -> None:
        """A move was undone. The clay may be put back, or walked on from where it started."""
        self.account_for(figure)
        if start is not None:
            self._anchors[figure] = start
            self.decline(figure)

    def decline(self, figure: str) -> None:
        """The players do not want this shift counted. It is not offered again until the figure moves on."""
        if (place := self.place(figure)) is not None:
            self._declined[figure] = place

    def is_declined(self, figure: str) -> bool:
        return figure in self._declined and not self._distance_mm(figure, self._declined[figure])

    def take_back(self, steps: int) -> None:
        """Forget the walks that an undo removed."""
        while self._counted and self._counted[-1].step >= steps:
            walk = self._counted.pop()
            self.put_back(walk.figure, walk.start_mm)

    def new_turn(self) -> None:
        self._counted = []
        for figure in {*self._anchors, *self._displaced}:
            self.account_for(figure)

    def _distance_mm(self, figure: str, origin: Point | None) -> float:
        place = self.place(figure)
        if place is None or origin is None:
            return 0.0
        distance_mm = math.dist(place, origin)
        return distance_mm if distance_mm > max(NUDGE_MM, self.survey.figures[figure].plus_minus_mm) else 0.0
