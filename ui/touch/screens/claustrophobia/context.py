"""What the panels of Claustrophobia! may ask of their screen."""

from rules.claustrophobia.view import CharacterSeat, ClaustrophobiaView
from ui.touch.screens.frame.match import MatchScreen


class ClaustrophobiaContext(MatchScreen):
    view: ClaustrophobiaView

    def character(self, seat: str | None) -> CharacterSeat:
        return next(each for each in self.view.seats if each.id == seat)
