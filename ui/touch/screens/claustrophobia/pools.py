"""Entering a pool of dice by hand, and the panels that roll one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rules.claustrophobia.counting import SUCCESS
from rules.claustrophobia.state import SPHERES, Sphere
from rules.claustrophobia.wounds import sphere_for
from rules.dice import Dice
from rules.prompts import Choice, Roll
from ui.art import theme
from ui.art.dice import die
from ui.touch.screens.claustrophobia.art import SPHERE_COLOURS, SPHERE_ICONS
from ui.touch.screens.claustrophobia.context import ClaustrophobiaContext
from ui.touch.screens.claustrophobia.stage import OnStage
from ui.touch.screens.frame.panels import ChoicePanel
from ui.touch.screens.frame.rolls import HandEntry, RollPanel
from ui.touch.widgets.basics import Button, Caption, Card, Label, Picture, Spot
from ui.touch.widgets.controls import Pager
from ui.touch.widgets.count_pad import CountPad, count_key
from ui.touch.widgets.dice import face_pad
from ui.touch.widgets.layout import Column, Element, Grid, Row


@dataclass(frozen=True)
class Band:
    """Faces that are all worth the same to a roll. The first stands in for any of them."""

    faces: tuple[int, ...]
    colour: theme.Colour

    @property
    def name(self) -> str:
        return f"{self.faces[0]}s" if len(self.faces) == 1 else "successes"


_SUCCESSES, _ONES = Band(tuple(range(SUCCESS, 7)), theme.GREEN), Band((1,), theme.RED)
# Dice that fall in none of the other bands are in the last, which is never asked about.
_EVERY_FACE = tuple(Band((face,), theme.playful(face)) for face in range(6, 0, -1))
_PLAIN = (_SUCCESSES, _ONES, Band((2, 3), theme.GREY))
_RAISABLE = (_SUCCESSES, _ONES, Band((3,), theme.YELLOW), Band((2,), theme.GREY))


class PoolEntry(HandEntry):
    """A tap for each die, or a tap for each band's count if that is fewer."""

    def __init__(self, screen: ClaustrophobiaContext, dice: Dice, bands: Sequence[Band] = ()) -> None:
        super().__init__(screen, dice)
        self._owner, self._bands, self._pager = screen, bands, Pager()
        self._can_count = bool(bands) and len(self._so_far) + dice.count >= len(bands)
        self._counts: list[int] = []

    @property
    def _counting(self) -> bool:
        return self._can_count and not self._owner.die_by_die

    def typed(self, text: str) -> None:
        """A real keyboard always gives faces."""
        if text in ("1", "2", "3", "4", "5", "6"):
            self._owner.die_by_die |= self._can_count
            self._match.throw([int(text)])

    def build(self) -> Element:
        words, key = ("Die by die", "by_face") if self._counting else ("Count them", "by_count")
        switch = Button(words, self._change_way, key=key, size=26, margin=10).fixed(124) if self._can_count else None
        top, pad = self._by_count() if self._counting else (self._slots(), self.pad())
        return Column(Row(top, switch).fixed(theme.TARGET), pad)

    def pad(self) -> Element:
        return face_pad(6, lambda face: self._match.throw([face]))

    def _slots(self) -> Element:
        faces = [*self._so_far, *[None] * self._dice.count]
        slots = Grid(
            (Picture(die(face, colour=theme.WHITE if face else theme.DOUGH)) for face in faces), (64, 64), gap=2
        )
        ask = "Tap what it shows" if self._dice.count == 1 else f"Tap each die: {self._dice.count} to go"
        return Column(slots, Label(ask, theme.SMALL + 3, colour=theme.SOFT_INK).fixed(30), gap=0)

    def _by_count(self) -> tuple[Element, Element]:
        band, left = self._bands[len(self._counts)], self._dice.count - sum(self._counts)
        again = Button("", self._counts.pop, art="back", key="count/back").fixed(88) if self._counts else None
        dice = Row(*(Picture(die(face, colour=band.colour)).fixed(46) for face in band.faces), gap=4)
        ask = Column(Label(f"How many {band.name}?", 34, lines=1), dice.fixed(46), gap=0)
        keys: list[Element | None] = [count_key("count", n, self._counted, band.colour) for n in range(left + 1)]
        return Row(again, ask), CountPad(keys, self._pager, 3)

    def _counted(self, number: int) -> None:
        counts, self._pager = [*self._counts, number], Pager()
        left = self._dice.count - sum(counts)
        if left and len(counts) < len(self._bands) - 1:
            self._counts = counts
            return
        faces = [band.faces[0] for band, count in zip(self._bands, counts, strict=False) for _ in range(count)]
        exact = all(len(band.faces) == 1 for band in self._bands)
        self._match.throw([*faces, *[self._bands[-1].faces[0]] * left], "hand" if exact else "tally")

    def _change_way(self) -> None:
        self._owner.die_by_die, self._counts = self._counting, []


class PoolPanel(OnStage[Roll], RollPanel):
    """Advantage needs every face. Other rolls need only successes and 1s, and the 3s too if a die may be raised."""

    def __init__(self, screen: ClaustrophobiaContext, prompt: Roll) -> None:
        super().__init__(screen, prompt)
        raisable = prompt.purpose != "check" and screen.character(prompt.actor).modifier
        bands = _EVERY_FACE if prompt.purpose == "advantage" else _RAISABLE if raisable else _PLAIN
        self._entry = PoolEntry(screen, prompt.dice, bands)


class BidPanel(OnStage[Choice], ChoicePanel):
    """All the dice are preselected, so the choice is drawn as the roll itself."""

    def __init__(self, screen: ClaustrophobiaContext, prompt: Choice) -> None:
        super().__init__(screen, prompt)
        assert prompt.on_throw is not None
        self._entry = PoolEntry(screen, prompt.on_throw.dice, _EVERY_FACE)

    def typed(self, text: str) -> None:
        self._entry.typed(text)

    def body(self) -> Element:
        return self.beside(self._entry.build(), *self._entry.buttons())

    def onward(self) -> Element:
        return self.button(self.prompt.option("fewer"), "Fewer dice", art="minus")


class _WoundEntry(PoolEntry):
    """Each face stands under the sphere that it wounds."""

    def pad(self) -> Element:
        return Row(*map(self._column, SPHERES), gap=10)

    def _column(self, sphere: Sphere) -> Element:
        left = self._owner.character(self._owner.view.active).dice[sphere]
        faces = (
            Spot(Picture(die(face)), partial(self._match.throw, [face]), f"face/{face}")
            for face in range(1, 7)
            if sphere_for(face) == sphere
        )
        title = Caption(sphere.title(), SPHERE_ICONS[sphere], f"{left} left" if left else "roll again", size=28)
        colour = SPHERE_COLOURS[sphere] if left else theme.GREY
        return Card(Column(title.fixed(76), Grid(faces, (130, 130)), gap=2), colour, margin=10)


class PlacePanel(OnStage[Roll], RollPanel):
    def __init__(self, screen: ClaustrophobiaContext, prompt: Roll) -> None:
        super().__init__(screen, prompt)
        self._entry = _WoundEntry(screen, prompt.dice)
