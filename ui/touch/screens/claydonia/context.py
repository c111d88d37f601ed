"""What Claydonia's panels may ask of their screen."""

from PIL import Image

from rules.claydonia.view import ClaydoniaSeat, ClaydoniaView, CreatureView
from ui.art.creatures import creature
from ui.controller.match import Match
from ui.touch.screens.base import Shell
from ui.touch.screens.claydonia.art import looks_of
from ui.touch.screens.frame.match import MatchScreen
from ui.touch.screens.frame.recent import Latest
from ui.touch.widgets.portraits import portrait


class ClaydoniaContext(MatchScreen):
    """`selected` is the creature whose seat was last tapped this turn.

    `defender` is the one whose limbs the table turned to when the news was `browsed_at`.
    """

    view: ClaydoniaView

    def __init__(self, kiosk: Shell, match: Match) -> None:
        self.selected: str | None = None
        self.defender: str | None = None
        self.browsed_at: Latest | None = None
        super().__init__(kiosk, match)

    def creature(self, body: str | None) -> CreatureView | None:
        return next((each for seat in self.view.seats for each in seat.creatures if each.id == body), None)

    def owner(self, body: CreatureView) -> ClaydoniaSeat:
        return next(seat for seat in self.view.seats if seat.id == body.seat)

    def own(self, player: str) -> ClaydoniaSeat:
        """A seat as its own player sees it, secrets and all."""
        seat = next(seat for seat in self.match.peek(player).seats if seat.id == player)
        assert isinstance(seat, ClaydoniaSeat)
        return seat

    def likeness(self, body: CreatureView) -> Image.Image:
        """A creature's photograph while it lives, or else its drawing."""
        photo = None if body.out else portrait(self.match.portrait(body.seat))
        return photo or creature(looks_of(body, self.owner(body)))
