"""Entering a pool of d10s: one tap for the number of successes, or die by die."""

from functools import partial
from typing import Any

from rules.dice import Dice
from rules.prompts import Choice, Option, Prompt
from ui.art import theme
from ui.controller.facts import StreetFighterFacts as Facts
from ui.touch.screens.frame.rolls import Rolling
from ui.touch.screens.street_fighter.context import StreetFighterContext
from ui.touch.screens.street_fighter.ringside import Ringside
from ui.touch.widgets.basics import Button, Label
from ui.touch.widgets.controls import Tiles
from ui.touch.widgets.dice import face_pad
from ui.touch.widgets.layout import Column, Element, Grid

_ART = {"buy": "willpower", "bonus": "hit", "other": "talk", "skip": "next"}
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

    def needs_room(self) -> bool:
        return self.match.doubt is not None and bool(self.match.doubt.dice)

    def body(self) -> Element:
        if (doubtful := self.doubtful_dice()) is not None:
            return doubtful
        extras = Grid(self._extras(), (330, theme.TARGET))
        ask, pad = self._faces() if self._by_face else self._successes()
        asking = Label(ask, 28, colour=theme.SOFT_INK, lines=1).fixed(34)
        return self.beside(Column(asking, Column(pad, extras.fixed(theme.TARGET) if extras.parts else None), gap=4))

    def onward(self) -> Element:
        return Button("Roll for me", self.match.roll_for_me, art="dice", key="roll_for_me", colour=theme.BLUE)

    def _faces(self) -> tuple[str, Element]:
        count = self._dice.count
        ask = "Tap what it shows" if count == 1 else f"Tap what each shows: {count} to go"
        return ask, face_pad(self._dice.sides, lambda face: self.match.throw([face]))

    def _successes(self) -> tuple[str, Element]:
        botch = partial(self._count, 0, _BOTCH)
        tiles = [Button("Botch", botch, note="none, and a 1", key="botch", colour=theme.RED, size=30, margin=8)]
        for count in range(self._dice.count + 1):
            colour = theme.blend(theme.YELLOW, theme.GREEN, min(1, (count - 1) / 4)) if count else theme.DOUGH
            tapped = partial(self._count, count)
            tiles.append(Button(str(count), tapped, key=f"successes/{count}", colour=colour, size=56, margin=8))
        most = (190, 150) if self.kiosk.upright else (170, 130)
        return f"How many show {self._success} or more? A 0 is ten", Tiles(
            tiles, self.pager, (theme.TARGET, theme.TARGET), most
        )

    def _count(self, successes: int, other: int = _FAILURE) -> None:
        assert self._success is not None
        faces = [self._success] * successes + [other] + [_FAILURE] * self._dice.count
        self.match.throw(faces[: self._dice.count], "tally")

    def _extras(self) -> list[Element | None]:
        options = self.prompt.options[1:] if isinstance(self.prompt, Choice) else ()
        extras: list[Element | None] = [*map(self._other, options), self.screen.table.throw_button(self._dice)]
        if self._success is not None and self._dice.count > 1:
            switch = partial(setattr, self.screen, "die_by_die", not self.screen.die_by_die)
            text = "Count successes" if self.screen.die_by_die else "Die by die"
            extras.append(Button(text, switch, key="entry", size=26, margin=8))
        return extras

    def _other(self, option: Option) -> Element:
        facts, colour = Facts.of(option), theme.ORANGE if option.id == "buy" else theme.PINK
        tapped, art = partial(self.screen.choose, option), None if self.kiosk.upright else _ART[option.id]
        return Button(facts.short, tapped, art=art, note=facts.note, key=option.id, colour=colour, size=28, margin=8)
