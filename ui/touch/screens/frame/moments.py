"""Something that the whole table should look up for. It needs no tap, and a tap only ends it."""

from ui.art import theme
from ui.art.theme import Colour
from ui.touch.screens.base import Screen, Sheet
from ui.touch.screens.frame.finale import Confetti
from ui.touch.widgets.basics import Art, Card, Label, Picture, Spot, Wash
from ui.touch.widgets.layout import Column, Element, Inset, Row

SHORTEST_S = 1.2


class Moment(Sheet):
    """It goes after `seconds`, or sooner if play moves on. Thrown dice count meanwhile."""

    def __init__(
        self, screen: Screen, title: str, text: str, *art: Art, colour: Colour, seconds: float = 3, party: bool = True
    ) -> None:
        super().__init__(screen.kiosk)
        self.seconds = seconds
        self._screen, self._subject = screen, screen.subject()
        self._words, self._art, self._colour, self._party = (title, text), art, colour, party
        self._since_s = self.kiosk.now()

    def tick(self) -> None:
        if self.kiosk.top is not self:
            self._since_s = self.kiosk.now()
        elif self.kiosk.now() - self._since_s >= (
            self.seconds if self._screen.subject() == self._subject else SHORTEST_S
        ):
            self.close()
            self.kiosk.surprise()

    def build(self) -> Element:
        title, text = self._words
        pictures = Row(*(Picture(art, bounce=self.kiosk.lively).fixed(250) for art in self._art))
        body = Column(
            Label(title, 84, lines=2).fixed(130),
            Element(Confetti() if self._party else None, pictures),
            Label(text, theme.BUTTON).fixed(110),
        )
        card = Inset(Card(body, self._colour, margin=34), 14, most=(900, 640))
        return Spot(Element(Wash(theme.INK, 0.6), card), self.close, "moment")
