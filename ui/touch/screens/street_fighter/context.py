"""What Street Fighter's panels may ask of their screen."""

from rules.street_fighter.view import FighterSeat, FightView
from ui.controller.facts import StreetFighterFacts as Facts
from ui.controller.match import Match
from ui.touch.screens.base import Shell
from ui.touch.screens.frame.match import MatchScreen
from ui.touch.screens.street_fighter.art import Pose
from ui.touch.widgets.controls import Pager


class StreetFighterContext(MatchScreen):
    """Keeps what must outlast one question: the open `tabs`, the ringed `rating`, each fighter's last pick among
    `targets`, and whose awards are open.
    """

    view: FightView

    def __init__(self, kiosk: Shell, match: Match) -> None:
        self.tabs: dict[str, str] = {}
        self.rating = ""
        self.targets: dict[str, str] = {}
        self.awarding: str | None = None
        self.award_pages = Pager()
        super().__init__(kiosk, match)

    def pose_of(self, seat: FighterSeat) -> Pose | None:
        """A fighter who is rolling to hit or to hurt is caught in the act."""
        prompt = self.match.prompt
        if seat.id in self.view.winners:
            return "cheer"
        if prompt is not None and prompt.actor == seat.id and Facts.of(prompt).roll in ("attack", "damage"):
            return "kick" if seat.technique in ("kick", "athletics") else "punch"
        return None
