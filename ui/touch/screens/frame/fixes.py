"""The Clay Master's rulings: first whose, then which."""

from functools import partial

from rules.ruleset import Fix
from rules.views import Seat
from ui.art import theme
from ui.touch.screens.base import Screen
from ui.touch.screens.frame.context import MatchContext
from ui.touch.screens.sheets import AskNumber, AskText
from ui.touch.widgets.basics import Button, Label
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Column, Element, Grid


class FixScreen(Screen):
    def __init__(self, screen: MatchContext) -> None:
        super().__init__(screen.kiosk)
        self._screen = screen
        self._seat: str | None = None
        self._pager = Pager()

    def stamp(self) -> object:
        return self._screen.subject()

    def build(self) -> Element:
        fixes = self._screen.match.view.fixes
        seats = [seat for seat in self._screen.view.seats if any(fix.seat == seat.id for fix in fixes)]
        table = Button("Table", partial(self._select, None), art="people", key="tab/table", size=26, margin=8)
        table.ringed = self._seat is None
        tiles = [
            Button(
                fix.label,
                partial(self._picked, fix),
                art=self._screen.fix_art(fix),
                key=fix.id,
                colour=theme.playful(index),
                size=32,
            )
            for index, fix in enumerate(fix for fix in fixes if fix.seat == self._seat)
        ]
        tabs = Grid([table, *map(self._tab, seats)], (190, 130))
        body = Tiles(tiles, self._pager, (240, 92), (400, 120)) if tiles else Label("Nothing to fix here just now.")
        return self.page(
            "Fix", "fix", Column(tabs.fixed(130 if len(seats) < 4 else 300 if self.kiosk.upright else 194), body)
        )

    def _tab(self, seat: Seat) -> Element:
        return Button(
            seat.name,
            partial(self._select, seat.id),
            art=self._screen.portrait(seat),
            key=f"tab/{seat.id}",
            colour=theme.pale(theme.seat_colour(seat)),
            ringed=seat.id == self._seat,
            size=26,
            margin=8,
        )

    def _select(self, seat: str | None) -> None:
        self._seat, self._pager = seat, Pager()

    def _picked(self, fix: Fix) -> None:
        if fix.takes == "number":
            self.kiosk.open(AskNumber(self.kiosk, fix.label, lambda digits: self._make(fix, int(digits))))
        elif fix.takes == "text":
            self.kiosk.open(AskText(self.kiosk, fix.label, partial(self._make, fix)))
        else:
            self._make(fix, None)

    def _make(self, fix: Fix, value: object) -> None:
        if self._screen.match.fix(fix.id, value):
            self.close()
        else:
            self._screen.tell_refusal()
