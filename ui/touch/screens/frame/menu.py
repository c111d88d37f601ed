"""What a match needs only now and then, behind one button."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ui.art import theme
from ui.touch.screens.base import Sheet, Shell
from ui.touch.screens.sharing import phones_button
from ui.touch.widgets.basics import Action, Art, Button, Label
from ui.touch.widgets.layout import Column, Element, Grid, Row


class MenuItem(NamedTuple):
    key: str
    text: str
    note: str
    art: Art
    action: Action


class MatchMenu(Sheet):
    def __init__(self, kiosk: Shell, items: Sequence[MenuItem]) -> None:
        super().__init__(kiosk)
        self._items = items

    def build(self) -> Element:
        tiles = (
            Button(
                item.text,
                partial(self._picked, item),
                art=item.art,
                note=item.note,
                key=item.key,
                colour=theme.pale(theme.playful(index)),
            )
            for index, item in enumerate(self._items)
        )
        back = Button("Back", self.close, art="back", key="back").fixed(190)
        heading = Row(back, Label("Menu", theme.HEADING), phones_button(self.kiosk).fixed(240))
        rows = -(-len(self._items) // 2)
        return self.card(Column(heading.fixed(theme.TARGET), Grid(tiles, (420, 116), columns=2)), 900, 170 + 134 * rows)

    def _picked(self, item: MenuItem) -> None:
        self.close()
        item.action()
