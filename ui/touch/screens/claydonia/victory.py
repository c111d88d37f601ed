"""Who won, with everybody's kills and best hit."""

from rules.claydonia.view import ClaydoniaSeat
from ui.touch.screens.claydonia.art import power_art
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.frame.finale import Finale
from ui.touch.widgets.basics import Picture
from ui.touch.widgets.layout import Element, Row


class Victory(Finale):
    """The losers' powers are shown at last. A winner's unseen ones stay secret, for its next match."""

    screen: ClaydoniaContext

    def scores(self) -> Element:
        seats = sorted(self.screen.view.seats, key=lambda seat: (-seat.kills, -seat.best_hit))
        rows = [(seat, (self._powers(seat), seat.kills, seat.best_hit)) for seat in seats]
        return self.scoreboard({"Powers": 130, "Kills": 70, "Best hit": 90}, rows)

    def _powers(self, seat: ClaydoniaSeat) -> Element:
        winners = self.screen.view.winners
        shown = self.screen.own(seat.id) if winners and seat.id not in winners else seat
        return Row(*(Picture(power_art(power.id)) for power in shown.powers[:3]), gap=0)
