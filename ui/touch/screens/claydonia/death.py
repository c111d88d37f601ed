"""A death: the one check of the dice, and then the smash."""

from dataclasses import replace
from functools import partial

from rules.claydonia.view import CreatureView
from rules.log import Entry
from ui.art import theme
from ui.art.creatures import MOST_DENTS, creature
from ui.touch.screens.base import Sheet
from ui.touch.screens.claydonia.art import looks_of
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.frame.corrections import DiceRow, crop_of
from ui.touch.screens.frame.outcome import told
from ui.touch.screens.frame.panels import ActPanel
from ui.touch.screens.frame.recent import is_earlier_handful, recent
from ui.touch.widgets.basics import Button, Card, Label, Picture
from ui.touch.widgets.layout import Column, Element, Inset, Row

ROLLS_SHOWN = 3


class DeathCheck(ActPanel):
    """A smash cannot be undone, so the last rolls are laid out to be checked."""

    def body(self) -> Element:
        rolls = [self._card(roll) for roll in self._rolls()]
        right = Button(
            "Dice are right",
            partial(self.match.answer, True),
            art="skull",
            key="done",
            colour=theme.RED,
            size=theme.HEADING,
        )
        blow = [event for event in self.screen.latest.events if event.kind == "damage"]
        return Column(
            Label(told(blow), theme.BUTTON).fixed(60) if blow else None,
            Column(*reversed(rolls), gap=10) if rolls else Picture("skull"),
            Label("Tap a die to fix it, or Undo." if rolls else "If not, tap Undo.", colour=theme.SOFT_INK).fixed(40),
            Inset(right, most=(520, 130)).fixed(130),
        )

    def _rolls(self) -> list[list[Entry]]:
        """Those of this attack, newest first."""
        rolls: list[list[Entry]] = []
        for entry in recent(self.match):
            if rolls and is_earlier_handful(entry, rolls[-1][0]):
                rolls[-1].insert(0, entry)
            elif len(rolls) == ROLLS_SHOWN or any(event.kind in ("attack", "turn", "throw") for event in entry.events):
                break
            elif entry.faces:
                rolls.append([entry])
        return rolls

    def _card(self, roll: list[Entry]) -> Element:
        crop, dice = crop_of(roll[-1]), DiceRow(self.screen, roll)
        return Card(
            Row(Label(roll[-1].label), None if crop is None else Picture(crop), dice.share(1.5)), theme.DOUGH
        ).fixed(116)


class Smash(Sheet):
    def __init__(self, screen: ClaydoniaContext, body: CreatureView, killer: CreatureView | None) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._turn = screen, (screen.view.round, screen.view.active)
        self._body, self._killer, self._looks = body, killer, looks_of(body, screen.owner(body))
        self._ready = False

    def tick(self) -> None:
        """Players with phones may play on without it, and then it must not hide the next turn."""
        if self.kiosk.top is self and (self._screen.view.round, self._screen.view.active) != self._turn:
            self.close()
            self.kiosk.surprise()

    def build(self) -> Element:
        if self._ready:
            title, art = "Smash it!", creature(replace(self._looks, mood="splat"))
            text = "Anyone may smash it." if self._killer is None else f"{self._killer.name} gets to smash it."
            button = Button("Splat!", self.close, art="fist", key="smashed", colour=theme.RED, size=theme.HEADING)
        else:
            title, art = (
                f"{self._body.name} is done for",
                creature(replace(self._looks, mood="dizzy", dents=MOST_DENTS)),
            )
            text = "Take back any colours you want to keep."
            button = Button("Ready", self._go, art="hand", key="colours_out", colour=theme.YELLOW, size=theme.HEADING)
        body = Column(
            Label(title, 80, lines=2).fixed(110),
            Picture(art, bounce=self.kiosk.lively),
            Label(text, theme.HEADING).fixed(64),
            Inset(button, most=(460, 120)).fixed(120),
        )
        return self.card(body, 820, 720)

    def _go(self) -> None:
        self._ready = True
        self.kiosk.sound("splat")
