"""Keys for a number of dice, each always in the same place."""

from collections.abc import Callable
from functools import partial

from ui.art import theme
from ui.touch.widgets import paint
from ui.touch.widgets.basics import Button
from ui.touch.widgets.controls import Pager
from ui.touch.widgets.layout import Box, Element

_HIGHEST_KEY = 112


class CountPad(Element):
    """`keys` in reading order, where None leaves a place empty.

    The places depend only on the pad's width and foot, never on the number of keys, so that a finger can learn them.
    Keys that do not fit are on further pages, behind the last place.
    """

    def __init__(self, keys: list[Element | None], pager: Pager, rows: int) -> None:
        super().__init__()
        self._keys, self._pager, self._rows = keys, pager, rows

    def arrange(self, box: Box) -> None:
        gap, keys = theme.GAP * box.unit, self._keys
        columns = max(1, int((box.width + gap) // (theme.TARGET * box.unit + gap)))
        places = columns * self._rows
        if len(keys) > places:
            each = places - 1
            page = self._pager.page % -(-len(keys) // each)
            more = Button("", partial(self._pager.turn, 1), art="next", key="page/next", margin=20)
            keys = [*_padded(keys[page * each : (page + 1) * each], each), more]
        width = (box.width + gap) / columns - gap
        height = min((box.height + gap) / self._rows - gap, _HIGHEST_KEY * box.unit)
        for index, key in enumerate(_padded(keys, places)):
            row, column = divmod(index, columns)
            y = box.y + (self._rows - 1 - row) * (height + gap)
            place = Box(box.x + column * (width + gap), y, width, height, box.unit)
            if key is None:
                paint.slab(self.canvas, place, theme.DOUGH, opacity=0.3)
            else:
                self.put(key, place)


def count_key(
    prefix: str, count: int, then: Callable[[int], object], colour: theme.Colour, ringed: bool = False
) -> Button:
    """No dice at all is "None", since a 0 could be taken for a d10's face."""
    text, size = (str(count), 56) if count else ("None", 30)
    return Button(
        text, partial(then, count), key=f"{prefix}/{count}", colour=colour, size=size, margin=6, ringed=ringed
    )


def _padded(keys: list[Element | None], length: int) -> list[Element | None]:
    return [*keys, *[None] * (length - len(keys))]
