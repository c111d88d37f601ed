"""Who was struck, and how bad it looks."""

from functools import partial

from rules.prompts import Choice, Option
from ui.art import theme
from ui.art.creatures import Looks, squashed
from ui.controller.facts import ClaydoniaFacts as Facts
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.secrets import power_button
from ui.touch.screens.frame.panels import ChoicePanel
from ui.touch.screens.frame.rolls import HandEntry
from ui.touch.screens.sheets import AskNumber, Pick
from ui.touch.widgets.basics import Button, Label, Picture
from ui.touch.widgets.controls import Tiles, stepper
from ui.touch.widgets.layout import Column, Element, Grid, Row


class StruckPanel(ChoicePanel):
    """Knocking somebody off the table is rare, so those options wait behind one button."""

    def body(self) -> Element:
        off = [option for option in self.prompt.options if Facts.of(option).off]
        tiles: list[Element] = [
            self.button(option, Facts.of(option).short, self.colour_for(option, index), size=32)
            for index, option in enumerate(self.prompt.options)
            if option not in off
        ]
        if off:
            pick = Pick(
                self.kiosk, "Who fell off?", [(each.label, "", partial(self.screen.choose, each)) for each in off]
            )
            tiles.append(Button("Off the table", partial(self.kiosk.open, pick), art="table", key="off", size=30))
        return self.beside(Tiles(tiles, self.pager, (130, 104), (260, 230)))


class SharePanel(ChoicePanel):
    """Stomp's dice all go to its target until a bystander is given some."""

    def body(self) -> Element:
        tiles = (
            self.button(
                option,
                Facts.of(option).short,
                self.colour_for(option, 0),
                note=f"{Facts.of(option).dice} dice" if Facts.of(option).dice else "",
                ringed=bool(Facts.of(option).dice),
                size=32,
            )
            for option in self.prompt.options
            if option.id != "done"
        )
        done = self.button(self.prompt.option("done"), colour=theme.GREEN, art="stomp", size=theme.HEADING)
        return Column(Tiles(tiles, self.pager, (140, 110), (240, 220)), done.fixed(120))


class ImpactPanel(ChoicePanel):
    """A missile's damage roll, with the victim's Power button beside it."""

    screen: ClaydoniaContext

    def __init__(self, screen: ClaydoniaContext, prompt: Choice) -> None:
        super().__init__(screen, prompt)
        assert prompt.on_throw is not None
        self._entry = HandEntry(screen, prompt.on_throw.dice)

    def typed(self, text: str) -> None:
        self._entry.typed(text)

    def body(self) -> Element:
        return self.beside(self._entry.build(), *self._entry.buttons())

    def onward(self) -> Element:
        return Row(*map(self._reaction, (option for option in self.prompt.options if option.id != "roll")))

    def _reaction(self, option: Option) -> Element:
        if Facts.of(option).kind == "power":
            return power_button(self.screen, option, partial(self.screen.choose, option))
        return self.button(option, Facts.of(option).short, theme.PURPLE, size=28, margin=10)


class LooksPanel(ChoicePanel):
    """Each chip shows the victim squashed that much. People judge it, never the camera."""

    screen: ClaydoniaContext

    def __init__(self, screen: ClaydoniaContext, prompt: Choice) -> None:
        super().__init__(screen, prompt)
        self._amount = 8

    def body(self) -> Element:
        chips = [option for option in self.prompt.options if Facts.of(option).damage is not None]
        others = [option for option in self.prompt.options if option not in chips and option.id != "other"]
        amount = stepper("amount", str(self._amount), partial(self._add, -1), partial(self._add, 1), note="damage")
        take = partial(self.screen.follow, "other")
        keypad = AskNumber(self.kiosk, "How much damage?", lambda digits: take(int(digits)), digits=3)
        exact = Row(
            amount.share(1.5),
            Button(f"Take {self._amount}", partial(take, self._amount), key="take", colour=theme.GREEN),
            Button("Type it", partial(self.kiosk.open, keypad), art="pencil", key="type", size=30),
        )
        rest = Row(*(self.button(option, colour=theme.BLUE, size=32) for option in others))
        return Column(
            Grid((self._chip(option, rank / len(chips)) for rank, option in enumerate(chips)), (280, 230)),
            exact.fixed(theme.TARGET),
            rest.fixed(theme.TARGET) if others else None,
        )

    def _chip(self, option: Option, harm: float) -> Element:
        victim = self.screen.creature(Facts.of(self.prompt).body)
        art = squashed(Looks(1) if victim is None else Looks.of(self.screen.owner(victim)), harm)
        colour = theme.blend(theme.pale(theme.YELLOW), theme.RED, harm * 0.9)
        damage = Label(f"−{Facts.of(option).damage}".replace("−0", "0"), theme.PROMPT)
        face = Column(
            Row(Picture(art).share(2), damage, gap=0), Label(Facts.of(option).short, theme.BUTTON).fixed(46), gap=0
        )
        return self.button(option, Facts.of(option).short, colour, face=face)

    def _add(self, change: int) -> None:
        self._amount = max(0, self._amount + change)
