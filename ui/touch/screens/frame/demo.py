"""The hands that the demo's drawn table lacks: they stand its creatures on the mat, carry them and clear them away."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ui.touch import theme

if TYPE_CHECKING:
    from hardware.simulated.table import DemoTable

KNUCKLE_PX = 160
NEAR_MISS_MM = 45
_CLAY = {seat: colour[::-1] for seat, colour in enumerate(theme.SEAT_COLOURS, 1)}


def stock(demo: "DemoTable", seats: Sequence[int]) -> None:
    """Leave a creature on the mat for each of these seat numbers, in its colour. Clay of no seat's colour stays."""
    wanted = Counter(_CLAY[seat] for seat in seats)
    for creature in demo.creatures:
        colour = tuple(creature.body.colours[0].round().astype(int).tolist())
        if wanted[colour]:
            wanted[colour] -= 1
        elif colour in _CLAY.values():
            demo.remove(demo.drawn.pixel_on(creature))
    for colour in list(wanted.elements())[: max(0, len(seats) - len(demo.creatures))]:
        demo.add(colour=colour)


def carry(demo: "DemoTable", x_px: float, y_px: float) -> None:
    """One tap picks a creature up, and the next puts it down.

    A knuckle is wider than a creature in a small picture. So a tap near one picks it up, and one that is put down
    just short of another goes right up to it.
    """
    at = x_px, y_px
    if demo.held is None:
        pixels = (demo.drawn.pixel_on(creature) for creature in demo.creatures)
        near = (pixel for pixel in pixels if math.dist(at, pixel) < KNUCKLE_PX)
        demo.tap(*min(near, key=partial(math.dist, at), default=at))
        return
    index, before = demo.creature_at(demo.held), demo.creatures
    demo.tap(*at)
    if index is not None and demo.creatures is not before:
        walker = demo.creatures[index]
        nearest = min((other for other in demo.creatures if other is not walker), key=walker.gap_mm, default=None)
        if nearest is not None and walker.gap_mm(nearest) < NEAR_MISS_MM:
            demo.move(demo.drawn.pixel_on(walker), demo.drawn.pixel_on(nearest))
