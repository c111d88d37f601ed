"""The live picture at full size: measuring, and telling the camera who is who."""

from collections.abc import Sequence
from functools import partial

from rules.views import Figure
from ui.art import theme
from ui.art.clay import arc
from ui.controller.commands import Enrol, Resurvey
from ui.touch.screens.base import Screen
from ui.touch.screens.frame.context import MatchContext
from ui.touch.widgets.basics import Button, Card, Label, Picture
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row
from ui.touch.widgets.live import LivePicture, Point, Stroke

HEIGHTS_IN_FINGERS = range(1, 7)


class _PictureScreen(Screen):
    """The picture as large as it goes, with a column of buttons."""

    def __init__(self, screen: MatchContext) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._table = screen, screen.table

    def stamp(self) -> object:
        return self._screen.stamp()

    def _around(self, picture: Element, side: Element) -> Element:
        return Column(picture.fixed(500), side) if self.kiosk.upright else Row(picture, side.fixed(290))


class MeasureScreen(_PictureScreen):
    """Reach from the active creature to each of the others."""

    def __init__(self, screen: MatchContext) -> None:
        super().__init__(screen)
        self._pager = Pager()
        screen.match.submit(Resurvey())

    def tick(self) -> None:
        if self._screen.match.refusal is not None or self._screen.match.doubt is not None:
            self.close()

    def build(self) -> Element:
        measures = self._screen.match.view.devices.measures
        tiles = Tiles(map(self._tile, self._screen.view.figures), self._pager, (240, 88), (380, 110))
        side = tiles if measures else Card(Label("To measure, use Set up table on the home screen. Hands work too."))
        hint = (
            "Tap a creature, then where it should go."
            if self.kiosk.controller.demo
            else "Tap a name if it is on the wrong clay."
        )
        note = Label(self._table.survey.error or (hint if measures else ""), colour=theme.SOFT_INK)
        return self.page("Measure", "ruler", self._around(Column(self._table.large(), note.fixed(60), gap=0), side))

    def _tile(self, figure: Figure) -> Element:
        survey, hand = self._table.survey, self._screen.match.camera.hand
        gaps = filter(None, (survey.gap(active.id, figure.id) for active in self._table.active_figures()))
        gap, colour = min(gaps, key=lambda gap: gap.mm, default=None), theme.WHITE
        text, note = figure.name, ""
        if figure.id not in self._screen.match.camera.places:
            text, note, colour = f"Which is {figure.name}?", "Not in sight: use hands", theme.DOUGH
        elif figure.seat == self._screen.view.active:
            note = f"{figure.handspans_left or 0:.3g} handspans left"
        elif gap is not None:
            verdict, colour = self._table.reach(gap)
            near = gap.mm < hand.handspan_mm / 2
            note = f"{verdict}: " + (
                f"{hand.fingers(gap.mm):.1f} fingers" if near else f"{hand.handspans(gap.mm):.1f} spans"
            )
        find = partial(self._screen.find, [figure])
        return Button(text, find, note=note, key=f"find/{figure.id}", colour=theme.pale(colour), size=32)


class FindScreen(_PictureScreen):
    """For each figure, a tap on its clay and then its height."""

    def __init__(self, screen: MatchContext, figures: Sequence[Figure]) -> None:
        super().__init__(screen)
        self._figures = list(figures)
        self._point: Point | None = None
        self._waiting = False
        self._error = ""

    def subject(self) -> object:
        return self._figures[0].id

    def tick(self) -> None:
        camera = self._screen.match.camera
        if self._waiting and camera.enrol_error is not None:
            self._waiting, self._point, self._error = False, None, camera.enrol_error
            self.redraw()
        elif self._waiting and self._figures[0].id in camera.survey.figures:
            self._next()

    def build(self) -> Element:
        name = self._figures[0].name
        marks = self._table.marks()
        seat = self._screen.seat(self._figures[0].seat)
        assert seat is not None
        ask = self._error or f"Stand {name} on the mat, and tap it in the picture."
        if self.kiosk.controller.demo is not None and not self._error:
            ask = "Tap the clay of this colour in the picture."
        colour = theme.pale(theme.seat_colour(seat))
        side: Element = Card(Column(Picture(self._screen.drawing(seat)), Label(ask, 36)), colour, margin=24)
        if self._point is not None:
            marks.append(Stroke(arc(*self._point, 50, 0, 360), theme.YELLOW, 4))
            side = Card(Label("Looking…", 36)) if self._waiting else self._heights()
        skip = Button("Skip", self._next, art="next", key="skip").fixed(theme.TARGET)
        picture = LivePicture(self._table.feed, marks, self._pointed)
        return self.page(
            f"Which is {name}?",
            "camera",
            self._around(picture, Inset(Column(side, skip), most=(620, 700 if not self.kiosk.upright else 520))),
        )

    def _heights(self) -> Element:
        chips = (
            Button(
                str(fingers),
                partial(self._enrol, fingers),
                key=f"height/{fingers}",
                colour=theme.playful(fingers),
                size=theme.PROMPT,
            )
            for fingers in HEIGHTS_IN_FINGERS
        )
        return Column(Label("How many fingers tall?", theme.BUTTON).fixed(100), Grid(chips, (150, 130)))

    def _pointed(self, x_px: float, y_px: float) -> None:
        if not self._waiting:
            self._point, self._error = (x_px, y_px), ""
            demo, hand = self.kiosk.controller.demo, self._screen.match.camera.hand
            if demo is not None and (height_mm := demo.height_mm(self._point)) is not None:
                self._enrol(round(hand.fingers(height_mm)))

    def _enrol(self, fingers: int) -> None:
        assert self._point is not None
        self._waiting = self._screen.match.submit(Enrol(self._figures[0].id, *self._point, fingers))

    def _next(self) -> None:
        self._waiting, self._point, self._error = False, None, ""
        self.redraw()
        if len(self._figures) == 1:
            self.close()
        else:
            del self._figures[0]
