"""Typing in a special maneuver."""

from functools import partial

from rules.street_fighter.maneuvers import FLAGS, Maneuver
from rules.street_fighter.ratings import ATTRIBUTES, rated
from rules.street_fighter.specials import Field, fields_of
from ui.art import theme
from ui.art.theme import Colour
from ui.touch.screens.street_fighter.art import TECHNIQUES
from ui.touch.screens.street_fighter.sheet import Tabbed
from ui.touch.widgets.basics import Button, Card, Label
from ui.touch.widgets.controls import stepper
from ui.touch.widgets.layout import Column, Element, Grid, Row

_TABS = {"kind": "Kind", "numbers": "Numbers", "effects": "Effects"}


class SpecialPanel(Tabbed):
    def build(self) -> Element:
        special = self.sheet.special
        assert special is not None
        body = {"kind": self._kind, "numbers": self._numbers, "effects": self._effects}[self.tab(_TABS)](special)
        words = Card(Label(f"{special.describe()}{'. Has a note' * bool(special.notes)}", 26), theme.WHITE, margin=12)
        names = {
            "sensei": ("Sensei teaches", theme.TEAL),
            "note": ("Note", theme.DOUGH),
            "remove": ("Remove", theme.RED),
        }
        buttons = [
            self.button(option, *names[option.id], size=26, margin=8).fixed(140)
            for option in self.prompt.options
            if option.id in names
        ]
        foot = Column(words, Row(*buttons).fixed(theme.TARGET)) if self.kiosk.upright else Row(words, *buttons)
        page = Column(body, foot.fixed(220 if self.kiosk.upright else 96))
        return self.page(special.name, TECHNIQUES[special.technique][0], _TABS, page)

    def _chip(
        self, menu: str, option: str, text: str, on: bool, colour: Colour, art: str | None = None, note: str = ""
    ) -> Element:
        tapped, colour = partial(self.screen.follow, menu, option), colour if on else theme.pale(colour)
        return Button(
            text, tapped, art=art, note=note, key=option, colour=colour, ringed=on, size=34 if note else 26, margin=8
        )

    def _kind(self, special: Maneuver) -> Element:
        chip = partial(self._chip, "kind")
        techniques = [
            chip(f"technique/{name}", name.capitalize(), special.technique == name, colour, art)
            for name, (art, colour) in TECHNIQUES.items()
        ]
        sources = [
            chip(f"damage/{each.id}", each.name, special.attacks and special.attribute == each.id, theme.RED)
            for each in rated(*ATTRIBUTES)
        ]
        sources.append(chip("damage/none", "No damage", not special.attacks, theme.RED))
        moves = [
            chip("move/athletics", "From Athletics", special.move is not None and not special.fixed_move, theme.GREEN),
            chip("move/fixed", "Fixed", special.fixed_move, theme.GREEN),
            chip("move/none", "No Move", special.move is None, theme.GREEN),
        ]
        heights = (2, 3, 1) if self.kiosk.upright else (1.2, 2, 1)
        groups = zip(("Technique", "Damage from", "Move"), (techniques, sources, moves), heights, strict=True)
        rows = (
            Row(
                Label(title, 26, colour=theme.SOFT_INK).fixed(130), Grid(chips, (240, 110), least=(120, theme.TARGET))
            ).share(high)
            for title, chips, high in groups
        )
        return Column(*rows)

    def _numbers(self, special: Maneuver) -> Element:
        steppers = (self._stepper(special, name, field) for name, field in fields_of(special).items())
        return Grid(steppers, (400, 124), least=(360, 100))

    def _stepper(self, special: Maneuver, name: str, field: Field) -> Element:
        value = getattr(special, name)
        shown = f"{value:+}".replace("-", "−") if field.least < 0 else str(value)
        less, more = (partial(self._step, name, field, value + change) for change in (-1, 1))
        return Card(stepper(name, shown, less, more, note=field.name), theme.WHITE, margin=14)

    def _step(self, name: str, field: Field, value: int) -> None:
        if field.least <= value <= field.most:
            self.screen.follow("number", name, value)

    def _effects(self, special: Maneuver) -> Element:
        chips = (
            self._chip(
                "flag",
                flag,
                name,
                flag in special.flags,
                theme.playful(index),
                "yes" if flag in special.flags else None,
                meaning,
            )
            for index, (flag, (name, meaning)) in enumerate(FLAGS.items())
        )
        return Grid(chips, (340, 150), least=(230, 110))
