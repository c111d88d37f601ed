"""Entering a pool of d10s: one tap for the number of successes, or die by die."""

from functools import partial
from typing import Any

from rules.dice import Dice
from rules.prompts import Choice, Option, Prompt
from rules.street_fighter.last_moment import fix_for
from ui.art import theme
from ui.controller.facts import StreetFighterFacts as Facts
from ui.touch.screens.frame.rolls import Rolling
from ui.touch.screens.street_fighter.context import StreetFighterContext
from ui.touch.screens.street_fighter.ringside import Ringside
from ui.touch.widgets.basics import Action, Button, Label
from ui.touch.widgets.count_pad import CountPad, count_key
from ui.touch.widgets.dice import face_pad
from ui.touch.widgets.layout import Column, Element, Grid

_ART = {"buy": "willpower", "bonus": "hit", "other": "talk", "skip": "next", "dodge": "dash", "hold_back": "crown"}
_FAILURE, _BOTCH = 2, 1


class PoolPanel(Ringside[Prompt[Any]], Rolling[Prompt[Any]]):
    """A roll, or the menu that opens it, whose other options stand below the dice.

    A count of successes is saved as faces that come to the same, marked as a tally.
    """

    def __init__(self, screen: StreetFighterContext, prompt: Prompt[Any]) -> None:
        super().__init__(screen, prompt)
        self._success: int | None = Facts.of(prompt).success

    @property
    def _dice(self) -> Dice:
        assert self.match.dice_wanted is not None
        return self.match.dice_wanted

    @property
    def _by_face(self) -> bool:
        return self._success is None or self._dice.count == 1 or self.screen.die_by_die

    def typed(self, text: str) -> None:
        if not (text.isascii() and text.isdigit()):
            return
        if self._by_face:
            self.match.throw([int(text) or self._dice.sides])
        elif int(text) <= self._dice.count < 10:  # In a larger pool, a 1 could be the start of 10.
            self._count(int(text))

    def is_wordy(self) -> bool:
        """The same for every roll, so that the keys stay put."""
        return self.kiosk.upright

    def hint(self) -> str:
        opening = self.screen.view.turn == 1 and self.prompt.purpose == "initiative"
        return "Tap a fighter for the sheet, and the clock for the timekeeper." * opening

    def needs_room(self) -> bool:
        return self.match.doubt is not None and bool(self.match.doubt.dice)

    def body(self) -> Element:
        if (doubtful := self.doubtful_dice()) is not None:
            return doubtful
        extras = Grid(self._extras(), (330, theme.TARGET))
        ask, pad = self._faces() if self._by_face else self._successes()
        asking = Label(ask, 28, colour=theme.SOFT_INK, lines=1).fixed(34)
        return self.beside(Column(asking, Column(pad, extras.fixed(theme.TARGET)), gap=4))

    def onward(self) -> Element:
        return Button("Roll for me", self.match.roll_for_me, art="dice", key="roll_for_me", colour=theme.BLUE)

    def _faces(self) -> tuple[str, Element]:
        count = self._dice.count
        ask = "Tap what it shows" if count == 1 else f"Tap what each shows: {count} to go"
        return ask, face_pad(self._dice.sides, lambda face: self.match.throw([face]))

    def _successes(self) -> tuple[str, Element]:
        botch = partial(self._count, 0, _BOTCH)
        keys: list[Element | None] = [
            Button("Botch", botch, note="none, and a 1", key="botch", colour=theme.RED, size=28, margin=6)
        ]
        for count in range(self._dice.count + 1):
            colour = theme.blend(theme.YELLOW, theme.GREEN, min(1, (count - 1) / 4)) if count else theme.DOUGH
            keys.append(count_key("successes", count, self._count, colour))
        rows = 2 if self.screen.view.is_duel and not self.kiosk.upright else 3
        return f"How many successes? Count each die of {self._success} to 10", CountPad(keys, self.pager, rows)

    def _count(self, successes: int, other: int = _FAILURE) -> None:
        assert self._success is not None
        faces = [self._success] * successes + [other] + [_FAILURE] * self._dice.count
        self.match.throw(faces[: self._dice.count], "tally")

    def _extras(self) -> list[Element | None]:
        options = self.prompt.options[1:] if isinstance(self.prompt, Choice) else ()
        extras: list[Element | None] = [self._other(option, partial(self.screen.choose, option)) for option in options]
        # Where the roll has no menu, these are made as fixes.
        for option in () if options else self.screen.view.last_moment:
            if option.barred is None:
                extras.append(self._other(option, partial(self.match.fix, fix_for(option))))
        extras.append(self.screen.table.throw_button(self._dice))
        if self._success is not None and self._dice.count > 1:
            switch = partial(setattr, self.screen, "die_by_die", not self.screen.die_by_die)
            text = "Count successes" if self.screen.die_by_die else "Die by die"
            extras.append(Button(text, switch, key="entry", size=26, margin=8))
        return extras

    def _other(self, option: Option, tapped: Action) -> Element:
        """An option for somebody else than the roller bears their name."""
        facts, seat = Facts.of(option), self.screen.seat(option.actor)
        colour = theme.GREY if option.barred else theme.ORANGE if option.id == "buy" else theme.PINK
        note = facts.note if seat is None or seat.id == self.actor else f"for {seat.name}{': too slow' * facts.futile}"
        art = None if self.kiosk.upright else _ART[option.id]
        return Button(facts.short, tapped, art=art, note=note, key=option.id, colour=colour, size=28, margin=8)
