"""Telling the kiosk what a sculpture can do."""

from functools import partial

from rules.claydonia.view import ClaydoniaView, CreatureView
from rules.prompts import Option
from rules.views import Seat
from ui.art import theme
from ui.art.creatures import badge, creature
from ui.art.icons import limb_icon
from ui.controller.facts import ClaydoniaFacts as Facts
from ui.touch.screens.claydonia.art import SIZES, looks_of
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.guide import PowerBrowser
from ui.touch.screens.claydonia.limbs import dice_words
from ui.touch.screens.frame.panels import ChoicePanel
from ui.touch.screens.frame.photo import PhotoScreen
from ui.touch.widgets.basics import Art, Button, Caption, Card, Label, Picture
from ui.touch.widgets.controls import Tiles, stepper
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row, Split
from ui.touch.widgets.portraits import Badge, portrait

OURS = "* These numbers are house rules."
_TRAIT_ART = {"leg": "leg", "wing": "wing", "sharp": "claw", "pokes": "poke", "rams": "charge"}

_PERSONAL = (
    ("name", "Name it", "pencil", theme.PINK),
    ("next_name", "Other name", "again", theme.PINK),
    ("player_name", "My name", "people", theme.YELLOW),
    ("colour", "Colour", "palette", theme.YELLOW),
    ("power", "New power", "power", theme.PURPLE),
)


def _starred(facts: Facts) -> str:
    return "" if facts.mark in ("source", "derived") else "*"


class BuildPanel(ChoicePanel):
    """The drawing follows each change, and the whole creature fits on one screen."""

    screen: ClaydoniaContext
    seated = snug = False

    def build(self) -> Element:
        view = self.match.asked.game
        assert isinstance(view, ClaydoniaView)
        draft = view.draft
        if draft is None or self.match.refusal is not None:
            return super().build()
        counts = [
            self._count("legs", draft.legs),
            self._count("wings", draft.wings),
            self._count("attacks", draft.attacks),
        ]
        parts = Column(
            Card(Tiles(self._parts(draft), self.pager, (170, 88), (230, 104)), theme.WHITE, margin=12),
            self._additions("add_limb", "Add a limb", "fist", theme.ORANGE).fixed(132),
            self._additions("add_missile", "Add a missile", "missile", theme.TEAL).fixed(96),
            Label(OURS, 20, colour=theme.SOFT_INK, align="right").fixed(24),
        )
        card, personal = self._portrait(draft), self._personal(draft)
        if not self._can_reshape():
            return Split(card, Grid(personal, (360, 130), columns=1))  # A champion keeps the body that it won in.
        if self.kiosk.upright:
            top = Row(card, Column(*(count.fixed(104) for count in counts))).fixed(380)
            return Column(top, Row(*personal).fixed(104) if personal else None, parts)
        side = Column(card, Grid(personal, (230, theme.TARGET), columns=2).fixed(300) if personal else None)
        return Row(side.fixed(310), Column(Row(*counts, gap=30).fixed(96), parts))

    def onward(self) -> Element | None:
        done = self.option("done")
        return None if done is None else self.button(done, "Done", theme.GREEN)

    def _can_reshape(self) -> bool:
        return any(option.purpose == "legs" for option in self.prompt.options)

    def _portrait(self, draft: CreatureView) -> Element:
        seat = self.screen.owner(draft)
        photo = portrait(self.match.portrait(seat.id)) if self.screen.view.phase == "set_up" else None
        picture = Picture(photo or creature(looks_of(draft, seat)), bounce=self.kiosk.lively)
        cost = f"\nMissiles cost {spent} hit point{'s' * (spent != 1)}" if (spent := draft.missile_cost) else ""
        face = Column(
            Row(Badge(seat).fixed(60), Label(draft.name, theme.HEADING, lines=2), gap=4).fixed(70),
            Label(f"by {seat.player}", theme.SMALL, lines=1).fixed(28) if seat.player else None,
            None if self.option("colour") else Label("Tell me about the body that it will have now.").fixed(110),
            picture,
            Label(f"Walks {draft.handspans:g} handspans{'*' * self._can_reshape()}{cost}", theme.SMALL).fixed(56),
            gap=0,
        )
        return Card(face, theme.pale(theme.seat_colour(seat)), margin=20)

    def _personal(self, draft: CreatureView) -> list[Element]:
        """What makes it the player's own. In the middle of a match there is only the body to enter."""
        seat, look = self.screen.owner(draft), {"size": 24, "margin": 8}
        buttons: list[Element] = [
            self.button(option, text, colour, art=art, **look)
            for option_id, text, art, colour in _PERSONAL
            if (option := self.option(option_id)) is not None
        ]
        if not buttons:
            return []
        photo = partial(self._take_photo, seat, draft.name)
        buttons.append(Button("Photo", photo, art="camera", key="photo", colour=theme.BLUE, size=24, margin=8))
        if self.option("power") is None:
            browse = partial(self.kiosk.open, PowerBrowser(self.kiosk))
            buttons.append(
                Button("See the powers", browse, art="power", key="powers", colour=theme.PURPLE, size=24, margin=8)
            )
        return buttons

    def _take_photo(self, seat: Seat, name: str) -> None:
        self.kiosk.open(PhotoScreen(self.screen, seat, name))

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
                look = {"art": limb_icon(limb.shape), "note": f"{self._dice(limb.dice)}, need {limb.need}+", "size": 28}
                tiles.append(self.button(option, limb.label, theme.pale(theme.ORANGE), **look))
        for missile in draft.missiles:
            if (option := self.option(f"drop_missile/{missile.size}")) is not None:
                look = {"art": "missile", "note": "tap to remove", "size": 28}
                tiles.append(self.button(option, f"{missile.count} × {missile.label}", theme.pale(theme.TEAL), **look))
        return tiles

    def _additions(self, purpose: str, title: str, art: Art, colour: theme.Colour) -> Element:
        options = [option for option in self.prompt.options if option.purpose == purpose]
        buttons = (
            self.button(option, Facts.of(option).short, colour, face=self._addition(option), margin=10).repeating()
            for option in options
        )
        return Row(Caption(title, art, size=22).fixed(96), Grid(buttons, (160, 132), columns=5), gap=6)

    def _addition(self, option: Option) -> Element:
        """A limb comes with its size guide: a ball of clay, and what to compare it with."""
        facts = Facts.of(option)
        cost = f"{facts.need}+" if facts.need else f"costs {facts.cost}"
        terms = Label(f"{self._dice(facts.dice)}, {cost}{_starred(facts)}", 21, lines=2)
        if not facts.guide:
            return Column(Label(facts.short, 30, lines=1), terms, gap=0)
        ball = Inset(Picture("ball"), most=(16 + 8 * SIZES.index(str(facts.size)),) * 2)
        name = Row(ball.fixed(26 if self.kiosk.upright else 40), Label(facts.short, 30, lines=1), gap=0)
        return Column(name.fixed(42), Label(facts.guide, 21, lines=2).fixed(44), terms, gap=0)

    def _dice(self, dice: object) -> str:
        return dice_words(str(dice)) if self.screen.view.plain_words else str(dice)


class ColourPanel(ChoicePanel):
    """One that somebody else has picked is faded."""

    seated = snug = False

    def body(self) -> Element:
        seat = self.screen.seat(self.actor)
        assert seat is not None
        tiles = (
            self.button(option, colour=theme.pale(colour), art=badge(seat.number, colour))
            for option in self.prompt.options
            if (colour := theme.NAMED_COLOURS.get(Facts.of(option).colour))
        )
        return Grid(tiles, (240, 240))

    def onward(self) -> Element:
        return self.button(self.prompt.option("back"), "Back")


class LimbPanel(ChoicePanel):
    """A row each for size, shape and traits; what holds now is ringed."""

    screen: ClaydoniaContext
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
        dice = dice_words(str(facts.dice)) if facts.dice and self.screen.view.plain_words else facts.dice
        note = f"{dice}, need {facts.need}+{_starred(facts)}" if dice else ""
        art = limb_icon(facts.shape) if facts.shape else _TRAIT_ART.get(option.id.partition("/")[2])
        shade = colour if facts.on else theme.pale(colour)
        return self.button(option, facts.short, shade, note=note, art=art, size=32)
