"""Picking a power and using one, in private, and dividing in two."""

from functools import partial
from typing import Any

from rules.claydonia.view import CreatureView
from rules.prompts import Choice, Option
from ui.art import theme
from ui.art.creatures import creature
from ui.art.icons import power_icon
from ui.controller.facts import ClaydoniaFacts as Facts
from ui.touch.screens.claydonia.art import looks_of
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.guide import power_face
from ui.touch.screens.frame.panels import ChoicePanel
from ui.touch.widgets.basics import Button, Caption, Card, Label, Picture
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Column, Element, Inset, Row, Split


class PickPowerPanel(ChoicePanel):
    """The rules shuffle the tiles for each player, so that where a finger goes tells nothing."""

    seated = snug = False

    def body(self) -> Element:
        powers = [(option, Facts.of(option)) for option in self.prompt.options if Facts.of(option).power]
        tiles = (
            self.button(
                option,
                colour=theme.pale(theme.playful(index)),
                face=power_face(str(facts.power), facts.short, facts.summary),
                margin=12,
            )
            for index, (option, facts) in enumerate(powers)
        )
        return Tiles(tiles, self.pager, (290, 128), (400, 150))

    def onward(self) -> Element:
        """A creature that is being changed may keep what it has."""
        keep, look = self.option("keep"), {"size": 34, "margin": 10}
        return Row(
            self.button(self.prompt.option("surprise"), "Surprise me", theme.YELLOW, **look),
            None if keep is None else self.button(keep, "Keep mine", theme.GREEN, **look),
        )


class KeepPowerPanel(ChoicePanel):
    """What the player got, each with its paragraph from the players' guide."""

    screen: ClaydoniaContext
    seated = snug = False

    def build(self) -> Element:
        if self.match.refusal is not None:
            return super().build()
        player = str(self.prompt.private_to)
        powers = self.screen.own(player).powers
        summaries = self.match.peek(player).secrets[-len(powers) :] if powers else ()
        rows = [
            Row(
                Picture(power_icon(power.id)).fixed(130),
                Column(
                    Label(summary, theme.BUTTON, align="left"),
                    Label(power.help, 28, colour=theme.SOFT_INK, align="left").share(1.6),
                    gap=0,
                ),
            )
            for power, summary in zip(powers, summaries, strict=True)
        ]
        heading = Label(self.prompt.text.removesuffix(" ".join(summaries)), theme.HEADING).fixed(60)
        told = Card(
            Inset(Column(heading, *rows[-4:], gap=6), most=(1200, 80 + 320 * len(rows))),
            theme.pale(theme.PURPLE),
            margin=30,
        )
        buttons = [
            self.button(option, colour=theme.GREEN if option.id.startswith("keep") else theme.ORANGE, size=32)
            for option in self.prompt.options
        ]
        if self.option("keep") is None or len(buttons) > 3:
            return Column(told, Tiles(buttons, self.pager, (230, 88), (420, 110)).fixed(200))
        # "Got it" is always in the same place, so that the finger tells the others nothing.
        keep, right, left = [*buttons, Element(), Element()][:3]
        return Column(told, Row(left, keep, right).fixed(110))


class PowerPanel(ChoicePanel):
    """The owner's secrets and what they can do now, or else what one of their powers does."""

    screen: ClaydoniaContext
    _help = ""

    def title(self) -> str:
        return self._help or "\n".join(self.match.peek(str(self.prompt.private_to)).secrets)

    def buttons(self) -> list[Element]:
        look: dict[str, Any] = {"size": 28, "margin": 10}
        if self.reading:
            return [Button("Back", partial(self._read, ""), art="back", key="read", **look)]
        uses = sorted((each for each in self.prompt.options if each.id != "back"), key=lambda each: bool(each.barred))
        halves = len({Facts.of(option).body for option in uses}) > 1
        buttons: list[Element] = []
        for option in uses:
            facts = Facts.of(option)
            if facts.power == "divide_self" and option.barred is None:
                # Few splits are ugly enough to cost anything, so the usual one is a single tap.
                clean = partial(self.screen.follow, option.id, "looks/0")
                buttons.append(Button(facts.short, clean, art="divide-self", key="divide", colour=theme.YELLOW, **look))
                buttons.append(self.button(option, "Divide, and it hurts", theme.ORANGE, art=None, **look))
            else:
                text, colour = option.label if halves else facts.short, theme.GREY if option.barred else theme.YELLOW
                art = self.screen.art_for(option)
                buttons.append(Button(text, partial(self._use, option), art=art, key=option.id, colour=colour, **look))
        buttons += [
            Button("Help", partial(self._read, power.help), art="help", note=power.name, key=f"help/{power.id}", **look)
            for power in self.screen.own(str(self.prompt.private_to)).powers[-max(3 - len(buttons), 0) :]
            if len(buttons) < 3
        ]
        return [*buttons, self.button(self.prompt.option("back"), **look)]

    def _use(self, option: Option) -> None:
        """No hand can hide the whole builder, so the others are first told to look away."""
        self.screen.choose(option)
        if self.match.prompt is not None and self.match.prompt.purpose == "build":
            self.match.cover()

    def _read(self, text: str) -> None:
        self._help, self.reading = text, bool(text)


class DealPanel(ChoicePanel):
    """Each half with what it has. A tap passes a limb or missile to the other."""

    screen: ClaydoniaContext
    seated = False

    def __init__(self, screen: ClaydoniaContext, prompt: Choice) -> None:
        super().__init__(screen, prompt)
        self._pagers = Pager(), Pager()

    def title(self) -> str:
        return "Tap a part to pass it to the other half"

    def body(self) -> Element:
        seat = next(seat for seat in self.screen.view.seats if seat.id == self.prompt.actor)
        return Split(*map(self._half, [half for half in seat.creatures if not half.out][-2:], self._pagers))

    def onward(self) -> Element:
        return self.button(self.prompt.option("done"), "Done", theme.GREEN)

    def _half(self, half: CreatureView, pager: Pager) -> Element:
        seat = self.screen.owner(half)
        parts = [
            self.button(
                option, facts.short, theme.WHITE, art=self.screen.art_for(option) or "missile", size=26, margin=10
            )
            for option in self.prompt.options
            if (facts := Facts.of(option)).body == half.id
        ]
        about = Caption(half.name, note=f"Walks {half.handspans:g}, attacks {half.attacks}", size=theme.HEADING)
        top = Row(Picture(creature(looks_of(half, seat))).fixed(170), about).fixed(150)
        return Card(
            Column(top, Tiles(parts, pager, (170, 88), (240, 110))), theme.pale(theme.seat_colour(seat)), margin=22
        )
