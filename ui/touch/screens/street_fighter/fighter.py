"""A fighter's whole sheet, to read during a fight. A tap on a trait corrects it."""

from functools import partial

from rules.street_fighter.fixes import TRAITS, trait_fix
from rules.street_fighter.maneuvers import FLAGS, Maneuver
from rules.street_fighter.ratings import Rating, rated
from rules.street_fighter.sheet import subject_of
from rules.street_fighter.view import FighterSeat
from ui.art import theme
from ui.touch.screens.base import Screen
from ui.touch.screens.sheets import AskNumber
from ui.touch.screens.street_fighter.art import GROUP_COLOURS, TECHNIQUES
from ui.touch.screens.street_fighter.context import StreetFighterContext
from ui.touch.widgets import paint
from ui.touch.widgets.basics import Action, Button, Card, Label, Picture
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Box, Column, Element, Grid, Row

MOST_DOTS = 10
_TABS = {"traits": "Traits", "specials": "Specials", "career": "Career and notes"}


class Dots(Element):
    """Filled dots, then those that BioChem adds, then small ones up to `most`."""

    def __init__(self, filled: int, most: int, added: int = 0) -> None:
        super().__init__()
        self._filled, self._added, self._count = filled, added, max(most, filled + added)

    def arrange(self, box: Box) -> None:
        side = min(box.height, box.width / self._count, 26 * box.unit)
        row = box.centred(side * self._count, side)
        for dot in range(self._count):
            full = dot < self._filled + self._added
            colour = theme.INK if dot < self._filled else theme.ALARM if full else theme.SOFT_INK
            across = side * (0.84 if full else 0.3)
            paint.slab(self.canvas, row.part(dot / self._count, 0, 1 / self._count, 1).centred(across, across), colour)


def rating_tile(rating: Rating, written: int, now: int, action: Action | None, ringed: bool = False) -> Element:
    """With what it counts as now in brackets, if that differs."""
    value = str(written) if now == written else f"{written} ({now})"
    top = Row(
        Label(rating.name, 28, align="left", lines=2), Label(value, 36, align="right", lines=1).share(0.42), gap=2
    )
    dots = Dots(min(written, now), rating.most, max(0, now - written)) if rating.most <= MOST_DOTS else None
    face = Column(top.share(1.9), dots, gap=0)
    colour = GROUP_COLOURS[rating.group] if ringed else theme.pale(GROUP_COLOURS[rating.group])
    if action is None:
        return Card(face, colour, margin=14)
    return Button(rating.name, action, key=f"rating/{rating.id}", colour=colour, face=face, ringed=ringed)


class FighterPage(Screen):
    def __init__(self, screen: StreetFighterContext, seat: str) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._id = screen, seat
        self._tab, self._pager = next(iter(_TABS)), Pager()

    def stamp(self) -> object:
        return self._screen.subject()

    def build(self) -> Element:
        seat = next(seat for seat in self._screen.view.seats if seat.id == self._id)
        plan = f"{seat.plan} at Speed {seat.speed}" * bool(seat.plan)
        now = Label(". ".join(filter(None, [seat.sheet.style, seat.status, plan])) + ".", 28, lines=2)
        body = {"traits": self._traits, "specials": self._specials, "career": self._career}[self._tab](seat)
        tabs = (
            Button(
                text,
                partial(self._turn_to, tab),
                key=f"tab/{tab}",
                colour=theme.YELLOW if tab == self._tab else theme.DOUGH,
                ringed=tab == self._tab,
                size=30,
            )
            for tab, text in _TABS.items()
        )
        return self.page(seat.name, self._screen.portrait(seat), Column(now.fixed(64), body, gap=6), *tabs)

    def _turn_to(self, tab: str) -> None:
        self._tab, self._pager = tab, Pager()

    def _rating(self, seat: FighterSeat, rating: Rating) -> Element:
        fix, written = trait_fix(seat.id, rating.id), seat.sheet.ratings[rating.id]
        fixable = any(each.id == fix for each in self._screen.match.view.fixes)
        title = f"{rating.name}, from {rating.least} to {rating.most}"
        ask = partial(self.kiosk.open, AskNumber(self.kiosk, title, partial(self._fix, fix), digits=2))
        return rating_tile(rating, written, seat.sheet.traits.get(rating.id, written), ask if fixable else None)

    def _fix(self, fix: str, digits: str) -> None:
        if not self._screen.match.fix(fix, int(digits)):
            self._screen.tell_refusal()

    def _traits(self, seat: FighterSeat) -> Element:
        hint = Label("Tap a trait to fix it", 26, colour=theme.SOFT_INK) if self._screen.view.fighting else None
        return Grid([*(self._rating(seat, each) for each in TRAITS), hint], (300, 130), least=(200, theme.TARGET))

    def _specials(self, seat: FighterSeat) -> Element:
        if not seat.sheet.specials:
            return Label("No special maneuvers.", theme.HEADING, colour=theme.SOFT_INK)
        return Tiles(map(_special, seat.sheet.specials), self._pager, (560, 300), (900, 320))

    def _career(self, seat: FighterSeat) -> Element:
        sheet = seat.sheet
        ratings = rated("renown") + [each for each in rated("background") if sheet.ratings[each.id]]
        notes = [Card(Label(f"{subject_of(about)}: {note}", 28), theme.WHITE) for about, note in sheet.notes.items()]
        tiles = Grid((self._rating(seat, each) for each in ratings), (300, 110), least=(170, 60))
        summary = Label(". ".join([seat.career, *(feature.capitalize() for feature in sheet.features)]) + ".", 28)
        return Column(summary.fixed(44), tiles, Tiles(notes, self._pager, (700, 150), (1200, 300)) if notes else None)


def _special(special: Maneuver) -> Element:
    """Its numbers, and then each effect spelt out."""
    art, colour = TECHNIQUES[special.technique]
    reach = "the same hex only" if special.reach == 0 else f"{special.reach} hex{'es' * (special.reach > 1)}"
    effects = ["{}: {}.".format(*FLAGS[flag]) for flag in special.flags if flag in FLAGS]
    lines = [f"{special.numbers()}.", f"Reach: {reach}." * special.attacks, *effects, special.notes]
    title = Row(Picture(art).fixed(56), Label(special.name, theme.BUTTON, align="left", lines=1), gap=8)
    words = Label("\n".join(filter(None, lines)), 32, align="left")
    return Card(Column(title.fixed(56), words, gap=2), theme.pale(colour), margin=24)
