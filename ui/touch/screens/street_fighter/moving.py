"""Picking a hex: a move, a retreat or a throw."""

from rules.prompts import Option
from rules.street_fighter.hexes import Hex
from ui.art import theme
from ui.art.theme import Colour
from ui.controller.facts import StreetFighterFacts as Facts
from ui.touch.screens.street_fighter.board import Board
from ui.touch.screens.street_fighter.ringside import OptionsPanel
from ui.touch.widgets.controls import Tiles
from ui.touch.widgets.layout import Column, Element, Row

_MAP_ASIDE = 330


class HexPanel(OptionsPanel):
    """The hexes that may be picked are lit, green where the attack would reach. The likeliest is also a button."""

    def _hexes(self) -> dict[Hex, Option]:
        return {place: option for option in self.prompt.options if (place := Facts.of(option).hex) is not None}

    def board(self) -> Board:
        lit = {place: _colour(option) for place, option in self._hexes().items() if option.barred is None}
        return Board(self.screen, lit, self._hex_tapped)

    def _hex_tapped(self, place: Hex) -> None:
        if (option := self._hexes().get(place)) is not None:
            self.screen.choose(option)

    def hint(self) -> str:
        aimed = any(Facts.of(option).reaches for option in self.prompt.offered)
        return "Tap a green hex to be in reach." if aimed else "Tap a bright hex."

    def body(self) -> Element:
        others = [
            self.button(option, Facts.of(option).short, theme.RED, art="glove")
            for option in self.prompt.options
            if not Facts.of(option).hex
        ]
        if self.screen.view.is_duel:
            places = (
                self._place(place, option) for place, option in sorted(self._hexes().items()) if option.barred is None
            )
            return self.beside(Tiles([*places, *others], self.pager, (130, 96), (230, 190)))
        side = [self.aside(), *(other.fixed(theme.TARGET) for other in others)]
        if self.kiosk.upright:
            return Column(self.board().share(2.4), *side)
        return Row(Column(*side).fixed(_MAP_ASIDE), self.board())

    def _place(self, place: Hex, option: Option) -> Element:
        text = "Stay" if Facts.of(option).stays else str(place[0])
        return self.button(option, text, _colour(option), note=Facts.of(option).note, size=56, margin=8)

    def onward(self) -> Element:
        best = self.prompt.offered[0]
        return self.button(
            best, Facts.of(best).short, _colour(best), note=Facts.of(best).note, key="suggested", size=32
        )


def _colour(option: Option) -> Colour:
    return {True: theme.GREEN, False: theme.pale(theme.YELLOW), None: theme.YELLOW}[Facts.of(option).reaches]
