"""Who is fighting, who could step up, and the options."""

from functools import partial

from rules.prompts import Option
from rules.street_fighter.options import RINGS, SWITCHES
from rules.street_fighter.view import FighterSeat
from ui.art import theme
from ui.controller.facts import StreetFighterFacts as Facts
from ui.touch.screens.street_fighter.art import fighter, likeness
from ui.touch.screens.street_fighter.ringside import OptionsPanel
from ui.touch.widgets.basics import Button, Label, Picture
from ui.touch.widgets.controls import Tiles
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row
from ui.touch.widgets.portraits import Badge

_SWITCH_ART = {"power_up": "chi", "taunts": "talk", "special_bar": "fireball", "wrestling": "belt"}


class RosterPanel(OptionsPanel):
    def title(self) -> str:
        view = self.screen.view
        return " ".join(view.notices) or (
            "Who is fighting?" if view.seats else "Add two fighters for a duel, or up to ten"
        )

    def body(self) -> Element:
        tiles = [self._seat(seat) for seat in self.screen.view.seats]
        if (add := self.option("add")) is not None:
            waiting = Picture(fighter("Bear", theme.GREY, facing_left=len(tiles) % 2 == 1), opacity=0.45)
            face = Column(
                Element(waiting, Inset(Picture("plus"), most=(96, 96))), Label(add.label, 36).fixed(60), gap=0
            )
            tiles.append(self.button(add, colour=theme.YELLOW, face=face))
        switches = self._switches()
        columns = 3 if self.kiosk.upright else 5 if len(switches) < 6 else 6
        rows = -(-len(switches) // columns)
        below = Grid(switches, (260, theme.TARGET), columns=-(-len(switches) // rows))
        return Column(
            Tiles(tiles, self.pager, (170, 170), (320, 400)), below.fixed((theme.TARGET + theme.GAP) * rows - theme.GAP)
        )

    def onward(self) -> Element:
        start = self.option("start")
        if start is None:
            return Label("Add 2 to 10 fighters", colour=theme.SOFT_INK)
        return self.button(start, "Fight!", theme.GREEN, art="glove")

    def _seat(self, seat: FighterSeat) -> Element:
        few = len(self.screen.view.seats) < 4
        note = ", ".join([f"Rank {seat.rank}", *[f"team {seat.team}"] * bool(seat.team), *seat.conditions])
        face = Column(
            Picture(likeness(seat, facing_left=seat.number % 2 == 0)),
            Row(Badge(seat).fixed(40), Label(seat.name, theme.BUTTON, lines=2), gap=4).fixed(46),
            Label(f"{note}. Tap for the sheet" if few else note, theme.SMALL).fixed(54 if few else 26),
            gap=0,
        )
        colour, tapped = theme.pale(theme.seat_colour(seat.number)), partial(self.screen.follow, "sheet", seat.id)
        return Button(seat.name, tapped, key=f"sheet/{seat.id}", colour=colour, face=face)

    def _switches(self) -> list[Element]:
        view, options = self.screen.view, self.screen.view.options
        switches = [
            self._switch(switch, name, _SWITCH_ART.get(switch), options.is_on(switch))
            for switch, (name, _) in list(SWITCHES.items())[: None if options.wrestling else 4]
        ]
        if options.wrestling:
            following = RINGS[(RINGS.index(options.ring) + 1) % len(RINGS)]
            change = partial(self.screen.follow, "options", f"ring/{following}")
            switches.append(Button(options.ring.capitalize(), change, note="the ring", key="ring", size=28, margin=8))
        nests = (seat for seat in view.seats if seat.has_nest)
        switches += (
            self._switch(f"home/{seat.id}", f"{seat.name}'s Nest", None, view.home == seat.id) for seat in nests
        )
        if any(fix.id == "no_fight" for fix in self.match.view.fixes):
            save = partial(self.match.fix, "no_fight")
            switches.append(Button("Close", save, note="with no fight", key="no_fight", size=28, margin=8))
        return switches

    def _switch(self, option: str, name: str, art: str | None, on: bool) -> Element:
        tapped, colour = partial(self.screen.follow, "options", option), theme.GREEN if on else theme.DOUGH
        return Button(
            name, tapped, art=art, note="on" if on else "off", key=option, colour=colour, ringed=on, size=28, margin=8
        )


class AddPanel(OptionsPanel):
    """Saved fighters, then ready-made ones."""

    def body(self) -> Element:
        saved = [option for option in self.prompt.options if Facts.of(option).short and not Facts.of(option).technique]
        names = [Facts.of(option).short for option in saved]
        ready = (option for option in self.prompt.options if Facts.of(option).technique)
        known = saved + [option for option in ready if Facts.of(option).short not in names]
        new = self.button(self.prompt.option("new"), "New sheet", theme.YELLOW, art="pencil")
        return Tiles(
            [new, *(self._candidate(index, each) for index, each in enumerate(known))],
            self.pager,
            (180, 220),
            (300, 290),
        )

    def onward(self) -> Element:
        return self.button(self.prompt.option("back"), "Back")

    def _candidate(self, index: int, option: Option) -> Element:
        name, colour = Facts.of(option).short, theme.seat_colour(index + 1)
        face = Column(
            Picture(fighter(name, colour)),
            Label(name, 34, lines=2).fixed(42),
            Label(Facts.of(option).note, 21).fixed(48),
            gap=0,
        )
        return self.button(option, name, theme.pale(colour), face=face, margin=10)
