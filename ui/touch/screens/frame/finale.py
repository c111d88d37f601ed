"""The end of a match."""

import random
from functools import partial

from hardware.home import home_folder
from hardware.saves import SaveError
from rules.prompts import Act
from ui.touch import theme
from ui.touch.screens.frame.panels import Panel
from ui.touch.screens.sheets import Notice
from ui.touch.widgets import paint
from ui.touch.widgets.basics import Art, Button, Card, Picture, Words
from ui.touch.widgets.layout import Box, Column, Grid, Piece, Row, Split


class Confetti(Piece):
    """Crumbs of clay, which lie still."""

    def arrange(self, box: Box) -> None:
        chance = random.Random(7)
        for crumb in range(46):
            side = chance.uniform(12, 26) * box.unit
            x, y = box.x + chance.random() * (box.width - side * 1.5), box.y + chance.random() * (box.height - side)
            paint.slab(self.canvas, Box(x, y, side * chance.uniform(1, 1.5), side, box.unit), theme.playful(crumb))


class _Crowned(Piece):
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

    def scores(self) -> Piece:
        lines = (f"{seat.name}: {seat.status}" for seat in self.screen.view.seats if seat.status)
        return Card(Words("\n".join(lines)), margin=24)

    def nobody(self) -> Piece:
        """What stands in the winners' place when there are none."""
        return Picture("splat")

    def buttons(self) -> list[Piece]:
        """Under the scores."""
        return [Button("Save the story", self._save_recap, art="log", key="recap", colour=theme.BLUE)]

    def build(self) -> Piece:
        view, buttons = self.screen.view, Row(*self.buttons())
        winners = [seat for seat in view.seats if seat.id in view.winners]
        heroes = (
            Grid((_Crowned(self.screen.portrait(seat), self.kiosk.lively) for seat in winners), (440, 540), gap=4)
            if winners
            else self.nobody()
        )
        glory = Piece(Column(Piece(Confetti(), heroes), Words(view.headline, theme.HUGE, lines=2).fixed(130), gap=0))
        return Split(glory, Column(self.scores(), buttons.fixed(theme.TARGET) if buttons.parts else None))

    def onward(self) -> Piece:
        again = partial(self.kiosk.play, partial(self.kiosk.venue.rematch, self.match.name))
        return Button("Play again", again, art="again", key="rematch", colour=theme.GREEN)

    def _save_recap(self) -> None:
        from ui.recap.export import write_recap  # Few matches need it, and start-up should not wait for it.

        try:
            path = write_recap(self.match, home_folder() / "recaps", drawing=self.screen.drawing)
        except SaveError as problem:
            self.kiosk.tell(str(problem))
        else:
            self.kiosk.open(Notice(self.kiosk, f"Open this file in any browser:\n{path}", "log", "Saved!"))
