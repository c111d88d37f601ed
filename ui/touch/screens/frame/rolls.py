"""Rolling, with hand entry always on show."""

from rules.dice import Dice
from rules.prompts import Roll
from ui.art import theme
from ui.art.dice import die
from ui.controller.facts import Facts
from ui.touch.screens.frame.context import MatchContext
from ui.touch.screens.frame.doubts import DoubtEntry
from ui.touch.screens.frame.panels import P, Panel
from ui.touch.screens.frame.totals import TotalEntry
from ui.touch.widgets.basics import Button, Label, Picture
from ui.touch.widgets.dice import face_pad, pair_grid
from ui.touch.widgets.layout import Column, Element, Grid, Row

MOST_BY_FACE = 4


class HandEntry:
    """Two d6 in one tap, a few dice by a tap each, and many by their total."""

    def __init__(self, screen: MatchContext, dice: Dice, need: int | None = None) -> None:
        self._screen, self._match, self._dice, self._need = screen, screen.match, dice, need
        self._so_far = screen.match.asked.faces_so_far
        can_total = dice.count > MOST_BY_FACE and dice.sides == 6 and not dice.halved
        # Someone who has begun die by die goes on that way.
        self._by_total = can_total and not (self._so_far and self._began_by_hand())
        self._can_total = can_total
        self._total = TotalEntry(dice.count, lambda faces: self._match.throw(faces, "total"))

    def typed(self, text: str) -> None:
        if self._by_total:
            self._total.typed(text)
        elif (
            text.isascii() and text.isdigit() and self._dice.sides <= 10 and 1 <= (int(text) or 10) <= self._dice.sides
        ):
            self._match.throw([int(text) or 10])

    def buttons(self) -> list[Element]:
        """The other ways to roll."""
        roll = Button("Roll for me", self._match.roll_for_me, art="dice", key="roll_for_me", colour=theme.BLUE, size=28)
        return [*filter(None, [self._screen.table.throw_button(self._dice)]), roll]

    def build(self) -> Element:
        dice = self._dice
        if self._by_total:
            return self._total.build(Button("Die by die", self._switch, key="by_face", size=28).fixed(170))
        if (dice.count, dice.sides) == (2, 6) and not self._so_far:
            return pair_grid(self._match.throw, self._need, dice.halved)
        slots = [*self._so_far, *[None] * dice.count][-24:]
        shown = (Picture(die(face, dice.sides, theme.WHITE if face else theme.DOUGH)) for face in slots)
        switch = Button("Type the total", self._switch, key="by_total", size=26).fixed(140) if self._can_total else None
        ask = "Tap what it shows" if dice.count == 1 else f"Tap what each shows: {dice.count} to go"
        return Column(
            Row(Grid(shown, (80, 80), gap=4), switch).fixed(theme.TARGET),
            Label(ask + ". I do the halving" * dice.halved, colour=theme.SOFT_INK).fixed(40),
            face_pad(dice.sides, lambda face: self._match.throw([face])),
        )

    def _switch(self) -> None:
        self._by_total = not self._by_total

    def _began_by_hand(self) -> bool:
        return any(entry.source == "hand" for entry in self._match.log(self._match.view.steps - 1))


class Rolling(Panel[P]):
    """A panel at which a sensor may doubt a throw."""

    _doubt: DoubtEntry | None = None

    def title(self) -> str:
        doubt = self.match.doubt
        return f"{doubt.text} {self.prompt.text}" if doubt is not None and not doubt.dice else self.prompt.text

    def doubtful_dice(self) -> Element | None:
        doubt, dice = self.match.doubt, self.match.dice_wanted
        if doubt is None or not doubt.dice or dice is None:
            return None
        if self._doubt is None or self._doubt.doubt is not doubt:
            self._doubt = DoubtEntry(self.screen, doubt, dice.sides)
        return self._doubt.build()


class RollPanel(Rolling[Roll]):
    def __init__(self, screen: MatchContext, prompt: Roll) -> None:
        super().__init__(screen, prompt)
        self._entry = HandEntry(screen, prompt.dice, Facts.of(prompt).need)

    def typed(self, text: str) -> None:
        self._entry.typed(text)

    def body(self) -> Element:
        return self.beside(self.doubtful_dice() or self._entry.build(), *self._entry.buttons())
