"""What every screen and sheet is."""

from collections.abc import Callable
from typing import Protocol

from ui.art import theme
from ui.controller.app import Controller
from ui.controller.match import Match
from ui.touch.widgets.basics import Action, Art, Button, Caption, Card, Label, Wash
from ui.touch.widgets.layout import Column, Element, Inset, Row
from ui.web.sharing import Sharing


class Shell(Protocol):
    """What a screen may ask of the kiosk that shows it. `touched_s` is the time of the last tap, by `now`."""

    controller: Controller
    sharing: Sharing
    touched_s: float

    @property
    def top(self) -> "Screen": ...

    @property
    def upright(self) -> bool: ...

    @property
    def lively(self) -> bool:
        """Whether things may bounce."""

    def now(self) -> float: ...

    def open(self, screen: "Screen") -> None:
        """Put a screen or a sheet on top, until it closes."""

    def close(self, screen: "Screen") -> None:
        """Take a screen away, with whatever was opened over it."""

    def return_to(self, screen: "Screen") -> None:
        """Take away whatever was opened over a screen."""

    def go_home(self) -> None: ...

    def play(self, opening: Callable[[], Match]) -> None:
        """Show the match that `opening` starts or resumes, or say why it cannot."""

    def tell(self, text: str) -> None: ...

    def sound(self, name: str) -> None: ...

    def say(self, text: str) -> None:
        """Speak in place of whatever is being said. With no text, just stop."""

    def ask_to_quit(self) -> None: ...

    def surprise(self) -> None:
        """Say that the question changed with no tap, as when the camera answers it."""


class Screen:
    """Keeps its own state, and describes itself in `build`.

    It is built again after each tap on it, after `redraw`, and whenever `stamp` gives something new.
    """

    is_sheet = False
    may_sleep = False

    def __init__(self, kiosk: Shell) -> None:
        self.kiosk = kiosk
        self.revision = 0

    def build(self) -> Element:
        raise NotImplementedError

    def stamp(self) -> object:
        """Whatever is shown that can change with no tap."""
        return None

    def subject(self) -> object:
        """What a tap would answer. If it changes between landing and lifting, the tap is dropped."""
        return None

    def shorten(self, text: str) -> str:
        """Applied to all text on this screen and those opened over it."""
        return text

    def tick(self) -> None:
        """Called once a frame, also while something else is on top."""

    def typed(self, text: str) -> None:
        """From a real keyboard; backspace is `\\b` and enter is `\\n`."""

    def closed(self) -> None:
        """Called once, as the screen goes."""

    def redraw(self) -> None:
        self.revision += 1

    def close(self) -> None:
        self.kiosk.close(self)

    def close_then(self, action: Action) -> None:
        self.close()
        action()

    def page(self, title: str, art: Art | None, body: Element, *buttons: Element | None) -> Element:
        """A whole screen: Back and a title on top, and any buttons at the bottom."""
        back = Button("Back", self.close, art="back", key="back").fixed(200)
        heading = Row(
            back, Caption(title, art, size=theme.HEADING), None if self.kiosk.upright else Element().fixed(200)
        )
        bar = Row(*buttons)
        return Inset(Column(heading.fixed(theme.TARGET), body, bar.fixed(theme.TARGET) if bar.parts else None), 18)


class Sheet(Screen):
    """A card over the dimmed screen below."""

    is_sheet = True

    def heading(self, title: str | Element, end: Element | None = None) -> Element:
        """Back, and a title."""
        back = Button("Back", self.close, art="back", key="back").fixed(190)
        return Row(back, Label(title, theme.HEADING) if isinstance(title, str) else title, end).fixed(theme.TARGET)

    def card(self, body: Element, width: float = 760, height: float = 440) -> Element:
        return Element(Wash(theme.INK, 0.6), Inset(Card(body, theme.CREAM, margin=34), 14, most=(width, height)))
