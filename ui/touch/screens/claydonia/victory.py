"""Who won, with everybody's kills and best hit."""

from rules.claydonia.view import ClaydoniaSeat
from ui.art import theme
from ui.art.icons import power_icon
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.frame.finale import FEW_ROWS, Finale
from ui.touch.widgets.basics import Label, Picture
from ui.touch.widgets.layout import Column, Element, Row


class Victory(Finale):
    """The losers' powers are shown at last. A winner's unseen ones stay secret, for its next match."""

    screen: ClaydoniaContext

    def scores(self) -> Element:
        seats = sorted(self.screen.view.seats, key=lambda seat: (-seat.kills, -seat.best_hit))
        rows = [(seat, (self._powers(seat), seat.kills, seat.best_hit)) for seat in seats]
        return self.scoreboard({"Powers": 160, "Kills": 70, "Best hit": 90}, rows)

    def _powers(self, seat: ClaydoniaSeat) -> Element:
        winners = self.screen.view.winners
        shown = self.screen.own(seat.id) if winners and seat.id not in winners else seat
        icons = Row(*(Picture(power_icon(power.id)) for power in shown.powers[:3]), gap=0)
        if len(shown.powers) != 1:
            return icons
        name = Label(shown.powers[0].name, theme.SMALL, lines=2)
        return Column(icons, name.fixed(44), gap=0) if len(self.screen.view.seats) <= FEW_ROWS else name
