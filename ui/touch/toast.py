"""A sentence that stands over the kiosk for a moment. It takes no taps, and holds nothing up."""

from kivy.graphics import InstructionGroup

from ui.art import theme
from ui.touch.kiosk import Kiosk
from ui.touch.widgets.basics import Card, Label
from ui.touch.widgets.layout import Box

SHOWN_S = 5.0
MOST_LINES = 3
_LINE_HEIGHT = 44
_BELOW_QUESTION = 124


class Toast:
    def __init__(self, kiosk: Kiosk) -> None:
        self.canvas = InstructionGroup()
        self._kiosk = kiosk
        self._lines: list[tuple[str, float]] = []
        self._drawn: object = ("", tuple(kiosk.size))

    @property
    def text(self) -> str:
        return "\n".join(dict.fromkeys(line for line, _ in self._lines))

    def show(self, sentence: str) -> None:
        self._lines = [*self._lines, (sentence, self._kiosk.now() + SHOWN_S)][-MOST_LINES:]

    def tick(self) -> None:
        kiosk = self._kiosk
        self._lines = [(line, until_s) for line, until_s in self._lines if until_s > kiosk.now()]
        if self._drawn == (self.text, tuple(kiosk.size)):
            return
        self._drawn = self.text, tuple(kiosk.size)
        self.canvas.clear()
        if self.text:
            unit, card = kiosk.unit, Card(Label(self.text, 28), theme.YELLOW, ringed=True)
            width, height = min(kiosk.width - 40 * unit, 900 * unit), (40 + _LINE_HEIGHT * len(self._lines)) * unit
            card.canvas = self.canvas
            card.place(
                Box((kiosk.width - width) / 2, kiosk.height - height - _BELOW_QUESTION * unit, width, height, unit)
            )
