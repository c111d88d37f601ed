"""The line of twelve hexes and the map, with the fighters on them."""

import math
from collections.abc import Callable, Mapping

from rules.street_fighter.hexes import LINE, LINE_HEXES, MAP, Hex
from rules.street_fighter.view import FighterSeat
from ui.art import theme
from ui.art.creatures import badge
from ui.art.theme import Colour
from ui.touch.screens.street_fighter.art import hexagon, likeness
from ui.touch.screens.street_fighter.context import StreetFighterContext
from ui.touch.widgets import paint
from ui.touch.widgets.basics import Picture
from ui.touch.widgets.layout import Box, Element

_ROW_PITCH = math.sqrt(3) / 2
_HEX_HIGH = 1 / _ROW_PITCH
_MAP_WIDE, _MAP_HIGH = 11, 6 * _ROW_PITCH + _HEX_HIGH
_LEGIBLE_HEX = 56


class Board(Element):
    """Hexes in `lit` have their own colour. Their outlines would overlap as boxes, so all are one target, `board`."""

    def __init__(
        self, screen: StreetFighterContext, lit: Mapping[Hex, Colour], on_tap: Callable[[Hex], object] | None
    ) -> None:
        super().__init__()
        self.key = None if on_tap is None else "board"
        self.centres: dict[Hex, tuple[float, float]] = {}
        self._screen, self._lit, self._on_tap = screen, lit, on_tap

    def tapped(self, x: float, y: float) -> None:
        assert self._on_tap is not None
        self._on_tap(min(self.centres, key=lambda place: math.dist(self.centres[place], (x, y))))

    def arrange(self, box: Box) -> None:
        if self._screen.view.is_duel:
            self._line(box)
        else:
            self._map(box)

    def _line(self, box: Box) -> None:
        pitch = box.width / LINE_HEXES
        flattening = 0.85 if self._screen.kiosk.upright else 0.46
        high = pitch * _HEX_HIGH * flattening
        for place, name in LINE.names.items():
            cell = Box(box.x + (place[0] - 1) * pitch, box.y, pitch, high, box.unit)
            self._hex(place, cell, flattening)
            self._name(name, cell.part(0, 0.2, 1, 0.7), place, 28 * box.unit)
        side = min(box.height - high * 0.62, pitch * 1.7)
        for seat in self._screen.view.seats:
            x = min(max(self._spot(seat, pitch * 0.62), box.x + side * 0.4), box.x + box.width - side * 0.4)
            self._fighter(seat, Box(x - side / 2, box.y + high * 0.66, side, side, box.unit))

    def _map(self, box: Box) -> None:
        box = box.holding(_MAP_WIDE / _MAP_HIGH)
        pitch, (middle_x, middle_y) = box.width / _MAP_WIDE, box.centre
        for (q, r), name in MAP.names.items():
            x, y = middle_x + (q + r / 2) * pitch, middle_y - r * pitch * _ROW_PITCH
            cell = Box(x - pitch / 2, y - pitch * _HEX_HIGH / 2, pitch, pitch * _HEX_HIGH, box.unit)
            self._hex((q, r), cell)
            if pitch >= _LEGIBLE_HEX * box.unit:
                self._name(name, cell, (q, r), 20 * box.unit)
        for seat in sorted(self._screen.view.seats, key=lambda seat: (not seat.out, seat.place[1])):
            x, y, side = self._spot(seat, pitch * 0.5), self.centres[seat.place][1], pitch * 1.25
            self._fighter(seat, Box(x - side / 2, y - side * 0.4, side, side, box.unit))
            if not seat.out and pitch >= _LEGIBLE_HEX * box.unit:
                corner = Box(x - pitch * 0.5, y - pitch * 0.5, 32 * box.unit, 32 * box.unit, box.unit)
                paint.picture(self.canvas, corner, badge(seat.number))
                paint.lines(self.canvas, corner, (str(seat.number),), round(18 * box.unit), theme.INK, "center")

    def _hex(self, place: Hex, cell: Box, flattening: float = 1) -> None:
        self.centres[place] = cell.centre
        standing = (seat for seat in self._screen.view.seats if seat.place == place and not seat.out)
        own = next((theme.pale(theme.seat_colour(seat.number)) for seat in standing), theme.DOUGH)
        ropes = self._screen.view.options.wrestling and (LINE if self._screen.view.is_duel else MAP).is_edge(place)
        colour = self._lit.get(place) or (theme.pale(theme.RED) if ropes and own is theme.DOUGH else own)
        paint.picture(self.canvas, cell, hexagon(colour, flattening))

    def _name(self, name: str, cell: Box, place: Hex, size_px: float) -> None:
        """Those that may be picked are dark, so that they stand out in greyscale too."""
        faint = theme.blend(theme.SOFT_INK, theme.DOUGH, 0.5) if self._lit else theme.SOFT_INK
        paint.lines(self.canvas, cell, (name,), round(size_px), theme.INK if place in self._lit else faint, "center")

    def _spot(self, seat: FighterSeat, spread: float) -> float:
        """Fighters who share a hex stand side by side."""
        sharing = [other for other in self._screen.view.seats if other.place == seat.place]
        shift = 0 if len(sharing) == 1 else sharing.index(seat) / (len(sharing) - 1) - 0.5
        return self.centres[seat.place][0] + shift * spread

    def _fighter(self, seat: FighterSeat, box: Box) -> None:
        screen = self._screen
        others = [other for other in screen.view.seats if other is not seat and not other.out]
        foe = min(others, default=seat, key=lambda other: (other.id != seat.target, _apart(self.centres, seat, other)))
        left = self._spot(foe, 1) < self._spot(seat, 1)
        self.put(Picture(likeness(seat, screen.pose_of(seat), left), bounce=seat.id in screen.squashed), box)


def _apart(centres: Mapping[Hex, tuple[float, float]], a: FighterSeat, b: FighterSeat) -> float:
    return math.dist(centres[a.place], centres[b.place])
