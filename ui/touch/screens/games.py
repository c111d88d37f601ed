"""Which screens each game is played on."""

from typing import TYPE_CHECKING

from ui.coordinator import Coordinator
from ui.touch.screens.claustrophobia.screen import ClaustrophobiaScreen
from ui.touch.screens.claydonia.screen import ClaydoniaScreen
from ui.touch.screens.frame.match import MatchScreen
from ui.touch.screens.street_fighter.screen import StreetFighterScreen

if TYPE_CHECKING:
    from ui.touch.kiosk import Kiosk

SCREENS: dict[str, type[MatchScreen]] = {
    "claydonia": ClaydoniaScreen,
    "street-fighter": StreetFighterScreen,
    "claustrophobia": ClaustrophobiaScreen,
}


def screen_for(kiosk: "Kiosk", match: Coordinator) -> MatchScreen:
    """A game with no screens of its own is played on the plain frame."""
    return SCREENS.get(match.referee.ruleset.name, MatchScreen)(kiosk, match)
