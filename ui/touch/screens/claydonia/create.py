"""Telling the kiosk what a sculpture can do."""

from functools import partial

from rules.claydonia.view import CreatureView
from rules.prompts import Option
from ui.art import theme
from ui.art.creatures import creature
from ui.controller.facts import ClaydoniaFacts as Facts
from ui.touch.screens.claydonia.art import looks_of
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.limbs import limb_art
from ui.touch.screens.frame.panels import ChoicePanel
from ui.touch.widgets.basics import Art, Caption, Card, Label, Picture
from ui.touch.widgets.controls import Tiles, stepper
from ui.touch.widgets.layout import Column, Element, Grid, Row
from ui.touch.widgets.portraits import Badge

OURS = "* Our own figure: the rulebook's table is lost."
_TRAIT_ART = {"leg": "leg", "wing": "wing", "sharp": "claw", "pokes": "poke", "rams": "charge"}


def _starred(facts: Facts) -> str:
    return "" if facts.mark in ("source", "derived") else "*"


class BuildPanel(ChoicePanel):
    """The drawing follows each change, and the whole creature fits on one screen."""

    screen: ClaydoniaContext
    seated = snug = False

    def build(self) -> Element:
        draft = self.screen.view.draft
        if draft is None or self.match.refusal is not None:
            return super().build()
        counts = [
            self._count("legs", draft.legs),
            self._count("wings", draft.wings),
            self._count("attacks", draft.attacks),
        ]
        parts = Column(
            Card(Tiles(self._parts(draft), self.pager, (170, 88), (230, 104)), theme.WHITE, margin=12),
            self._shop("add_limb", "Add a limb", "fist", theme.ORANGE).fixed(96),
            self._shop("add_missile", "Add a missile", "missile", theme.TEAL).fixed(96),
            Label(OURS, 20, colour=theme.SOFT_INK, align="right").fixed(24),
        )
        if self.kiosk.upright:
            return Column(Row(self._portrait(draft), Column(*(count.fixed(104) for count in counts))).fixed(440), parts)
        return Row(self._portrait(draft).fixed(300), Column(Row(*counts, gap=30).fixed(96), parts))

    def onward(self) -> Element | None:
        done = self.option("done")
        return None if done is None else self.button(done, "Done", theme.GREEN)

    def _portrait(self, draft: CreatureView) -> Element:
        seat = self.screen.owner(draft)
        picture = Picture(creature(looks_of(draft, seat)), bounce=self.kiosk.lively)
        cost = f"\nMissiles cost {spent} hit point{'s' * (spent != 1)}" if (spent := draft.missile_cost) else ""
        face = Column(
            Row(Badge(seat).fixed(60), Label(draft.name, theme.HEADING, lines=2), gap=4).fixed(96),
            picture,
            Label(f"Walks {draft.handspans:g} handspans*{cost}", theme.SMALL).fixed(56),
            gap=0,
        )
        naming = [
            self.button(option, text, colour, art=art, size=24, margin=10)
            for option_id, text, art, colour in (
                ("name", "Type name", "pencil", theme.PINK),
                ("next_name", "New name", "again", theme.PURPLE),
            )
            if (option := self.option(option_id)) is not None
        ]
        below: Element = Row(*naming)
        if self.screen.view.phase == "play" and not naming:
            below = Label("What can the clay on the table do now?")
        return Column(Card(face, theme.pale(theme.seat_colour(seat)), margin=20), below.fixed(104))

    def _count(self, name: str, count: int) -> Element:
        less, more = (partial(self._pick, f"{name}/{way}") for way in ("fewer", "more"))
        return stepper(name, str(count), less, more, note=name)

    def _pick(self, option_id: str) -> None:
        if (option := self.option(option_id)) is not None:
            self.screen.choose(option)

    def _parts(self, draft: CreatureView) -> list[Element]:
        """What it has. A limb opens its editor, and a missile is taken away."""
        tiles: list[Element] = []
        for limb in draft.limbs:
            if (option := self.option(f"limb/{limb.id}")) is not None:
                look = {"art": limb_art(limb.label), "note": f"{limb.dice}, need {limb.need}+", "size": 28}
                tiles.append(self.button(option, limb.label, theme.pale(theme.ORANGE), **look))
        for missile in draft.missiles:
            if (option := self.option(f"drop_missile/{missile.size}")) is not None:
                look = {"art": "missile", "note": "tap to remove", "size": 28}
                tiles.append(self.button(option, f"{missile.count} × {missile.label}", theme.pale(theme.TEAL), **look))
        return tiles

    def _shop(self, purpose: str, title: str, art: Art, colour: theme.Colour) -> Element:
        buttons = (
            self.button(option, Facts.of(option).short, colour, note=self._price(option), size=30, margin=10)
            for option in self.prompt.options
            if option.purpose == purpose
        )
        return Row(Caption(title, art, size=22).fixed(110), Grid(buttons, (160, 104), columns=5), gap=6)

    def _price(self, option: Option) -> str:
        facts = Facts.of(option)
        cost = f"{facts.need}+" if facts.need else f"costs {facts.cost}"
        return f"{facts.dice}, {cost}{_starred(facts)}"


class LimbPanel(ChoicePanel):
    """A row each for size, shape and traits; what holds now is ringed."""

    seated = snug = False

    def body(self) -> Element:
        groups = [
            Row(Label(title, colour=theme.SOFT_INK).fixed(110), Grid(map(self._tile, options), (230, 120)))
            for group, title in (("size", "Size"), ("shape", "Shape"), ("trait", "It…"))
            if (options := [option for option in self.prompt.options if Facts.of(option).group == group])
        ]
        groups[1].share(1.8)
        remove = self.option("remove")
        bottom = Row(
            Label(OURS, 20, colour=theme.SOFT_INK),
            None if remove is None else self.button(remove, "Remove", theme.RED).fixed(260),
        )
        return Column(*groups, bottom.fixed(theme.TARGET))

    def onward(self) -> Element | None:
        back = self.option("back")
        return None if back is None else self.button(back, "Back")

    def _tile(self, option: Option) -> Element:
        facts = Facts.of(option)
        colour = {"size": theme.ORANGE, "shape": theme.BLUE, "trait": theme.GREEN}[facts.group]
        note = f"{facts.dice}, need {facts.need}+{_starred(facts)}" if facts.dice else ""
        art = limb_art(facts.short) if facts.group == "shape" else _TRAIT_ART.get(option.id.partition("/")[2])
        shade = colour if facts.on else theme.pale(colour)
        return self.button(option, facts.short, shade, note=note, art=art, size=32)
