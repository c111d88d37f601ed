"""The live picture at full size, with the reach to each creature."""

from functools import partial

from rules.views import Figure
from ui.art import theme
from ui.controller.commands import Resurvey
from ui.touch.screens.base import Screen
from ui.touch.screens.frame.context import MatchContext
from ui.touch.widgets.basics import Button, Card, Label
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Column, Element, Row


class PictureScreen(Screen):
    """The picture as large as it goes, with a column of buttons."""

    def __init__(self, screen: MatchContext) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._table = screen, screen.table

    def stamp(self) -> object:
        return self._screen.stamp()

    def _around(self, picture: Element, side: Element) -> Element:
        return Column(picture.fixed(500), side) if self.kiosk.upright else Row(picture, side.fixed(290))


class MeasureScreen(PictureScreen):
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
