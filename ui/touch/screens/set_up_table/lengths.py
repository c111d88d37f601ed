"""Typing a length."""

from collections.abc import Callable
from functools import partial

from calibration.errors import CalibrationError
from calibration.units import parse_length_mm
from ui.art import theme
from ui.touch.screens.base import Sheet, Shell
from ui.touch.widgets.basics import Button, Card, Label
from ui.touch.widgets.layout import Column, Element, Grid, Row

LONGEST = 14
UNITS = {"mm": "mm", "cm": "cm", "in": "inches"}


class AskLength(Sheet):
    """`then` takes millimetres, and keeps the sheet open by raising CalibrationError."""

    def __init__(self, kiosk: Shell, title: str, then: Callable[[float], object]) -> None:
        super().__init__(kiosk)
        self._title, self._then = title, then
        self._text, self._unit, self._error = "", "mm", ""

    def build(self) -> Element:
        key = partial(Button, colour=theme.WHITE, size=theme.HEADING, margin=6)
        keys: list[Element] = [key(mark, partial(self.typed, mark), key=f"key/{mark}") for mark in "123456789.0"]
        keys.append(Button("", partial(self.typed, "\b"), art="rub_out", key="key/rub_out"))
        units = [
            Button(word, partial(setattr, self, "_unit", unit), key=f"unit/{unit}", ringed=unit == self._unit, size=32)
            for unit, word in UNITS.items()
        ]
        done = Button("", partial(self.typed, "\n"), art="yes", key="key/done", colour=theme.GREEN)
        body = Column(
            Row(Button("", self.close, art="back", key="back").fixed(100), Label(self._title, theme.BUTTON)).fixed(88),
            Card(Label(self._text or " ", theme.PROMPT, lines=1), theme.pale(theme.YELLOW), margin=6).fixed(88),
            Label(self._error, theme.SMALL, colour=theme.ALARM).fixed(62),
            Row(Grid(keys, (170, 110), columns=3).share(3), Column(*units, done)),
        )
        return self.card(body, 740, 760)

    def typed(self, text: str) -> None:
        self._error = ""
        if text == "\b":
            self._text = self._text[:-1]
        elif text != "\n":
            self._text = (self._text + text)[:LONGEST]
        elif self._text:
            try:
                self._then(parse_length_mm(self._text, self._unit))
            except CalibrationError as mistake:
                self._error = str(mistake)
            else:
                self.close()
