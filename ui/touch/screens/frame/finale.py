"""The end of a match."""

import random
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from rules.prompts import Act
from rules.views import Seat
from ui.art import theme
from ui.controller.errors import SaveError
from ui.controller.files import recap_folder
from ui.touch.screens.frame.panels import Panel
from ui.touch.screens.saved import Saved
from ui.touch.widgets import paint
from ui.touch.widgets.basics import Art, Button, Card, Label, Picture
from ui.touch.widgets.layout import Box, Column, Element, Grid, Inset, Row, Split
from ui.touch.widgets.portraits import Badge

FEW_ROWS = 4
"""A scoreboard with no more than this has tall rows."""


class Confetti(Element):
    """Crumbs of clay, which lie still."""

    def arrange(self, box: Box) -> None:
        chance = random.Random(7)
        for crumb in range(46):
            side = chance.uniform(12, 26) * box.unit
            x, y = box.x + chance.random() * (box.width - side * 1.5), box.y + chance.random() * (box.height - side)
            paint.slab(self.canvas, Box(x, y, side * chance.uniform(1, 1.5), side, box.unit), theme.playful(crumb))


class _Crowned(Element):
    def __init__(self, portrait: Art, bounce: bool) -> None:
        super().__init__()
        self._portrait = Picture(portrait, bounce=bounce)

    def arrange(self, box: Box) -> None:
        box = box.holding(0.84)
        self.put(self._portrait, box.part(0, 0.16, 1, 0.84))
        self.put(Picture("crown"), box.part(0, 0.02, 1, 0.3))


class Finale(Panel[Act]):
    """The winners, crowned. A game gives its own figures in `scores`."""

    seated = False

    def scores(self) -> Element:
        lines = (f"{seat.name}: {seat.status}" for seat in self.screen.view.seats if seat.status)
        return Card(Label("\n".join(lines)), margin=24)

    def scoreboard(
        self, columns: Mapping[str, float], rows: Sequence[tuple[Seat, Sequence[Element | int | str]]]
    ) -> Element:
        """`columns` are titles and their widths. Winners come first, and otherwise the rows keep their order."""

        def line(*start: Element, cells: Iterable[Element]) -> Element:
            return Row(*start, *(cell.fixed(wide) for cell, wide in zip(cells, columns.values(), strict=True)), gap=6)

        lines = (
            line(
                Badge(seat).fixed(46),
                Picture(self.screen.portrait(seat)).fixed(70),
                Label(seat.name, 34, align="left", lines=2),
                cells=(cell if isinstance(cell, Element) else Label(str(cell), 34, lines=1) for cell in cells),
            ).fixed(110 if len(rows) <= FEW_ROWS else 76)
            for seat, cells in sorted(rows, key=lambda row: row[0].id not in self.screen.view.winners)
        )
        titles = line(Element(), cells=(Label(title, theme.SMALL, colour=theme.SOFT_INK) for title in columns))
        return Inset(Card(Column(titles.fixed(56), *lines, gap=3), margin=24), most=(800, 120 + 116 * len(rows)))

    def nobody(self) -> Element:
        """What stands in the winners' place when there are none."""
        return Picture("splat")

    def build(self) -> Element:
        view = self.screen.view
        recap = Button("Save the story", self._save_recap, art="log", key="recap", colour=theme.BLUE)
        winners = [seat for seat in view.seats if seat.id in view.winners]
        heroes = (
            Grid((_Crowned(self.screen.portrait(seat), self.kiosk.lively) for seat in winners), (440, 540), gap=4)
            if winners
            else self.nobody()
        )
        glory = Column(Element(Confetti(), heroes), Label(view.headline, theme.HUGE, lines=2).fixed(130), gap=0)
        return Split(glory, Column(self.scores(), recap.fixed(theme.TARGET)))

    def onward(self) -> Element:
        again = partial(self.kiosk.play, partial(self.kiosk.controller.rematch, self.match.match.name))
        return Button("Play again", again, art="again", key="rematch", colour=theme.GREEN)

    def _save_recap(self) -> None:
        from ui.recap.export import write_recap  # Few matches need it, and start-up should not wait for it.

        try:
            path = write_recap(self.match.match, recap_folder(), drawing=self.screen.drawing)
        except SaveError as problem:
            self.kiosk.tell(str(problem))
        else:
            self.kiosk.open(Saved(self.kiosk, path, "The story is saved"))
