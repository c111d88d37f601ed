"""What every screen and sheet is."""

from typing import TYPE_CHECKING

from ui.touch import theme
from ui.touch.widgets.basics import Art, Button, Caption, Card, Wash
from ui.touch.widgets.layout import Column, Element, Inset, Row

if TYPE_CHECKING:
    from ui.touch.kiosk import Kiosk


class Screen:
    """Keeps its own state, and describes itself in `build`.

    It is built again after each tap on it, after `redraw`, and whenever `stamp` gives something new.
    """

    is_sheet = False
    may_sleep = False

    def __init__(self, kiosk: "Kiosk") -> None:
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

    def card(self, body: Element, width: float = 760, height: float = 440) -> Element:
        return Element(Wash(theme.INK, 0.6), Inset(Card(body, theme.CREAM, margin=34), 14, most=(width, height)))
