"""The pause after an attack, in which its winner tells how it went."""

from rules.events import Event
from ui.art import theme
from ui.controller.facts import EventFacts
from ui.touch.screens.base import Sheet
from ui.touch.screens.claustrophobia.context import ClaustrophobiaContext
from ui.touch.widgets.basics import Button, Label, Picture
from ui.touch.widgets.layout import Column, Element, Row


class Telling(Sheet):
    """It asks the rules nothing: the next question is open beneath it, and a throw that answers that also ends it."""

    def __init__(self, screen: ClaustrophobiaContext, result: Event) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._result, self._serial = screen, result, screen.subject()

    def tick(self) -> None:
        if self._screen.subject() != self._serial:
            self.close()

    def typed(self, text: str) -> None:
        self.close()

    def build(self) -> Element:
        facts = EventFacts.of(self._result)
        narrator = self._screen.character(facts.narrator)
        ask = "how does your attack succeed?" if facts.hits else "how do you hold it off?"
        top = Row(Picture(self._screen.portrait(narrator)).fixed(220), Label(f"{narrator.name}, {ask}", 58))
        done = Button("Go on", self.close, art="play", key="go_on", colour=theme.GREEN).fixed(320)
        return self.card(Column(top.share(2), Label(self._result.text), Row(done).fixed(100)), 900, 580)
