"""Small questions that any screen may ask."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from ui.art import theme
from ui.touch.screens.base import Screen, Sheet, Shell
from ui.touch.widgets.basics import Action, Art, Button, Caption, Card, Label, Picture
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.keyboards import DigitPad, Keyboard
from ui.touch.widgets.layout import Column, Element, Inset, Row

WIPE_S = 15
HOST_CODE_DIGITS = 8


class Notice(Sheet):
    def __init__(self, kiosk: Shell, text: str, art: Art = "warning", title: str = "") -> None:
        super().__init__(kiosk)
        self.text, self._art, self._title = text, art, title

    def build(self) -> Element:
        heading = Caption(self._title, self._art, size=theme.HEADING) if self._title else Picture(self._art)
        done = Button("OK", self.close, art="yes", colour=theme.GREEN, key="ok").fixed(280)
        return self.card(Column(heading.fixed(100), Label(self.text, 34), Row(done).fixed(theme.TARGET)), 860, 580)


class Confirm(Sheet):
    """Asks before something that is hard to take back."""

    def __init__(self, kiosk: Shell, title: str, text: str, verb: str, action: Action, art: Art = "warning") -> None:
        super().__init__(kiosk)
        self._words, self._action, self._art = (title, text, verb), action, art

    def build(self) -> Element:
        title, text, verb = self._words
        buttons = Row(
            Button("Not now", self.close, art="back", key="back", colour=theme.GREEN),
            Button(verb, partial(self.close_then, self._action), art=self._art, key="confirm", colour=theme.RED),
        )
        return self.card(Column(Label(title, theme.PROMPT), Label(text), buttons.fixed(100)))


class Pick(Sheet):
    """One of a list. Each choice is a label, a note and what to do."""

    def __init__(self, kiosk: Shell, title: str, choices: Sequence[tuple[str, str, Action]]) -> None:
        super().__init__(kiosk)
        self._title, self._choices, self._pager = title, choices, Pager()

    def build(self) -> Element:
        tiles = (
            Button(label, partial(self.close_then, action), note=note, key=f"pick/{index}", colour=theme.playful(index))
            for index, (label, note, action) in enumerate(self._choices)
        )
        body = Column(self.heading(self._title), Tiles(tiles, self._pager, (340, 100), (680, 120)))
        return self.card(body, 900, min(740, 180 + 134 * len(self._choices)))


class AskNumber(Sheet):
    """Digits from a key pad. They are given as text, since a code may start with 0."""

    def __init__(
        self, kiosk: Shell, title: str, then: Callable[[str], object], *, digits: int = 4, hidden: bool = False
    ) -> None:
        super().__init__(kiosk)
        self._title, self._then = title, then
        self._pad = DigitPad(self._entered, digits, hidden=hidden)

    def build(self) -> Element:
        heading = Row(Button("", self.close, art="back", key="back").fixed(100), Label(self._title, theme.BUTTON))
        return self.card(Column(heading.fixed(theme.TARGET), self._pad.build()), 620, 740)

    def typed(self, text: str) -> None:
        self._pad.typed(text)

    def _entered(self, digits: str) -> None:
        self.close()
        self._then(digits)


class AskText(Screen):
    """A line from the on-screen keyboard or a real one."""

    def __init__(
        self, kiosk: Shell, title: str, then: Callable[[str], object], text: str = "", *, capitals: bool = True
    ) -> None:
        super().__init__(kiosk)
        self._title, self._then = title, then
        self._keyboard = Keyboard(self._entered, text, capitals=capitals)

    def build(self) -> Element:
        return self.page(self._title, "pencil", self._keyboard.build(self.kiosk.upright))

    def typed(self, text: str) -> None:
        self._keyboard.typed(text)

    def _entered(self, text: str) -> None:
        self.close()
        self._then(text)


class Wipe(Screen):
    """Has nothing to tap, so that the glass can be cleaned."""

    def __init__(self, kiosk: Shell) -> None:
        super().__init__(kiosk)
        self._until_s = kiosk.now() + WIPE_S

    def stamp(self) -> int:
        return math.ceil(self._until_s - self.kiosk.now())

    def tick(self) -> None:
        if self.stamp() <= 0:
            self.close()

    def build(self) -> Element:
        body = Column(Picture("wipe").share(1.5), Label("Wipe the glass!", theme.HUGE), Label(str(self.stamp()), 150))
        return Inset(Card(body, theme.pale(theme.BLUE), margin=80), 18)


def as_host(kiosk: Shell, action: Action) -> None:
    """Do it at once, or after the host code if there is one."""
    code = kiosk.controller.settings.host_code

    def entered(digits: str) -> None:
        if digits == code:
            action()
        else:
            kiosk.open(Notice(kiosk, "That is not the host code. Ask the host.", "lock"))

    if not code:
        action()
    elif code.isascii() and code.isdigit():
        kiosk.open(AskNumber(kiosk, "Host code", entered, digits=max(len(code), HOST_CODE_DIGITS), hidden=True))
    else:
        kiosk.open(AskText(kiosk, "Host code", entered, capitals=False))
