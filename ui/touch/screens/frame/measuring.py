"""The live picture at full size: measuring, and telling the camera who is who."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rules.prompts import Distance
from rules.views import Figure
from ui.touch import theme
from ui.touch.art.clay import arc
from ui.touch.screens.base import Screen
from ui.touch.widgets.basics import Button, Card, Label, Picture
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row
from ui.touch.widgets.live import LivePicture, Point, Stroke

if TYPE_CHECKING:
    from ui.touch.screens.frame.match import MatchScreen

HEIGHTS_IN_FINGERS = range(1, 7)


class _PictureScreen(Screen):
    """The picture as large as it goes, with a column of buttons."""

    def __init__(self, screen: "MatchScreen") -> None:
        super().__init__(screen.kiosk)
        self._screen, self._table = screen, screen.table

    def stamp(self) -> object:
        return self._screen.stamp()

    def _around(self, picture: Element, side: Element) -> Element:
        return Column(picture.fixed(500), side) if self.kiosk.upright else Row(picture, side.fixed(290))


class MeasureScreen(_PictureScreen):
    """Reach from the active creature to each of the others."""

    def __init__(self, screen: "MatchScreen") -> None:
        super().__init__(screen)
        self._pager = Pager()
        question = screen.match.referee.question
        if question is not None and not isinstance(question.prompt, Distance):
            screen.match.sensors.survey(question.serial)

    def tick(self) -> None:
        if self._screen.match.refusal is not None or self._screen.match.doubt is not None:
            self.close()

    def build(self) -> Element:
        measures = self._screen.match.sensors.status.measures
        tiles = Tiles(map(self._tile, self._screen.view.figures), self._pager, (240, 88), (380, 110))
        side = tiles if measures else Card(Label("To measure, use Set up table on the home screen. Hands work too."))
        hint = (
            "Tap a creature, then where it should go." if self.kiosk.demo else "Tap a name if it is on the wrong clay."
        )
        note = Label(self._table.survey.error or (hint if measures else ""), colour=theme.SOFT_INK)
        return self.page("Measure", "ruler", self._around(Column(self._table.large(), note.fixed(60), gap=0), side))

    def _tile(self, figure: Figure) -> Element:
        survey, hand = self._table.survey, self._screen.match.sensors.hand
        gaps = filter(None, (survey.gap(active.id, figure.id) for active in self._table.active_figures()))
        gap, colour = min(gaps, key=lambda gap: gap.mm, default=None), theme.WHITE
        text, note = figure.name, ""
        if self._screen.match.following.tracks.place(figure.id) is None:
            text, note, colour = f"Which is {figure.name}?", "Not in sight: use hands", theme.DOUGH
        elif figure.seat == self._screen.view.active:
            note = f"{figure.handspans_left or 0:.3g} handspans left"
        elif gap is not None:
            word, colour = self._table.reach(gap)
            near = gap.mm < hand.handspan_mm / 2
            note = f"{word}: " + (
                f"{hand.fingers(gap.mm):.1f} fingers" if near else f"{hand.handspans(gap.mm):.1f} spans"
            )
        find = partial(self._table.find, [figure])
        return Button(text, find, note=note, key=f"find/{figure.id}", colour=theme.pale(colour), size=32)


class FindScreen(_PictureScreen):
    """For each figure, a tap on its clay and then its height."""

    def __init__(self, screen: "MatchScreen", figures: Sequence[Figure]) -> None:
        super().__init__(screen)
        self._figures = list(figures)
        self._point: Point | None = None
        self._waiting = False
        self._error = ""

    def subject(self) -> object:
        return self._figures[0].id

    def tick(self) -> None:
        following = self._screen.match.following
        if self._waiting and following.error is not None:
            self._waiting, self._point, self._error = False, None, following.error
            self.redraw()
        elif self._waiting and self._figures[0].id in following.tracks.survey.figures:
            self._next()

    def build(self) -> Element:
        name = self._figures[0].name
        marks = self._table.marks()
        seat = self._screen.seat(self._figures[0].seat)
        assert seat is not None
        ask = self._error or f"Stand {name} on the mat, and tap it in the picture."
        if self.kiosk.demo is not None and not self._error:
            ask = "Tap the clay of this colour in the picture."
        colour = theme.pale(theme.seat_colour(seat.number))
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
            # Nobody can lay fingers against a drawn creature, so the demo does it.
            demo, hand = self.kiosk.demo, self._screen.match.sensors.hand
            if demo is not None and (index := demo.creature_at(self._point)) is not None:
                self._enrol(round(hand.fingers(demo.creatures[index].height_mm)))

    def _enrol(self, fingers: int) -> None:
        assert self._point is not None
        self._screen.match.following.error = None
        self._screen.match.enrol(self._figures[0].id, *self._point, fingers)
        self._waiting = True

    def _next(self) -> None:
        self._waiting, self._point, self._error = False, None, ""
        self.redraw()
        if len(self._figures) == 1:
            self.close()
        else:
            del self._figures[0]
