"""The ways to a player's secrets, and to what they may do out of turn. No single tap shows anything."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.claydonia.view import ClaydoniaSeat
from rules.prompts import Option
from ui.art import theme
from ui.art.icons import power_icon
from ui.controller.facts import ClaydoniaFacts as Facts
from ui.touch.screens.base import Sheet
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.guide import PowerHelp
from ui.touch.screens.frame.private import Peek
from ui.touch.widgets.basics import Action, Button, HoldButton
from ui.touch.widgets.controls import Pager, Tiles, Toolbar
from ui.touch.widgets.layout import Column, Element, Row

POWER_HOLD_S = 0.7
"""Longer than the slowest tap of a small child, and short enough to feel like one press."""


def power_button(screen: ClaydoniaContext, option: Option, tapped: Action, text: str = "Power", **look: Any) -> Button:
    """Held down, it opens the private panel at once."""
    seat = screen.seat(option.actor)
    note = "" if seat is None else f"{seat.name} only"
    look = {"art": "power", "note": note, "key": option.id, "colour": theme.PURPLE, "size": 28, "margin": 10, **look}
    return HoldButton(text, tapped, partial(open_power, screen, option), hold_s=POWER_HOLD_S, **look)


def open_power(screen: ClaydoniaContext, option: Option) -> None:
    screen.kiosk.return_to(screen)
    if screen.match.answer(option.id):
        screen.uncover()


class PlayerSheet(Peek):
    """One player's cover, with their `options`: the private panel, a damage report, and powers that are known."""

    def __init__(
        self, screen: ClaydoniaContext, seat: ClaydoniaSeat, options: Sequence[Option], counter: Action | None = None
    ) -> None:
        super().__init__(screen, seat)
        self._context, self._options, self._counter, self._known = screen, options, counter, seat.powers
        self._pager = Pager()

    def buttons(self) -> Element:
        screen, small = self._context, partial(Button, size=28, margin=10)
        buttons: list[Element] = []
        power_panel = None
        for option in self._options:
            facts, choose = Facts.of(option), partial(self.close_then, partial(screen.choose, option))
            if facts.kind == "power":
                use = partial(open_power, screen, option)
                power_panel = small("Use my power", use, art="power", key="uncover", colour=theme.PURPLE).fixed(250)
            elif facts.kind == "report":
                buttons.append(small("Say how I am", choose, art="talk", key=option.id, colour=theme.TEAL))
            else:
                colour = theme.GREY if option.barred else theme.PINK
                buttons.append(small(facts.short or option.label, choose, key=option.id, colour=colour))
        if self._counter is not None:
            hit_back = partial(self.close_then, self._counter)
            buttons.append(small("Hit back", hit_back, art="shield", key="counter", colour=theme.BLUE))
        for power in self._known:
            read = partial(self.kiosk.open, PowerHelp(self.kiosk, power.id))
            buttons.append(
                small(power.name, read, art=power_icon(power.id), note="What is it?", key=f"help/{power.id}")
            )
        # At the far end from the Power button that opened this, so that tapping on and on shows nothing.
        return Row(Toolbar(buttons, self._pager, (150, 300)) if buttons else Element(), power_panel)


class WhoSheet(Sheet):
    """The players whose turn it is not. Each has their power option, and what a tap on them does."""

    def __init__(self, screen: ClaydoniaContext, players: Sequence[tuple[ClaydoniaSeat, Option, Action]]) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._players, self._subject, self._pager = screen, players, screen.subject(), Pager()

    def tick(self) -> None:
        if self._screen.subject() != self._subject:
            self.close()
            self.kiosk.surprise()

    def build(self) -> Element:
        tiles = (
            power_button(
                self._screen,
                option,
                partial(self.close_then, tapped),
                seat.name,
                art=self._screen.portrait(seat),
                note=seat.player,
                colour=theme.pale(theme.seat_colour(seat)),
                size=34,
            )
            for seat, option, tapped in self._players
        )
        heading = self.heading("Which one are you?")
        height = 400 if len(self._players) <= 3 else 720
        return self.card(Column(heading, Tiles(tiles, self._pager, (200, 120), (260, 220))), 900, height)
