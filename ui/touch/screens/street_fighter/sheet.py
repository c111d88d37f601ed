"""The character sheet, in tabs."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.prompts import Option
from rules.street_fighter.ratings import ATTRIBUTES, Rating, rated
from rules.street_fighter.sheet import MOST_SPECIALS
from rules.street_fighter.view import SheetView
from ui.art import theme
from ui.controller.facts import StreetFighterFacts as Facts
from ui.touch.screens.sheets import AskNumber
from ui.touch.screens.street_fighter.art import GROUP_COLOURS, TECHNIQUES
from ui.touch.screens.street_fighter.fighter import rating_tile
from ui.touch.screens.street_fighter.ringside import OptionsPanel, colour_of
from ui.touch.widgets.basics import Art, Button, Card, Label
from ui.touch.widgets.controls import Tiles
from ui.touch.widgets.layout import Column, Element, Grid, Row

_TABS = {
    "traits": "Traits",
    "specials": "Specials",
    "backgrounds": "Backgrounds",
    "renown": "Renown",
    "career": "Career",
    "more": "More",
}
_GROUPS = {"traits": (*ATTRIBUTES, "technique", "pool"), "backgrounds": ("background",), "renown": ("renown", "record")}


class Tabbed(OptionsPanel):
    """A name to tap and a row of tabs take the heading's place, until there is a refusal to show."""

    @property
    def sheet(self) -> SheetView:
        assert self.screen.view.sheet is not None
        return self.screen.view.sheet

    def tab(self, tabs: Mapping[str, str]) -> str:
        return self.screen.tabs.get(self.prompt.purpose, next(iter(tabs)))

    def page(self, name: str, art: Art, tabs: Mapping[str, str], body: Element) -> Element:
        rename = self.button(self.prompt.option("name"), name, theme.WHITE, art=art, note="Tap to rename", margin=8)
        buttons = (
            Button(
                text,
                partial(self.screen.tabs.__setitem__, self.prompt.purpose, tab),
                key=f"tab/{tab}",
                colour=theme.YELLOW if tab == self.tab(tabs) else theme.DOUGH,
                ringed=tab == self.tab(tabs),
                size=26,
                margin=8,
            ).share(max(len(text), 7))
            for tab, text in tabs.items()
        )
        row = Row(*buttons)
        top: Element = Column(rename, row) if self.kiosk.upright else Row(rename.fixed(330), row)
        top = top if self.match.refusal is None else self.refusal()
        return Column(top.fixed(194 if self.kiosk.upright else theme.TARGET), body)

    def onward(self) -> Element:
        return self.button(self.prompt.option("done"), "Done", theme.GREEN, art="yes")


class SheetPanel(Tabbed):
    """A number sets the ringed rating and moves on to the next, so a sheet is copied in at one tap a rating."""

    def build(self) -> Element:
        seat, tab = self.screen.seat(self.sheet.seat), self.tab(_TABS)
        assert seat is not None
        if tab in _GROUPS:
            body = self._ratings(rated(*_GROUPS[tab]), tab)
        elif tab == "specials":
            body = self._specials()
        else:
            body = self._menu(tab, self.sheet.career if tab == "career" else self.sheet.more)
        return self.page(seat.name, self.screen.portrait(seat), _TABS, body)

    def _ratings(self, ratings: Sequence[Rating], tab: str) -> Element:
        ringed = next((rating for rating in ratings if rating.id == self.screen.rating), ratings[0])
        following = next((each for each in ratings[ratings.index(ringed) + 1 :] if each.most <= 20), ratings[0])
        numbers = (
            Button(
                str(number),
                partial(self._set, ringed, number, following),
                key=f"number/{number}",
                colour=GROUP_COLOURS[ringed.group],
                ringed=number == self.sheet.ratings[ringed.id],
                size=theme.HEADING,
                margin=8,
            )
            for number in range(ringed.least, ringed.most + 1)
        )
        cells = [
            *(self._rating(rating, rating is ringed) for rating in ratings),
            self._style() if tab == "traits" else None,
        ]
        tiles = Grid(cells, (300, 130), least=(200, theme.TARGET))
        pad = Grid(numbers, (130, theme.TARGET), least=(theme.TARGET, theme.TARGET))
        return Column(
            tiles,
            self._summary().fixed(110) if tab == "renown" else None,
            pad.fixed(194 if self.kiosk.upright else theme.TARGET),
        )

    def _rating(self, rating: Rating, ringed: bool) -> Element:
        written, now = self.sheet.ratings[rating.id], self.sheet.traits[rating.id]
        return rating_tile(rating, written, now, partial(self._pick, rating), ringed)

    def _style(self) -> Element:
        seat = next(seat for seat in self.screen.view.seats if seat.id == self.sheet.seat)
        text, note = (seat.sheet.style, "Style") if seat.sheet.style else ("Style", "Tap to type it")
        return self.button(self.prompt.option("style"), text, theme.WHITE, note=note, size=30, margin=8)

    def _pick(self, rating: Rating) -> None:
        if rating.most <= 20:
            self.screen.rating = rating.id
        else:
            self.kiosk.open(
                AskNumber(
                    self.kiosk, rating.name, lambda typed: self._set(rating, int(typed)), digits=len(str(rating.most))
                )
            )

    def _set(self, rating: Rating, number: int, following: Rating | None = None) -> None:
        if number != self.sheet.ratings[rating.id]:
            self.screen.follow("rating", rating.id, number)
        if following is not None:
            self.screen.rating = following.id

    def _summary(self) -> Element:
        return Card(Label(self.sheet.summary), theme.WHITE)

    def _specials(self) -> Element:
        tiles: list[Element] = []
        for place, special in enumerate(self.sheet.specials):
            art, colour = TECHNIQUES[special.technique]
            tapped = partial(self.screen.follow, "specials", f"special/{place}")
            tiles.append(
                Button(special.name, tapped, art=art, note=special.describe(), key=f"special/{place}", colour=colour)
            )
        if len(tiles) < MOST_SPECIALS:
            new = partial(self.screen.follow, "specials", "new")
            tiles.append(Button("New special maneuver", new, art="plus", key="special/new", colour=theme.WHITE))
        return Tiles(tiles, self.pager, (380, 170), (620, 200))

    def _menu(self, menu: str, options: Sequence[Option]) -> Element:
        tiles = (
            Button(
                (Facts.of(option).short or option.label),
                partial(self.screen.follow, menu, option.id),
                art="yes" if Facts.of(option).on else self.screen.art_for(option),
                note=Facts.of(option).note[:90],
                key=f"{menu}/{option.id}",
                colour=theme.GREY if option.barred else colour_of(option, index),
                ringed=Facts.of(option).on,
                size=32,
            )
            for index, option in enumerate(options[1:])
        )
        news = Row(self._summary(), self.aside()) if menu == "career" else None
        return Column(Tiles(tiles, self.pager, (290, 130), (400, 180)), None if news is None else news.fixed(170))
