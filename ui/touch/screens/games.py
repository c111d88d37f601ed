"""Which screens each game is played on."""

from ui.touch.screens.claustrophobia.screen import ClaustrophobiaScreen
from ui.touch.screens.claydonia.screen import ClaydoniaScreen
from ui.touch.screens.frame.match import MatchScreen
from ui.touch.screens.street_fighter.screen import StreetFighterScreen

SCREENS: dict[str, type[MatchScreen]] = {
    "claydonia": ClaydoniaScreen,
    "street-fighter": StreetFighterScreen,
    "claustrophobia": ClaustrophobiaScreen,
}


def screen_of(game: str) -> type[MatchScreen]:
    """A game with no screens of its own is played on the plain frame."""
    return SCREENS.get(game, MatchScreen)
