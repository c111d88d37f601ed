"""Many d6 entered by their sum."""

from collections.abc import Callable
from functools import partial

from rules.dice import Dice
from rules.plurals import counted
from ui.art import theme
from ui.art.dice import die
from ui.touch.widgets.basics import Button, Caption, Label
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.keyboards import DigitPad
from ui.touch.widgets.layout import Column, Element, Row


class TotalEntry:
    """The sum, and then how many are sixes. Everybody is asked that, as whoever needs it may be keeping it secret.

    `entered` is given faces that come to the same.
    """

    def __init__(self, count: int, entered: Callable[[list[int]], object]) -> None:
        self._count, self._entered = count, entered
        self._pad = DigitPad(self._check, len(str(count * 6)), least=count)
        self._pager = Pager()
        self._total: int | None = None
        self._impossible = False

    def typed(self, text: str) -> None:
        if self._total is None:
            self._pad.typed(text)
        elif text == "\b":
            self._retype()
        elif text in map(str, sixes := self._sixes(self._total)) and sixes[-1] < 10:  # Or a 1 could start a 10.
            self._finish(self._total, int(text))

    def build(self, *buttons: Element) -> Element:
        """`buttons` stand beside the sum while it is typed."""
        count, total = self._count, self._total
        if total is None:
            hint = f"Add up {counted(count, 'die')} and type the total"
            if self._impossible:
                hint = f"{counted(count, 'die')} make {count} to {count * 6}"
            words = Label(hint, theme.SMALL + 3, colour=theme.ALARM if self._impossible else theme.SOFT_INK)
            return Column(words.fixed(32), self._pad.build(*buttons), gap=6)
        tiles = (
            Button(str(sixes), partial(self._finish, total, sixes), key=f"sixes/{sixes}", colour=theme.YELLOW, size=56)
            for sixes in self._sixes(total)
        )
        ask = Row(
            Button(str(total), self._retype, art="pencil", key="total").fixed(170),
            Caption("How many are sixes?", die(6)),
        )
        return Column(ask.fixed(theme.TARGET), Tiles(tiles, self._pager, (theme.TARGET, theme.TARGET), (150, 140)))

    def _sixes(self, total: int) -> range:
        return range(max(0, total - 5 * self._count), (total - self._count) // 5 + 1)

    def _check(self, digits: str) -> None:
        self._impossible = not self._count <= int(digits) <= self._count * 6
        self._total, self._pad.text = None if self._impossible else int(digits), ""

    def _retype(self) -> None:
        self._total = None

    def _finish(self, total: int, sixes: int) -> None:
        self._entered(Dice(self._count).faces_for(total, sixes))
