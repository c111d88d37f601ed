"""The cards down the sides of a match."""

from functools import partial

from rules.views import Seat
from ui.art import theme
from ui.touch.screens.frame.context import MatchContext
from ui.touch.widgets.basics import Button, Label, Picture
from ui.touch.widgets.layout import Box, Column, Element, Inset, Row, Split
from ui.touch.widgets.portraits import Badge


class _Corner(Element):
    """A badge at the foot of a small portrait."""

    def arrange(self, box: Box) -> None:
        side = 34 * box.unit
        super().arrange(Box(box.x - side * 0.25, box.y - side * 0.1, side, side, box.unit))


class SeatFace(Element):
    """A badge, a name, a portrait and a few details, in a tall place or a low one."""

    def __init__(self, seat: Seat, name: str, portrait: Element, details: Element, mark: str | None = None) -> None:
        super().__init__()
        self._seat, self._name, self._portrait, self._details, self._mark = seat, name, portrait, details, mark

    def arrange(self, box: Box) -> None:
        high, wide = box.height / box.unit, box.width / box.unit
        badge = Badge(self._seat)
        if high > 190:
            name = Label(self._name, 36, lines=2)
            self.put(
                Column(Inset(self._portrait, 8, 4), name.fixed(48), self._details.fixed(min(high * 0.3, 86)), gap=0),
                box,
            )
            self.put(badge, Box(box.x, box.y + box.height - 46 * box.unit, 46 * box.unit, 46 * box.unit, box.unit))
        elif wide > 260:
            title = Row(badge.fixed(44), Label(self._name, 36, lines=1, align="left"), gap=6)
            self.put(
                Row(self._portrait.fixed(high), Column(title.fixed(min(46, high / 2)), self._details, gap=0), gap=6),
                box,
            )
        elif wide < 100 or high < 60:
            # One half of a divided creature has room only for its name and how it is doing.
            self.put(Split(Label(self._name, theme.SMALL, lines=2), self._details, gap=0), box)
        else:
            foot = Row(Element(self._portrait, _Corner(badge)), self._details, gap=0)
            self.put(Column(Label(self._name, lines=1).fixed(min(36, high * 0.4)), foot, gap=0), box)
        if self._mark is not None:
            side = 40 * box.unit
            self.put(
                Picture(self._mark),
                Box(box.x + box.width - side * 0.6, box.y + box.height - side * 0.62, side, side, box.unit),
            )


def seat_card(
    screen: MatchContext,
    seat: Seat,
    figure: str | None = None,
    *,
    name: str | None = None,
    portrait: Element | None = None,
    details: Element | None = None,
) -> Element:
    """Its key is `seat/` and the figure or player. The active seat has a dark rim, and the target a bullseye."""
    panel, active = screen.panel, screen.view.active == seat.id
    face = SeatFace(
        seat,
        seat.name if name is None else name,
        Picture(screen.portrait(seat)) if portrait is None else portrait,
        Label(seat.status, theme.SMALL) if details is None else details,
        "target" if panel.is_marked(seat, figure) else None,
    )
    colour = theme.blend(theme.GREY, theme.CREAM, 0.5) if seat.out else theme.pale(theme.seat_colour(seat))
    tapped = partial(panel.seat_tapped, seat, figure)
    return Button(
        seat.name, tapped, key=f"seat/{figure or seat.id}", colour=colour, face=face, ringed=active, margin=10
    )
