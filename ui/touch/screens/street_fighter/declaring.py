"""Picking a maneuver, its target and its boosts."""

from rules.prompts import Option
from rules.street_fighter.hexes import Hex
from rules.views import Seat
from ui.art import theme
from ui.controller.facts import StreetFighterFacts as Facts
from ui.touch.screens.street_fighter.art import TECHNIQUES
from ui.touch.screens.street_fighter.board import Board
from ui.touch.screens.street_fighter.ringside import OptionsPanel
from ui.touch.widgets.basics import Label, Picture
from ui.touch.widgets.controls import Tiles
from ui.touch.widgets.layout import Column, Element, Grid, Row

_OWN_ART = {"taunt": "talk", "power_up": "chi", "pin": "belt", "pose": "crown"}
_LONGEST_BESIDE_ART = 12
_FIGURES = {"speed": "bolt", "damage": "hit", "move": "leg"}


class DeclarePanel(OptionsPanel):
    """Among several foes the tiles are aimed at the one last tapped, or else the nearest."""

    @property
    def _target(self) -> str | None:
        foes = [Facts.of(option).target for option in self.prompt.options if Facts.of(option).target]
        tapped = self.screen.targets.get(self.actor or "")
        return tapped if tapped in foes else next(iter(foes), None)

    def title(self) -> str:
        target = self.screen.seat(self._target)
        aimed = (Facts.of(option) for option in self.prompt.options if Facts.of(option).target == self._target)
        warning = next((f". {facts.warning}" for facts in aimed if facts.warning), "")
        against = "" if self.screen.view.is_duel or target is None else f" against {target.name}"
        return f"{self.prompt.text}{against}{warning}"

    def hint(self) -> str:
        return "" if self.screen.view.is_duel else "Tap a foe to aim at them, and again for their sheet."

    def is_marked(self, seat: Seat, figure: str | None = None) -> bool:
        return seat.id == self._target

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None:
        if not self._aim_at(seat):
            super().seat_tapped(seat, figure)

    def _aim_at(self, seat: Seat) -> bool:
        aims = seat.id != self._target and any(Facts.of(each).target == seat.id for each in self.prompt.options)
        if aims:
            self.screen.targets[self.actor or ""] = seat.id
        return aims

    def board(self) -> Board:
        if self.screen.view.is_duel:
            return super().board()
        lit = {seat.place: theme.RED for seat in self.screen.view.seats if seat.id == self._target}
        return Board(self.screen, lit, self._hex_tapped)

    def _hex_tapped(self, place: Hex) -> None:
        any(self._aim_at(seat) for seat in self.screen.view.seats if seat.place == place)

    def body(self) -> Element:
        aimed = (None, self._target)
        options = (each for each in self.prompt.options if Facts.of(each).maneuver and Facts.of(each).target in aimed)
        tiles = Tiles(map(self._maneuver, options), self.pager, (170, 96), (260, 150))
        key = [("bolt", "Speed"), ("hit", "Base damage"), ("leg", "Move")]
        legend = Row(*(_legend(art, text) for art, text in key), gap=0).fixed(30) if self.kiosk.upright else None
        return self.beside(Column(tiles, legend, gap=4))

    def onward(self) -> Element | None:
        if self.kiosk.upright:
            return None
        return Row(_legend("bolt", "Speed"), _legend("hit", "Damage").share(1.15), _legend("leg", "Move"), gap=0)

    def aside(self) -> Element:
        boosts = [self._boost(option) for option in self.prompt.options if Facts.of(option).boost]
        return Grid(boosts, (200, 110), least=(theme.TARGET, theme.TARGET)) if boosts else super().aside()

    def _maneuver(self, option: Option) -> Element:
        facts = Facts.of(option)
        art, colour = TECHNIQUES[facts.technique]
        picture = Picture(_OWN_ART.get(facts.maneuver, art)).share(0.3)
        name = Row(picture if len(facts.short) <= _LONGEST_BESIDE_ART else None, Label(facts.short, 32, lines=2), gap=2)
        figures = (
            Row(Picture(icon), Label(str(getattr(facts, figure)).replace("-", "−"), 28, lines=1, align="left"), gap=0)
            for figure, icon in _FIGURES.items()
            if getattr(facts, figure) is not None
        )
        note, ink = _note(facts)
        face = Column(
            name.share(1.7),
            Row(*(figure.fixed(58) for figure in figures), gap=0),
            Label(note, 19, lines=1, colour=ink).fixed(21) if note else None,
            gap=0,
        )
        colour = colour if facts.reaches else theme.blend(colour, theme.CREAM, 0.72)
        return self.button(option, facts.short, colour, face=face, key=f"play/{facts.maneuver}", margin=7)

    def _boost(self, option: Option) -> Element:
        kind, points = Facts.of(option).boost, Facts.of(option).points
        words = {"clear": ("Clear", "boosts"), "pay": ("Bar pays", "Chi costs")}
        text, note = words.get(kind, (f"+{points}" if points else "Boost", kind.capitalize()))
        ringed = bool(points or Facts.of(option).on)
        return self.button(option, text, theme.PURPLE, note=note, size=28, margin=6, ringed=ringed)


def _note(facts: Facts) -> tuple[str, theme.Colour]:
    if not facts.reaches:
        return "too far", theme.SOFT_INK
    reach = f"reach {facts.reach}" * ((facts.reach or 0) > 1)
    parts = ["−Honor" * bool(facts.warning), reach, facts.price.replace("Willpower", "Will"), facts.note]
    return ", ".join(filter(None, parts)), theme.ALARM if facts.warning else theme.INK


def _legend(art: str, text: str) -> Element:
    return Row(Picture(art).fixed(34), Label(text, theme.SMALL, colour=theme.SOFT_INK, align="left", lines=1), gap=2)
