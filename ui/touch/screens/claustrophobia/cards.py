"""How a character is shown: its three spheres, and its card at the side of the match."""

from collections.abc import Callable

from rules.claustrophobia.state import SPHERES, Sphere
from rules.claustrophobia.view import CharacterSeat
from ui.art import theme
from ui.touch.screens.claustrophobia.art import SPHERE_COLOURS, SPHERE_ICONS
from ui.touch.screens.claustrophobia.context import ClaustrophobiaContext
from ui.touch.screens.frame.seats import seat_card
from ui.touch.widgets.basics import Card, Label, Picture
from ui.touch.widgets.layout import Box, Column, Element, Inset, Row, Split
from ui.touch.widgets.portraits import Badge


def spheres(seat: CharacterSeat, ringed: Sphere | None = None) -> Element:
    """The dice left in each sphere."""
    chips = (
        Card(
            Split(Picture(SPHERE_ICONS[sphere]), Label(str(seat.dice[sphere]), theme.BUTTON).share(1.15), gap=0),
            SPHERE_COLOURS[sphere] if seat.dice[sphere] else theme.GREY,
            margin=4,
            ringed=sphere == ringed,
        )
        for sphere in SPHERES
    )
    return Row(*chips, gap=4)


class Portrait(Element):
    """A character, with its face-down card, and where there is room its modifier and a mark for a note."""

    def __init__(self, screen: ClaustrophobiaContext, seat: CharacterSeat) -> None:
        super().__init__(Picture(screen.portrait(seat), bounce=seat.id in screen.squashed))
        self._seat = seat

    def arrange(self, box: Box) -> None:
        super().arrange(box)
        square = box.holding(1)
        if self._seat.face_down:
            self.put(Picture("card"), square.part(0.5, 0.45, 0.55, 0.55))
        if self._seat.note and square.width > 80 * box.unit:
            self.put(Picture("log"), square.part(0, 0.72, 0.28, 0.28))
        if self._seat.modifier and square.width > 80 * box.unit:
            plus = Card(Label(f"+{self._seat.modifier}", theme.SMALL + 3), theme.WHITE, margin=2)
            self.put(plus, square.part(0.75, 0.05, 0.25, 0.25).centred(44 * box.unit, 38 * box.unit))


def character_card(screen: ClaustrophobiaContext, seat: CharacterSeat) -> Element:
    """The combat sphere is ringed."""
    aim = seat.aim if screen.view.phase == "play" else None
    details = Label(seat.status, colour=theme.SOFT_INK) if seat.out else spheres(seat, aim)
    return seat_card(screen, seat, portrait=Portrait(screen, seat), details=details.share(2.4))


def name_tag(seat: CharacterSeat, size: float = theme.BUTTON) -> Element:
    return Row(Badge(seat.number).fixed(size * 1.2), Label(seat.own_name, size, lines=2), gap=4)


class SphereRow(Element):
    """A character beside a piece for each sphere, or above them in a tall place."""

    def __init__(self, screen: ClaustrophobiaContext, seat: CharacterSeat, each: Callable[[Sphere], Element]) -> None:
        super().__init__()
        self._seat, self._portrait, self._choices = seat, Portrait(screen, seat), Row(*map(each, SPHERES))

    def arrange(self, box: Box) -> None:
        wide, high = box.width / box.unit, box.height / box.unit
        name = name_tag(self._seat, theme.BODY)
        snug = high < 130 or (high <= 250 and 420 <= wide < 540)
        face: Element
        if high > 250:
            face = Column(self._portrait, name.fixed(44), self._choices.fixed(110), gap=4)
        elif wide < 420:
            face = Column(name.fixed(36), self._choices, gap=4)
        else:
            who = Column(self._portrait, name.fixed(36), gap=0)
            face = Row(who.share(1.24), Inset(self._choices, most=(420, 130)).share(2.4), gap=8)
        self.put(Card(face, theme.pale(theme.seat_colour(self._seat.number)), margin=6 if snug else 20), box)
