"""On-screen keys. Each keeps what was typed from one build to the next, and shows it above the keys."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from math import inf

from rules.prompts import LONGEST_TEXT
from ui.art import theme
from ui.touch.widgets.basics import Button, Card, Label
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row

_LAYERS = {
    "abc": ("qwertyuiop", "asdfghjkl'", "zxcvbnm-!"),
    "123": ("1234567890", ".:/?=&_@#+", ",()[]*%\\"),
    "àéñ": ("áàâäãåæçčð", "éèêëíîïłñó", "ôöõøœšßúüž"),
}
_SHOWN_LETTERS = 40


class DigitPad:
    """`value` is shown in grey, and taken, until a digit is typed.

    With `least`, a number that large is taken at once, and there is no key to finish with.
    """

    def __init__(
        self,
        done: Callable[[str], object],
        digits: int = 4,
        *,
        hidden: bool = False,
        value: str = "",
        least: float = inf,
    ) -> None:
        self.text = ""
        self._done, self._digits, self._hidden, self._value, self._least = done, digits, hidden, value, least

    def typed(self, text: str) -> None:
        if text == "\n" and (self.text or self._value):
            self._done(self.text or self._value)
        elif text == "\b":
            self.text = self.text[:-1]
        elif text.isascii() and text.isdigit():
            self.text = (self.text + text)[: self._digits]
            if int(self.text) >= self._least:
                self._done(self.text)

    def build(self, *buttons: Element) -> Element:
        """`buttons` stand beside what was typed."""
        keys: list[Element] = [_key(digit, self.typed) for digit in "1234567890"]
        keys.insert(9, Button("", partial(self.typed, "\b"), art="rub_out", key="key/rub_out"))
        done = Button("", partial(self.typed, "\n"), art="yes", key="key/done", colour=theme.GREEN)
        keys.append(done if self._least == inf else Element())
        shown = "•" * len(self.text) if self._hidden else self.text
        field = Label(shown or self._value, theme.PROMPT, colour=theme.INK if shown else theme.SOFT_INK, lines=1)
        field_card = Inset(Row(Card(field, theme.pale(theme.YELLOW), margin=6), *buttons), most=(534, 100))
        return Column(field_card.fixed(theme.TARGET), Grid(keys, (170, 110), columns=3, gap=12))


class Keyboard:
    """With `capitals`, each word starts with one. `hint` is shown in grey while nothing is typed."""

    def __init__(self, done: Callable[[str], object], text: str = "", hint: str = "", *, capitals: bool = True) -> None:
        self.text = text
        self._done, self._hint, self._capitals = done, hint, capitals
        self._layer = "abc"
        self._shifted = False

    def typed(self, text: str) -> None:
        self._shifted = False
        if text == "\n":
            self._done(self.text)
        elif text == "\b":
            self.text = self.text[:-1]
        else:
            self.text = (self.text + text)[:LONGEST_TEXT]

    def build(self, upright: bool) -> Element:
        capital = (self._capitals and self.text[-1:] in ("", " ")) != self._shifted
        lines = [
            [letter.upper() if capital and letter != "ß" else letter for letter in row] for row in _LAYERS[self._layer]
        ]
        rows: list[Element] = [Row(*(_key(letter, self.typed) for letter in line), gap=theme.KEY_GAP) for line in lines]
        if upright:  # Ten keys across would be too narrow.
            letters = sorted(chain(*lines), key=lambda letter: (not letter.isalnum(), letter))
            rows = [Grid((_key(letter, self.typed) for letter in letters), (130, 110), columns=6, gap=12).share(5.6)]
        following = list(_LAYERS)[(list(_LAYERS).index(self._layer) + 1) % len(_LAYERS)]
        controls = Row(
            Button("", self._shift, art="up", key="key/shift", ringed=capital, margin=24),
            Button(following, partial(setattr, self, "_layer", following), key="key/layer"),
            Button("space", partial(self.typed, " "), key="key/ ", colour=theme.WHITE).share(2.5),
            Button("", partial(self.typed, "\b"), art="rub_out", key="key/rub_out"),
            Button("Done", partial(self.typed, "\n"), art="yes", key="key/done", colour=theme.GREEN).share(2),
            gap=12,
        )
        shown = self.text if len(self.text) <= _SHOWN_LETTERS else f"…{self.text[-_SHOWN_LETTERS:]}"
        field = Label(f"{shown}|" if shown else self._hint, theme.PROMPT, colour=theme.INK if shown else theme.SOFT_INK)
        body = Column(Card(field, theme.pale(theme.YELLOW)).share(1.2), *rows, controls, gap=12)
        return Inset(body, most=(1240, 900 if upright else 640))

    def _shift(self) -> None:
        self._shifted = not self._shifted


def _key(letter: str, typed: Callable[[str], object]) -> Element:
    key = f"key/{letter.lower()}"
    return Button(letter, partial(typed, letter), key=key, colour=theme.WHITE, size=theme.HEADING, margin=6)
