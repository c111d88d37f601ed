"""Steppers and pages of tiles."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from ui.art import theme
from ui.touch.widgets.basics import Action, Art, Button, Caption, Label
from ui.touch.widgets.layout import Box, Column, Element, Grid, Row


def stepper(key: str, shown: str, less: Action, more: Action, *, art: Art | None = None, note: str = "") -> Element:
    """Minus, a value and plus. The buttons' keys are `key/less` and `key/more`."""
    return Row(
        Button("", less, art="minus", key=f"{key}/less", colour=theme.BLUE, margin=18).repeating().fixed(theme.TARGET),
        Caption(shown, art, note, theme.HEADING if len(shown) < 6 else theme.BUTTON),
        Button("", more, art="plus", key=f"{key}/more", colour=theme.YELLOW, margin=18).repeating().fixed(theme.TARGET),
    )


@dataclass
class Pager:
    """Which page of some `Tiles` is up. A screen keeps it from one build to the next."""

    page: int = 0

    def turn(self, pages: int) -> None:
        self.page += pages


class Tiles(Element):
    """A grid whose cells are between the sizes `least` and `most`, in pages if they would be smaller."""

    def __init__(
        self, tiles: Iterable[Element], pager: Pager, least: tuple[float, float], most: tuple[float, float]
    ) -> None:
        super().__init__()
        self._tiles: Sequence[Element] = list(tiles)
        self._pager, self._least, self._most = pager, least, most

    def arrange(self, box: Box) -> None:
        if len(self._tiles) <= math.prod(self._room(box.width / box.unit, box.height / box.unit)):
            self.put(Grid(self._tiles, self._most, least=self._least), box)
            return
        columns, rows = self._room(box.width / box.unit, box.height / box.unit - theme.TARGET - theme.GAP)
        each = columns * rows
        pages = math.ceil(len(self._tiles) / each)
        page = self._pager.page = self._pager.page % pages
        shown = self._tiles[page * each : (page + 1) * each]
        turning = Row(
            Button("", partial(self._pager.turn, -1), art="back", key="page/back").fixed(150),
            Label(f"{page + 1} of {pages}").fixed(130),
            Button("", partial(self._pager.turn, 1), art="next", key="page/next").fixed(150),
        )
        grid = Grid([*shown, *(Element() for _ in range(each - len(shown)))], self._most, columns=columns)
        self.put(Column(grid, turning.fixed(theme.TARGET)), box)

    def _room(self, width: float, height: float) -> tuple[int, int]:
        across, down = (
            (room + theme.GAP) // (least + theme.GAP) for room, least in zip((width, height), self._least, strict=True)
        )
        return max(1, int(across)), max(1, int(down))


class Toolbar(Element):
    """One row of elements, each between the two `widths`. If they do not fit, a last button shows the next few."""

    def __init__(self, elements: Iterable[Element], pager: Pager, widths: tuple[float, float]) -> None:
        super().__init__()
        self._pieces, self._pager, self._widths = list(elements), pager, widths

    def arrange(self, box: Box) -> None:
        least, most = self._widths
        shown, room = self._pieces, box.width / box.unit + theme.GAP
        if len(shown) * (least + theme.GAP) > room:
            each = max(1, int((room - theme.TARGET - theme.GAP) // (least + theme.GAP)))
            page = self._pager.page % math.ceil(len(shown) / each)
            more = Button("", partial(self._pager.turn, 1), art="next", key=f"after/{shown[0].key}", margin=20)
            shown = shown[page * each : (page + 1) * each]
            shown += [*(Element() for _ in range(each - len(shown))), more.fixed(theme.TARGET)]
        elif len(shown) * (most + theme.GAP) < room:
            shown = [element.fixed(most if element.key else room / len(shown)) for element in shown]
        self.put(Row(*shown), box)
