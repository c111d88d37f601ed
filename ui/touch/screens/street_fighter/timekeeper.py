"""The timekeeper's sheet: the countdown, with each fighter's hex after every turn."""

from functools import partial

from rules.street_fighter.hexes import LINE_HEXES
from rules.street_fighter.view import FighterSeat
from ui.art import theme
from ui.touch.screens.base import Screen
from ui.touch.screens.street_fighter.context import StreetFighterContext
from ui.touch.widgets import paint
from ui.touch.widgets.basics import Button, Label
from ui.touch.widgets.controls import Pager
from ui.touch.widgets.layout import Box, Column, Element, Row
from ui.touch.widgets.portraits import Badge

ROWS = 16
_TURN_WIDTH = 80


class Timekeeper(Screen):
    """A duel's whole countdown fits on one page. A longer fight opens at its last."""

    def __init__(self, screen: StreetFighterContext) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._pager = screen, Pager(screen.view.turn // ROWS)

    def stamp(self) -> object:
        return self._screen.subject()

    def build(self) -> Element:
        view = self._screen.view
        pages = view.turn // ROWS + 1
        first = self._pager.page % pages * ROWS
        rows = Column(self._heading().share(1.3), *map(self._row, range(first, first + ROWS)), gap=0)
        turning = [
            Button(text, partial(self._pager.turn, step), art=art, key=f"page/{art}")
            for text, step, art in (("Earlier", -1, "back"), ("Later", 1, "next"))
        ]
        return self.page("Timekeeper", "clock", rows, *turning * (pages > 1))

    def _heading(self) -> Element:
        view = self._screen.view
        names = (Label(seat.name, 26, lines=1) if view.is_duel else Badge(seat) for seat in view.seats)
        left = None if view.limit is None else _cell("Left").fixed(_TURN_WIDTH)
        hexes = Row(*(_cell(str(number)) for number in range(1, LINE_HEXES + 1)), gap=0)
        return Row(_cell("Turn").fixed(_TURN_WIDTH), left, *names, hexes.share(3) if view.is_duel else None, gap=0)

    def _row(self, turn: int) -> Element:
        view = self._screen.view
        hexes = [seat.hexes[turn] if turn < len(seat.hexes) else "" for seat in view.seats]
        left = None if view.limit is None else _cell(str(view.limit - turn)).fixed(_TURN_WIDTH)
        line = _Line(list(zip(view.seats, hexes, strict=True))).share(3) if view.is_duel else None
        cells = Row(
            _cell(str(turn or "Start")).fixed(_TURN_WIDTH), left, *(Label(each, 26) for each in hexes), line, gap=0
        )
        return _Band(cells, theme.YELLOW if turn == view.turn else theme.DOUGH if turn % 2 else theme.WHITE)


def _cell(text: str) -> Element:
    return Label(text, 22, colour=theme.SOFT_INK, lines=1)


class _Band(Element):
    def __init__(self, cells: Element, colour: theme.Colour) -> None:
        super().__init__(cells)
        self._colour = colour

    def arrange(self, box: Box) -> None:
        paint.flat(self.canvas, box, self._colour, 0.7)
        super().arrange(box)


class _Line(Element):
    """A duel's hexes, with a badge under each fighter's. Two in one hex stand side by side."""

    def __init__(self, places: list[tuple[FighterSeat, str]]) -> None:
        super().__init__()
        self._places = [(seat, int(name)) for seat, name in places if name]

    def arrange(self, box: Box) -> None:
        pitch = 1 / LINE_HEXES
        for number in range(LINE_HEXES):
            rule = box.part(number * pitch, 0, 0, 1)._replace(width=max(1, box.unit))
            paint.flat(self.canvas, rule, theme.SOFT_INK, 0.25)
        shared = len({number for _, number in self._places}) < len(self._places)
        for side, (seat, number) in enumerate(self._places):
            left, wide = (number - 1 + side / 2, 0.5) if shared else (number - 1, 1)
            self.put(Badge(seat), box.part(left * pitch, 0, wide * pitch, 1))
