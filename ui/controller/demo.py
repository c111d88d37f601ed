"""The hands that the demo's drawn table lacks: they stand its creatures on the mat, carry them and clear them away."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from hardware.simulated.table import DemoTable, Pixel
from ui.art import theme
from ui.controller.commands import Answer, Enrol
from ui.controller.match import Match

if TYPE_CHECKING:
    from ui.controller.app import Controller

MOST_DICE = 12
KNUCKLE_PX = 160
NEAR_MISS_MM = 45
_CLAY = {seat: colour[::-1] for seat, colour in enumerate(theme.SEAT_COLOURS, 1)}
_CAST = (("Crab", "drop", (-260, 60)), ("Slug", "bowl", (60, -40)), ("Bat", "teleport", (330, 120)))


class Demo:
    """Places are pixels of the live picture. Only those pixels tell the match what was done here.

    A `guided` demo opens on a ready-made match, which is called `guided_match`.
    """

    guided_match = "First match"

    def __init__(self, table: DemoTable, *, guided: bool = False) -> None:
        self.guided = guided
        self._table = table

    def ready_match(self, controller: "Controller") -> Match:
        """Three creatures at the first one's turn, a short walk from the second."""
        match = controller.new_match(name=self.guided_match, seed=1, house_rules="", preset="kids")
        answers = [answer for name, power, _ in _CAST for answer in ("add", "name", name, "done", power, "keep")]
        for answer in (*answers, "start", "first/p1", "clockwise"):
            match.submit(match.view(None).private_to, match.view(None).serial, Answer(answer))
        for seat, (_, _, place_mm) in enumerate(_CAST, 1):
            x_px, y_px = self._table.drawn.view.to_pixels([place_mm])[0]
            self._table.add((x_px, y_px), _CLAY[seat])
        return match

    def pointing_at(self, figure: str, seat: int) -> Enrol:
        """What a player would tell the camera of the clay that has this seat's colour."""
        clay = min(self._table.creatures, key=lambda each: math.dist(each.body.colours[0], _CLAY[seat]))
        return Enrol(figure, *self._table.drawn.pixel_on(clay))

    @property
    def held(self) -> Pixel | None:
        """The creature that has been picked up."""
        return self._table.held

    def throw(self, count: int, sides: int) -> None:
        self._table.throw(min(count, MOST_DICE), sides)

    def clear_for_set_up(self, cleared: bool) -> None:
        self._table.clear_for_set_up(cleared)

    def lay_sheet(self, x_px: float, y_px: float) -> None:
        self._table.lay((x_px, y_px))

    def take_sheet_away(self) -> None:
        self._table.lay(None)

    def stock(self, seats: Sequence[int]) -> None:
        """Leave a creature on the mat for each of these seat numbers, in its colour. Clay of no seat's colour stays."""
        wanted = Counter(_CLAY[seat] for seat in seats)
        for creature in self._table.creatures:
            colour = tuple(creature.body.colours[0].round().astype(int).tolist())
            if wanted[colour]:
                wanted[colour] -= 1
            elif colour in _CLAY.values():
                self._table.remove(self._table.drawn.pixel_on(creature))
        for colour in list(wanted.elements())[: max(0, len(seats) - len(self._table.creatures))]:
            self._table.add(colour=colour)

    def carry(self, x_px: float, y_px: float) -> None:
        """One tap picks a creature up, and the next puts it down.

        A knuckle is wider than a creature in a small picture. So a tap near one picks it up, and one that is put down
        just short of another goes right up to it.
        """
        at = x_px, y_px
        if self._table.held is None:
            pixels = (self._table.drawn.pixel_on(creature) for creature in self._table.creatures)
            near = (pixel for pixel in pixels if math.dist(at, pixel) < KNUCKLE_PX)
            self._table.tap(*min(near, key=partial(math.dist, at), default=at))
            return
        index, before = self._table.creature_at(self._table.held), self._table.creatures
        self._table.tap(*at)
        if index is not None and self._table.creatures is not before:
            walker = self._table.creatures[index]
            nearest = min(
                (other for other in self._table.creatures if other is not walker), key=walker.gap_mm, default=None
            )
            if nearest is not None and walker.gap_mm(nearest) < NEAR_MISS_MM:
                self._table.move(self._table.drawn.pixel_on(walker), self._table.drawn.pixel_on(nearest))
