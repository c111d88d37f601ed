"""Who won, and what the fight cost everybody."""

from rules.claustrophobia.view import CharacterSeat
from ui.art import theme
from ui.touch.screens.claustrophobia.cards import spheres
from ui.touch.screens.claustrophobia.context import ClaustrophobiaContext
from ui.touch.screens.frame.finale import Finale
from ui.touch.widgets.basics import Label
from ui.touch.widgets.layout import Element, Inset


class Result(Finale):
    screen: ClaustrophobiaContext

    def scores(self) -> Element:
        seats = sorted(self.screen.view.seats, key=lambda seat: -seat.dealt)
        return self.scoreboard({"Dice left": 180, "Dealt": 86}, [(seat, (_left(seat), seat.dealt)) for seat in seats])


def _left(seat: CharacterSeat) -> Element:
    return Label(seat.status, colour=theme.SOFT_INK) if seat.out else Inset(spheres(seat), most=(180, 72))
