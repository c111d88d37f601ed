"""After the bell: the awards to confirm, and how everybody came out of it."""

from functools import partial

from rules.street_fighter.awards import AWARDS, gain_phrase, total
from rules.street_fighter.view import FighterSeat
from ui.art import theme
from ui.touch.screens.frame.finale import Finale
from ui.touch.screens.street_fighter.art import likeness
from ui.touch.screens.street_fighter.context import StreetFighterContext
from ui.touch.screens.street_fighter.ringside import OptionsPanel
from ui.touch.widgets.basics import Button, Label, Picture
from ui.touch.widgets.controls import Tiles
from ui.touch.widgets.layout import Column, Element, Grid, Row
from ui.touch.widgets.portraits import Badge

_MOST_DEEDS = 7


class AwardsPanel(OptionsPanel):
    """A card for each fighter. Tapping one opens the whole table of awards, to tick and untick."""

    @property
    def _open(self) -> FighterSeat | None:
        return next((seat for seat in self.screen.view.seats if seat.id == self.screen.awarding), None)

    def needs_room(self) -> bool:
        return True

    def title(self) -> str:
        seat = self._open
        return self.screen.view.headline if seat is None else f"{seat.name}: {_gain(seat)}"

    def body(self) -> Element:
        if (seat := self._open) is not None:
            return Tiles(map(partial(self._row, seat), AWARDS), self.screen.award_pages, (280, 100), (400, 130))
        cards = Tiles(map(self._card, self.screen.view.seats), self.pager, (230, 230), (600, 520))
        return Column(cards, Label("Did I miss anything? Tap a fighter to change their awards.", 26).fixed(36), gap=6)

    def onward(self) -> Element:
        if self._open is not None:
            return Button(
                "Done", partial(setattr, self.screen, "awarding", None), art="yes", key="done", colour=theme.GREEN
            )
        return self.button(self.prompt.option("confirm"), "Confirm", theme.GREEN, art="yes")

    def _card(self, seat: FighterSeat) -> Element:
        deeds = [f"{AWARDS[row].deed}: {AWARDS[row].worth}" for row in seat.awards]
        listed = len(self.screen.view.seats) <= 3
        if len(deeds) > _MOST_DEEDS:
            deeds[_MOST_DEEDS - 1 :] = [f"and {len(deeds) - _MOST_DEEDS + 1} more"]
        face = Column(
            Picture(self.screen.portrait(seat)).share(1.1),
            Row(Badge(seat).fixed(42), Label(seat.name, theme.BUTTON, lines=1), gap=4).fixed(46),
            Label(_gain(seat), 32).fixed(64),
            Label("\n".join(deeds), 25, colour=theme.SOFT_INK) if listed and deeds else None,
            gap=0,
        )
        tapped, colour = partial(setattr, self.screen, "awarding", seat.id), theme.pale(theme.seat_colour(seat.number))
        return Button(seat.name, tapped, key=f"change/{seat.id}", colour=colour, face=face, margin=18)

    def _row(self, seat: FighterSeat, row: str) -> Element:
        award, on = AWARDS[row], row in seat.awards
        colour = theme.GREEN if award.honor + award.glory > 0 else theme.RED
        return Button(
            award.deed,
            partial(self.screen.follow, f"change/{seat.id}", f"row/{row}"),
            art="yes" if on else None,
            note=award.worth,
            key=f"row/{row}",
            colour=colour if on else theme.pale(colour),
            ringed=on,
            size=26,
            margin=10,
        )


class Result(Finale):
    screen: StreetFighterContext

    def nobody(self) -> Element:
        seats = self.screen.view.seats
        pictures = (Picture(likeness(seat, facing_left=place % 2 == 1)) for place, seat in enumerate(seats))
        return Grid(pictures, (340, 340), gap=0)

    def scores(self) -> Element:
        seats = sorted(self.screen.view.seats, key=lambda seat: -seat.health)
        columns = {"Best hit": 76, "Honor": 70, "Glory": 66, "Rank": 66, "": 26}
        return self.scoreboard(columns, [(seat, _figures(seat)) for seat in seats])


def _gain(seat: FighterSeat) -> str:
    """What the sheet gains, which is less than a penalty if it has too few points to lose."""
    phrase = gain_phrase(total(seat.awards), (seat.honor, seat.glory))
    return phrase[0].upper() + phrase[1:]


def _figures(seat: FighterSeat) -> list[Element | int | str]:
    points = (f"{points:+}".replace("-", "−") if points else "0" for points in (seat.honor, seat.glory))
    change = Picture("up" if seat.rank_change > 0 else "down") if seat.rank_change else Element()
    return [seat.best_hit, *points, seat.rank, change]
