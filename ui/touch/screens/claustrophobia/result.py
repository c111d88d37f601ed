"""Who won, and what the fight cost everybody."""

from typing import TYPE_CHECKING

from rules.claustrophobia.view import CharacterSeat
from ui.touch import theme
from ui.touch.screens.claustrophobia.cards import spheres
from ui.touch.screens.frame.finale import Finale
from ui.touch.widgets.basics import Card, Picture, Words
from ui.touch.widgets.layout import Column, Inset, Piece, Row
from ui.touch.widgets.portraits import Badge

if TYPE_CHECKING:
    from ui.touch.screens.claustrophobia.screen import ClaustrophobiaScreen

_COLUMNS = {"Dice left": 180, "Dealt": 86}


class Result(Finale):
    screen: "ClaustrophobiaScreen"

    def scores(self) -> Piece:
        view = self.screen.view
        seats = sorted(view.seats, key=lambda seat: (seat.id not in view.winners, -seat.dealt))
        titles = (Words(title, theme.SMALL, colour=theme.SOFT_INK).fixed(wide) for title, wide in _COLUMNS.items())
        rows = (self._row(seat).fixed(110 if len(seats) < 5 else 76) for seat in seats)
        return Card(Column(Row(Piece(), *titles, gap=6).fixed(44), *rows, gap=3), margin=26)

    def _row(self, seat: CharacterSeat) -> Piece:
        left = Words(seat.status, colour=theme.SOFT_INK) if seat.out else Inset(spheres(seat), most=(180, 72))
        figures = (left, Words(str(seat.dealt), 34))
        return Row(
            Badge(seat.number).fixed(48),
            Picture(self.screen.portrait(seat)).fixed(76),
            Words(seat.name, 34, align="left", lines=2),
            *(piece.fixed(wide) for piece, wide in zip(figures, _COLUMNS.values(), strict=True)),
            gap=6,
        )
