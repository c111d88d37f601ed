"""The panel that every question of a fight builds on, and the plain ones."""

from rules.prompts import Choice, Number, Option
from rules.views import Seat
from ui.art import theme
from ui.controller.facts import StreetFighterFacts as Facts
from ui.touch.screens.frame.outcome import outcome_card, status_line
from ui.touch.screens.frame.panels import SIDE_WIDTH, ChoicePanel, NumberPanel, P, Panel
from ui.touch.screens.street_fighter.board import Board
from ui.touch.screens.street_fighter.context import StreetFighterContext
from ui.touch.screens.street_fighter.fighter import FighterPage
from ui.touch.widgets.controls import Tiles
from ui.touch.widgets.layout import Column, Element, Inset, Row

HEADING = 76
MAP_WIDTH = 440


class Ringside(Panel[P]):
    """The ground is always in sight: a duel's line lies above the question, and a map beside it."""

    screen: StreetFighterContext

    def board(self) -> Board:
        return Board(self.screen, {}, None)

    def needs_room(self) -> bool:
        """Whether the gauges and the line must make way."""
        return False

    def is_wordy(self) -> bool:
        """Whether the heading takes more height."""
        return len(self.title()) > (40 if self.kiosk.upright else 90)

    def build(self) -> Element:
        view, upright = self.screen.view, self.kiosk.upright
        line = (
            self.board().fixed(170 if upright else 124)
            if view.is_duel and view.phase == "play" and not self.needs_room()
            else None
        )
        refused = self.match.refusal is not None
        wordy = self.is_wordy() or (upright and refused)
        heading = self.heading().fixed(HEADING * 1.5 if wordy else theme.TARGET if refused else HEADING)
        return Column(line, heading, self.body(), gap=theme.GAP if refused else 10)

    def aside(self) -> Element:
        """What just happened, less what the clock shows."""
        return outcome_card(self.screen, without="round")

    def beside(self, main: Element, *buttons: Element | None, room: float = SIDE_WIDTH) -> Element:
        """While dice are wanted the camera's picture is shown, in place of any map."""
        screen, view = self.screen, self.screen.view
        if view.phase == "set_up":
            return Inset(main, most=(1000, 760))
        picture: Element | None = None if view.is_duel else self.board()
        if screen.table.has_camera and self.match.dice_wanted is not None:
            picture = screen.table.small()
        if self.kiosk.upright:
            top = Row(None if picture is None else picture.share(1.3), self.aside())
            return Column(top.fixed(250 if picture else 200), status_line(screen), main)
        width = room if view.is_duel else MAP_WIDTH
        above = None if picture is None else picture.fixed(width * (0.45 if view.is_duel else 0.56))
        return Row(Column(above, status_line(screen), self.aside(), gap=6).fixed(width), main)

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None:
        self.kiosk.open(FighterPage(self.screen, seat.id))


class OptionsPanel(Ringside[Choice], ChoicePanel):
    """A big tile for each option, with its short name and its note."""

    def body(self) -> Element:
        few = len(self.prompt.options) <= 4
        return self.beside(Tiles(self.buttons(), self.pager, (230, 104), (420, 300 if few else 150)))

    def buttons(self) -> list[Element]:
        return [self.tile(option, index) for index, option in enumerate(self.prompt.options)]

    def tile(self, option: Option, index: int) -> Element:
        colour = theme.DOUGH if Facts.of(option).futile else colour_of(option, index)
        if option.barred is not None:
            return self.button(option, Facts.of(option).short, note=option.barred, art=None)
        return self.button(option, Facts.of(option).short, colour, note=Facts.of(option).note)


def colour_of(option: Option, index: int) -> theme.Colour:
    """Red is kept for what deletes a sheet."""
    if option.id in ("retire", "dies"):
        return theme.RED
    return theme.YELLOW if theme.playful(index) == theme.RED else theme.playful(index)


class CountPanel(Ringside[Number], NumberPanel):
    pass
