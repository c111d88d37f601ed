"""What a match needs only now and then, behind one button."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ui.art import theme
from ui.touch.screens.base import Sheet, Shell
from ui.touch.screens.sharing import phones_button
from ui.touch.widgets.basics import Action, Art, Button
from ui.touch.widgets.layout import Column, Element, Grid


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
                partial(self.close_then, item.action),
                art=item.art,
                note=item.note,
                key=item.key,
                colour=theme.pale(theme.playful(index)),
            )
            for index, item in enumerate(self._items)
        )
        heading = self.heading("Menu", phones_button(self.kiosk).fixed(240))
        rows = -(-len(self._items) // 2)
        return self.card(Column(heading, Grid(tiles, (420, 116), columns=2)), 900, 170 + 134 * rows)
