"""Telling the camera who is who. It finds the clay, and the players say whose each is, in any order."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.views import Figure
from ui.art import theme
from ui.art.clay import arc
from ui.controller.commands import Enrol
from ui.touch.screens.frame.context import MatchContext
from ui.touch.screens.frame.measuring import PictureScreen
from ui.touch.widgets.basics import Button, Card, Label
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Column, Element, Row
from ui.touch.widgets.live import LivePicture, Mark, Point, Stroke, Tag
from vision.figures.survey import Sighting

RING_PX = 50


class EnrolScreen(PictureScreen):
    """One piece of unnamed clay is marked at a time, and a tap on a name gives it that name.

    A tap in the picture marks other clay. Where only one name is left, that tap gives it the name too.
    """

    def __init__(self, screen: MatchContext, figures: Sequence[Figure]) -> None:
        super().__init__(screen)
        self._figures = list(figures)
        self._pager = Pager()
        self._tapped: Point | None = None
        self._passed_over = 0
        self._waiting: Figure | None = None
        self._error = ""

    def subject(self) -> object:
        return len(self._figures)

    def tick(self) -> None:
        camera = self._screen.match.camera
        if self._waiting is None or (camera.enrol_error is None and self._waiting.id not in camera.survey.figures):
            return
        if camera.enrol_error is None and len(self._figures) == 1:
            self.close()
        elif camera.enrol_error is None:
            self._figures.remove(self._waiting)
        self._waiting, self._tapped, self._error = None, None, camera.enrol_error or ""
        self.redraw()

    def build(self) -> Element:
        side: Element = Card(Label("Looking…", 36))
        if self._waiting is None:
            side = Tiles(map(self._name, self._figures), self._pager, (240, 88), (380, 110))
        buttons = [Button("Skip", self.close, art="next", key="skip")]
        if len(self._unnamed) > 1 and self._waiting is None:
            buttons.insert(0, Button("Not that one", self._pass_over, key="another"))
        picture = LivePicture(self._table.feed, [*self._table.outlines(), *self._marks()], self._pointed)
        hint = Label(self._hint(), colour=theme.INK if self._error else theme.SOFT_INK)
        below = Row(hint, *(button.fixed(200) for button in buttons)).fixed(theme.TARGET)
        title = f"Which is {self._figures[0].name}?" if len(self._figures) == 1 else "Whose is this?"
        return self.page(title, "camera", Column(self._around(picture, side), below))

    @property
    def _unnamed(self) -> list[Sighting]:
        """From left to right, so that the players can tell whose turn is next."""
        return sorted(self._table.survey.unnamed, key=lambda clay: clay.centre_px)

    @property
    def _marked(self) -> Point | None:
        unnamed = self._unnamed
        return self._tapped or (unnamed[self._passed_over % len(unnamed)].centre_px if unnamed else None)

    def _hint(self) -> str:
        if error := self._error or self._table.survey.error:
            return error
        if self._marked is None:
            return "Stand the creatures on the table, a little apart, and take your hands away."
        return "Tap its name, or tap other clay in the picture."

    def _marks(self) -> Iterator[Mark]:
        marked = self._marked
        for clay in self._unnamed:
            is_marked = clay.centre_px == marked
            yield Stroke(
                [*clay.outline_px, clay.outline_px[0]], *((theme.YELLOW, 3) if is_marked else (theme.WHITE, 1.1))
            )
        if marked is not None:
            yield Tag(marked, "This one", theme.YELLOW)
        if self._tapped is not None:
            yield Stroke(arc(*self._tapped, RING_PX, 0, 360), theme.YELLOW, 4)

    def _name(self, figure: Figure) -> Element:
        seat = self._screen.seat(figure.seat)
        assert seat is not None
        colour = theme.DOUGH if self._marked is None else theme.pale(theme.seat_colour(seat))
        note, key = f"by {seat.player}" if seat.player else "", f"whose/{figure.id}"
        return Button(figure.name, partial(self._enrol, figure), note=note, key=key, colour=colour, size=32)

    def _pass_over(self) -> None:
        self._passed_over += self._tapped is None
        self._tapped, self._error = None, ""

    def _pointed(self, x_px: float, y_px: float) -> None:
        if self._waiting is None:
            self._tapped, self._error = (x_px, y_px), ""
            if len(self._figures) == 1:
                self._enrol(self._figures[0])

    def _enrol(self, figure: Figure) -> None:
        if (marked := self._marked) is None:
            self._error = f"Tap {figure.name} in the picture first."
        elif self._screen.match.submit(Enrol(figure.id, *marked)):
            self._waiting, self._error = figure, ""
