"""Who won, with everybody's kills and best hit."""

from typing import TYPE_CHECKING

from rules.claydonia.view import ClaydoniaSeat
from ui.touch import theme
from ui.touch.screens.claydonia.cards import power_art
from ui.touch.screens.frame.finale import Finale
from ui.touch.widgets.basics import Card, Picture, Words
from ui.touch.widgets.layout import Column, Inset, Piece, Row
from ui.touch.widgets.portraits import Badge

if TYPE_CHECKING:
    from ui.touch.screens.claydonia.screen import ClaydoniaScreen


class Victory(Finale):
    """The losers' powers are shown at last. A winner's unseen ones stay secret, for its next match."""

    screen: "ClaydoniaScreen"

    def scores(self) -> Piece:
        view = self.screen.view
        seats = sorted(view.seats, key=lambda seat: (seat.id not in view.winners, -seat.kills, -seat.best_hit))
        titles = (
            Words(title, theme.SMALL, colour=theme.SOFT_INK).fixed(90) for title in ("Powers", "Kills", "Best hit")
        )
        rows = (self._row(seat).fixed(110 if len(seats) < 5 else 76) for seat in seats)
        card = Card(Column(Row(Piece(), *titles, gap=6).fixed(44), *rows, gap=3), margin=26)
        return Inset(card, most=(800, 110 + 116 * len(seats)))

    def _row(self, seat: ClaydoniaSeat) -> Piece:
        own = seat
        if self.screen.view.winners and seat.id not in self.screen.view.winners:
            own = next(
                each
                for each in self.match.referee.view(seat.id).seats
                if isinstance(each, ClaydoniaSeat) and each.id == seat.id
            )
        return Row(
            Badge(seat.number).fixed(48),
            Picture(self.screen.portrait(seat)).fixed(76),
            Words(seat.name, 34, align="left", lines=1),
            Row(*(Picture(power_art(power.id)) for power in own.powers[:3]), gap=0).fixed(90),
            Words(str(seat.kills), 34).fixed(90),
            Words(str(seat.best_hit), 34).fixed(90),
            gap=6,
        )
