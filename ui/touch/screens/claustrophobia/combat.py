"""The choices of a round: spheres, cards, targets, numbers of dice, modifiers and fates."""

from functools import partial

from rules.claustrophobia.advantage import EDGES
from rules.claustrophobia.rounds import AIMS
from rules.claustrophobia.state import SPHERES, Sphere
from rules.claustrophobia.view import CharacterSeat
from rules.plurals import counted
from rules.prompts import Choice, Number, Option
from rules.views import Seat
from ui.art import theme
from ui.art.dice import die
from ui.controller.facts import ClaustrophobiaFacts as Facts
from ui.touch.screens.claustrophobia.art import SPHERE_COLOURS, SPHERE_ICONS
from ui.touch.screens.claustrophobia.cards import SphereRow
from ui.touch.screens.claustrophobia.context import ClaustrophobiaContext
from ui.touch.screens.claustrophobia.stage import OnStage
from ui.touch.screens.frame.panels import ChoicePanel, NumberPanel
from ui.touch.widgets.basics import Button, Caption, Card, Label, Picture
from ui.touch.widgets.controls import Tiles, stepper
from ui.touch.widgets.count_pad import CountPad, count_key
from ui.touch.widgets.layout import Column, Element, Grid, Row

FATE_ART = {"dead": "skull", "captured": "cage", "outwitted": "stun", "shamed": "blush"}


class SpheresPanel(ChoicePanel):
    """Everybody's three spheres at once: for a round's combat spheres, or to pick a roll outside combat."""

    screen: ClaustrophobiaContext
    seated = False

    @property
    def _aiming(self) -> bool:
        return self.prompt.purpose == "aims"

    def title(self) -> str:
        return f"{self.screen.view.headline}: how do you fight?" if self._aiming else self.prompt.text

    def body(self) -> Element:
        cards = [
            SphereRow(self.screen, seat, partial(self._sphere, seat)) for seat in self.screen.view.seats if not seat.out
        ]
        narrow = self.kiosk.upright or (self._aiming and self.screen.view.round > 1)
        rows = Grid(cards, (600, 420), columns=3 if len(cards) == 3 and not narrow else 2, gap=10)
        if not self._aiming:
            return rows
        if self.screen.view.round > 1:
            return self.beside(rows, room=260)
        legend = (Caption(f"to {AIMS[sphere]}", SPHERE_ICONS[sphere], size=theme.SMALL) for sphere in SPHERES)
        return Column(rows, Row(*legend).fixed(44), gap=6)

    def onward(self) -> Element:
        if self._aiming:
            return self.button(self.prompt.option("ready"), "Ready!", theme.GREEN, art="play")
        return self.button(self.prompt.option("back"), "Back")

    def _sphere(self, seat: CharacterSeat, sphere: Sphere) -> Element:
        option = self.option(f"{'aim' if self._aiming else 'check'}/{seat.id}/{sphere}")
        count = Row(Picture(SPHERE_ICONS[sphere]), Label(str(seat.dice[sphere]), theme.HEADING), gap=0)
        face = Column(count, Label(sphere.title(), theme.SMALL, lines=1).share(0.5), gap=0)
        colour = SPHERE_COLOURS[sphere]
        if option is not None:
            return self.button(option, colour=theme.pale(colour) if self._aiming else colour, face=face, margin=8)
        chosen = bool(seat.dice[sphere])
        return Card(face, colour if chosen else theme.GREY, margin=8, ringed=chosen)


class SpherePick(OnStage[Choice], ChoicePanel):
    """One sphere: a secret card, a new combat sphere, or the card drawn for a wound."""

    def title(self) -> str:
        if self.prompt.purpose != "card":
            return self.prompt.text
        return "\n".join(["Win the advantage by…", *(f"{sphere.title()}: {edge}" for sphere, edge in EDGES.items())])

    def buttons(self) -> list[Element]:
        seat, is_card = self.screen.character(self.prompt.actor), self.prompt.purpose == "card"
        buttons: list[Element] = []
        for option in self.prompt.options:
            sphere = next(sphere for sphere in SPHERES if sphere == option.id)
            note = counted(seat.dice[sphere], "die")
            # Secret cards are all one colour, so that no glow round a cupped hand tells where each lies.
            colour = theme.WHITE if is_card else SPHERE_COLOURS[sphere]
            buttons.append(self.button(option, sphere.title(), colour, art=SPHERE_ICONS[sphere], note=note))
        return buttons


class TurnPanel(OnStage[Choice], ChoicePanel):
    """One tap on a target attacks with every die, unless the stepper has held some back."""

    def __init__(self, screen: ClaustrophobiaContext, prompt: Choice) -> None:
        super().__init__(screen, prompt)
        self._seat = screen.character(prompt.actor)
        self._count = self._most = self._seat.dice[self._seat.aim]

    def title(self) -> str:
        return f"{self._seat.name}: attack whom?"

    def body(self) -> Element:
        aim = self._seat.aim
        less, more = partial(self._step, -1), partial(self._step, 1)
        dice = stepper("dice", f"{self._count} of {self._most}", less, more, art=SPHERE_ICONS[aim], note=aim.title())
        targets = (self._target(option) for option in self.prompt.options if Facts.of(option).target)
        return self.beside(Column(dice.fixed(theme.TARGET), Tiles(targets, self.pager, (170, 96), (280, 280))))

    def onward(self) -> Element:
        return self.button(self.prompt.option("pass"), "Pass", art="next")

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None:
        """Foes only: an ally is attacked by its tile, never by a stray touch on its card."""
        if (option := self.option(f"attack/{seat.id}")) is not None and not Facts.of(option).ally:
            self._attack(option)
        else:
            super().seat_tapped(seat, figure)

    def _target(self, option: Option) -> Element:
        seat, ally = self.screen.character(Facts.of(option).target), Facts.of(option).ally
        return Button(
            seat.name,
            partial(self._attack, option),
            art=self.screen.portrait(seat),
            note="your ally" if ally else f"{self._seat.aim.title()} {seat.dice[self._seat.aim]}",
            colour=theme.DOUGH if ally else theme.ORANGE,
            key=option.id,
        )

    def _step(self, change: int) -> None:
        self._count = min(max(self._count + change, 1), self._most)

    def _attack(self, option: Option) -> None:
        self.screen.follow(option.id, *[self._count] * (self._most > 1))


class HowManyPanel(OnStage[Number], NumberPanel):
    def body(self) -> Element:
        """The keys lie as they do when a roll is counted."""
        most = self.prompt.maximum or 1
        colour = next((SPHERE_COLOURS[each] for each in SPHERES if each == Facts.of(self.prompt).sphere), theme.DOUGH)
        keys = (count_key("number", count, self.match.answer, colour, count == most) for count in range(1, most + 1))
        ask = Label("How many dice will you roll?", 34).fixed(theme.TARGET)
        return self.beside(Column(ask, CountPad([None, *keys], self.pager, 3)))

    def onward(self) -> Element:
        most = self.prompt.maximum
        return Button(f"All {most}", partial(self.match.answer, most), art="dice", key="all", colour=theme.GREEN)


class RaisePanel(OnStage[Choice], ChoicePanel):
    def buttons(self) -> list[Element]:
        return [self._choice(option) for option in self.prompt.options]

    def _choice(self, option: Option) -> Element:
        face, result = Facts.of(option).face, Facts.of(option).result
        change: Element = Label("Leave them", theme.BUTTON)
        if face is not None:
            change = Row(Picture(die(face)), Picture("next").share(0.5), Picture(die(face + 1)), gap=4)
        look = Column(change.share(1.3), Label(result, theme.SMALL + 3), gap=2)
        return self.button(option, colour=theme.DOUGH if face is None else theme.BLUE, face=look)


class FatePanel(OnStage[Choice], ChoicePanel):
    def buttons(self) -> list[Element]:
        return [
            self.button(option, option.id.title(), theme.playful(index), art=FATE_ART[option.id])
            for index, option in enumerate(self.prompt.options)
        ]
